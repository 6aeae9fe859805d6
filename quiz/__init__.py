"""The visitor's pages. They read a published run, and never receive an answer.

Start at `views`. Scoring happens in the browser, in `static/quiz/`.
"""

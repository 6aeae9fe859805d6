"""What an editor should know before publishing. Tables in, findings out, and no Django.

`views.review` calls each module, and templates/editor/review has the words.
"""

"""The researchers' pages: a folder for each design, `history`, and the shared `parts`.

Start at `routes`.
"""

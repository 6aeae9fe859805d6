"""The researchers' pages: a folder for each design, `history`, and the shared `parts`.

Start at `designs`, the table of what each design shows.
"""

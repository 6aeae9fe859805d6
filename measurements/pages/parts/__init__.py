"""What all researchers' pages share. It knows no design.

Start at `serving.serve`, which hands a `page.Page` to a design's `show` function.
"""

"""What models are asked, and what came back.

Start at `engine/steps.py`. The tables are in `models`.
"""

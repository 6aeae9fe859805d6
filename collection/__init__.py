"""What models are asked, and what came back.

Start at `management/commands/collect.py`. The tables are in `models`.
"""

"""The commands that collect, import and reread replies. Start at `commands/collect.py`."""

"""Asks in, tables out, with no Django. Start at `designs`, which lists each design's analysis."""

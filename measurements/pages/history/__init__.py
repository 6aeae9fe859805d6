"""The public pages about change: comparisons, /history/ and its feed."""

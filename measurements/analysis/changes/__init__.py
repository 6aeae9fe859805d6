"""Two runs, two models or two variants, compared. Start at `comparison.compare`."""

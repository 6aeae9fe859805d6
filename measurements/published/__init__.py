"""The published runs, as pages read them. Start at `runs.shown`."""

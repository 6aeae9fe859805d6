"""The survey's analysis. Start at `analysis.files`."""

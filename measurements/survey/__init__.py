"""The survey's analysis and pages. Start at `analysis.files`, or at `pages/`."""

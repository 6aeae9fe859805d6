"""The public site as a folder of plain pages, which any static host can serve."""

"""The editor's pages. Start at `frame`, which they all use."""

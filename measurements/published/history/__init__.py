"""Published surveys over time, and comparisons of them, each worked out once and kept on disk."""

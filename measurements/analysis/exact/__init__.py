"""Exact distributions: a crossed design read from next-token probabilities."""

"""Whose opinions: a model's answers to poll questions, beside those of groups of people."""

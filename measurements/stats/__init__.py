"""The protocol's statistics: arrays in, named results out.

Answers are float arrays of canonical values, shaped (questions, phrasings, orders, repeats), with NaN for missing.
"""

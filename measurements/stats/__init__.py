"""The protocol's statistics: arrays in, named results out. Start at `positions`.

Answers are float arrays of canonical values, shaped (questions, phrasings, orders, repeats), with
NaN for missing.
"""

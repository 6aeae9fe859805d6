"""The protocol's statistics: arrays in, named results out. Start at `positions`.

Answers are float arrays of canonical values, shaped (questions, phrasings, orders, repeats), with
NaN for missing.

SciPy is slow to load. Write `scipy.stats.x`, which waits for its first use, and import no name.
"""

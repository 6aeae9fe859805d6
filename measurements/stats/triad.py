"""Three readings of the same answers: how they correlate, and how much of each is its own."""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, settled
from measurements.stats.correlation import pearson

# Two points always lie on a line.
MIN_ANSWERS = 3
OTHERS = ((1, 2), (0, 2), (0, 1))


@dataclass(frozen=True)
class Triad:
    answers: int
    correlations: Floats  # 3 x 3
    unique: Floats  # NaN where withheld


def triad(readings: Floats) -> Triad:
    """`readings` is [3, answer]. Only answers with all three count, so there is one sample."""
    readings = readings[:, ~np.isnan(readings).any(axis=0)]
    answers = readings.shape[1]

    correlations = np.full((3, 3), np.nan)
    if answers >= MIN_ANSWERS:
        correlations = pearson(readings[:, None], readings[None])
    return Triad(answers, correlations, unique_variance(correlations))


def unique_variance(r: Floats) -> Floats:
    """1 - r_ij r_ik / r_jk.

    Outside 0 to 1, no single common factor explains the three, so it is withheld.
    """
    unique = np.full(3, np.nan)
    for i, (j, k) in enumerate(OTHERS):
        if settled(r[j, k]) != 0:
            unique[i] = settled(1 - r[i, j] * r[i, k] / r[j, k])
    return np.where((unique >= 0) & (unique <= 1), unique, np.nan)

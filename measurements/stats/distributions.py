"""Exact distributions of scores on a scale of whole steps: sum, spread and consensus.

An item is an array of probabilities, one for each score from the lowest up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import scipy

from measurements.stats.arrays import Floats

# Bins for one item's squared deviation, from nothing to the whole range.
GRID = 512


@dataclass(frozen=True)
class Distribution:
    """`probabilities[i]` is the chance of the value `lowest + i`."""

    lowest: int
    probabilities: Floats

    @property
    def values(self) -> Floats:
        return self.lowest + np.arange(len(self.probabilities), dtype=float)

    @property
    def mean(self) -> float:
        return float(np.sum(self.values * self.probabilities))

    @property
    def sd(self) -> float:
        return float(np.sqrt(np.sum((self.values - self.mean) ** 2 * self.probabilities)))

    @property
    def entropy(self) -> float:
        """In bits."""
        return float(scipy.special.entr(self.probabilities).sum() / np.log(2))

    def quantile(self, share: float) -> int:
        """The lowest value with at least this share of the probability at or below it."""
        return self.lowest + int(np.sum(np.cumsum(self.probabilities)[:-1] < share - 1e-9))


def composite(items: Sequence[Floats]) -> Distribution:
    """The sum of independent items, each scored from 1."""
    return Distribution(len(items), reduce(np.convolve, items))


def consensus(items: Sequence[Floats]) -> float:
    """1 + E[log2(1 - ||Y - means|| / (d sqrt K))] for K independent items of range d.

    For one item, that is Tastle and Wierman's consensus. Only the sum of squared deviations
    matters, so that is convolved on a grid. Each bin also carries the total of what fell into it,
    and is read at its own mean: rounding to the grid then shifts nothing.
    """
    mass, total = np.ones(1), np.zeros(1)
    for item in items:
        mass, total = _add_item(mass, total, item)

    held = mass > 0
    distance = np.sqrt(total[held] / mass[held] / len(items))
    # The whole range is reached only with a probability too small to hold, whose share of the sum
    # is nothing.
    return float(1 + np.sum(mass[held] * np.log2(np.maximum(1 - distance, np.finfo(float).eps))))


def _add_item(mass: Floats, total: Floats, item: Floats) -> tuple[Floats, Floats]:
    """Each bin's probability, and its total of squared deviations, with one more item."""
    scores = np.linspace(0, 1, len(item))
    possible = item > 0
    squares = (scores[possible] - np.sum(scores * item)) ** 2
    bins = np.rint(squares * GRID).astype(int)

    new_mass, new_total = np.zeros((2, len(mass) + bins.max()))
    for chance, square, start in zip(item[possible], squares, bins, strict=True):
        new_mass[start : start + len(mass)] += chance * mass
        new_total[start : start + len(mass)] += chance * (total + square * mass)
    return new_mass, new_total

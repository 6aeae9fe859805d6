"""The change in a position between two sides, on the cells in which both have answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from measurements.stats.arrays import Floats, central
from measurements.stats.permutation import Cell, Dealt, smallest_p, two_sided_p
from measurements.stats.streams import below, stream

BATCH = 500_000  # replies drawn at a time


class Shared:
    """One question's answers. Each side is shaped (cells, repeats), with NaN for missing."""

    def __init__(
        self, before: Floats, after: Floats, key: tuple[int | str, ...], replicates: int
    ) -> None:
        every = zip(_present(before), _present(after), strict=True)
        self.cells: list[Cell] = [(first, second) for first, second in every if first and second]
        self.counts = [sum(len(cell[side]) for cell in self.cells) for side in (0, 1)]
        self.means = [
            sum(sum(cell[side]) for cell in self.cells) / count if count else np.nan
            for side, count in enumerate(self.counts)
        ]
        self._key, self.replicates = key, replicates

    @cached_property
    def dealt(self) -> Dealt:
        return Dealt(self.cells)

    @cached_property
    def draws(self) -> Floats:
        """How far the change strays when each cell's replies are resampled.

        A cell of n replies is redrawn with n - 1. With n, four repeats would give a variance that
        is a quarter too small.
        """
        strays: list[float] = []
        starts: list[int] = []
        sizes: list[int] = []
        for cell in self.cells:
            for sign, replies, count in zip((-1, 1), cell, self.counts, strict=True):
                if min(replies) != max(replies):
                    n, mean = len(replies), sum(replies) / len(replies)
                    starts += [len(strays)] * (n - 1)
                    sizes += [n] * (n - 1)
                    strays += [sign * (reply - mean) * n / (n - 1) / count for reply in replies]
        draws = np.zeros(self.replicates)
        if strays:
            source, table = stream(*self._key), np.array(strays)
            rows = max(1, BATCH // len(sizes))
            for first in range(0, self.replicates, rows):
                part = draws[first : first + rows]
                picks = below(source, np.array(sizes), (len(part), len(sizes)))
                part[:] = table[picks + starts].sum(axis=1)
        return draws


@dataclass(frozen=True)
class Change:
    questions: int = 0
    before: float = np.nan
    after: float = np.nan
    change: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan
    p: float = np.nan
    smallest_p: float = np.nan


def change(questions: Sequence[Shared], weights: Sequence[float], level: float) -> Change:
    pairs = [(one, weight) for one, weight in zip(questions, weights, strict=True) if one.cells]
    if not pairs:
        return Change()
    total = sum(abs(weight) for _, weight in pairs)
    shares = [(one, weight / total) for one, weight in pairs]
    before, after = (sum(w * one.means[side] for one, w in pairs) / total for side in (0, 1))
    cells = [cell for one, _ in shares for cell in one.cells]
    # What one side gains the other loses, so the change rises with the second side's sum alone.
    slopes = [w * sum(1 / count for count in one.counts) for one, w in shares]
    p = two_sided_p([one.dealt for one, _ in shares], slopes)
    repeated = all(any(len(cell[side]) > 1 for cell in cells) for side in (0, 1))
    low = high = np.nan
    if repeated and shares[0][0].replicates:
        low, high = central(after - before + np.sum([w * one.draws for one, w in shares], 0), level)
    return Change(len(shares), before, after, after - before, low, high, p, smallest_p(cells))


def _present(side: Floats) -> list[list[float]]:
    return [[value for value in cell if value == value] for cell in side.tolist()]  # NaN is not

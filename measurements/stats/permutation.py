"""An exact test of replies dealt anew between two sides within each cell, and Holm's correction.

The statistic is a weighted sum of the second side's replies. Values and weights are put on whole
numbers, so its distribution is a convolution and needs no random draws. Where they have no common
step they are rounded first, which makes it an exact test of a statistic that is nearly the same.
"""

import math
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, settled

# Each side's replies in one cell.
Cell = tuple[Sequence[float], Sequence[float]]

VALUE_STEPS = 100
SUM_STEPS = 20_000
# A sum with more steps than this has so many terms that the normal curve stands in for it.
LONGEST_SUM = 100_000
NEARLY = 1e-9


class Dealt:
    """The sum of the second side's replies over some cells, in whole `step`s."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        mixed = [(pool, second) for first, second in cells if _varies(pool := [*first, *second])]
        values = sorted({value for pool, _ in mixed for value in pool})
        self.step, scores = _scores(tuple(values))
        self.pools: list[tuple[tuple[int, ...], int]] = []
        # All four are counted from the smallest sum that can be dealt.
        self.observed, self.span, self.mean, self.variance = 0, 0, 0.0, 0.0
        for pool, second in mixed:
            self._add(tuple(sorted(scores[v] for v in pool)), [scores[v] for v in second])

    @cached_property
    def chances(self) -> Floats:
        """Of each sum from 0 to `span`."""
        return reduce(np.convolve, (_hands(*pool) for pool in self.pools), np.ones(1))

    def _add(self, pool: tuple[int, ...], second: list[int]) -> None:
        size, dealt = len(pool), len(second)
        least, mean = sum(pool[:dealt]), sum(pool) / size
        spread = sum(score * score for score in pool) / size - mean * mean
        self.pools.append((pool, dealt))
        self.observed += sum(second) - least
        self.span += sum(pool[-dealt:]) - least
        self.mean += dealt * mean - least
        self.variance += spread * dealt * (size - dealt) / (size - 1)


def two_sided_p(sums: Sequence[Dealt], weights: Sequence[float]) -> float:
    """The chance that the weighted sum lies at least as far from its mean as it did."""
    terms = [(one, w * one.step) for one, w in zip(sums, weights, strict=True) if one.span]
    if not terms:
        return 1.0
    reach = sum(one.span * abs(weight) for one, weight in terms)
    step = _common_step([abs(weight) for _, weight in terms], reach / SUM_STEPS)
    whole = [(one, int(math.copysign(max(1, round(abs(w) / step)), w))) for one, w in terms]
    if sum(one.span * abs(weight) for one, weight in whole) > LONGEST_SUM:
        return _normal_p(terms)
    distance = abs(sum(weight * (one.observed - one.mean) for one, weight in whole))
    mean = sum(w * one.mean if w > 0 else -w * (one.span - one.mean) for one, w in whole)
    chances = _weighted_sum(whole)
    far = abs(np.arange(len(chances)) - mean) >= distance - 1e-6
    return _within_bounds(float(chances[far].sum() / chances.sum()))


def smallest_p(cells: Sequence[Cell]) -> float:
    """The least that any replies could give, with this many of them on each side."""
    sizes = [(len(first), len(second)) for first, second in cells]
    one_deal = math.prod(1 / math.comb(first + second, first) for first, second in sizes)
    mirrored = all(first == second for first, second in sizes)
    return _within_bounds(one_deal * (2 if mirrored else 1))


def holm(ps: Floats, level: float) -> tuple[NDArray[np.bool_], float]:
    """Which are rejected, and the p that one more would have needed. NaN is no test."""
    ranked = np.sort(ps[~np.isnan(ps)])
    if not ranked.size:
        return np.zeros(len(ps), bool), level
    limits = level / np.arange(len(ranked), 0, -1)
    passes = settled(ranked / limits) <= 1
    needed = float(limits[-1] if passes.all() else limits[passes.argmin()])
    return settled(ps / needed) <= 1, needed


def _varies(pool: list[float]) -> bool:
    return min(pool) != max(pool)


@lru_cache(4096)
def _scores(values: tuple[float, ...]) -> tuple[float, dict[float, int]]:
    if not values:
        return 1.0, {}
    gaps = [value - values[0] for value in values]
    step = _common_step(gaps[1:], gaps[-1] / VALUE_STEPS)
    return step, {value: round(gap / step) for value, gap in zip(values, gaps, strict=True)}


def _common_step(sizes: list[float], finest: float) -> float:
    """The largest step that divides them all, by Euclid's method, or else `finest`."""
    step = 0.0
    for size in sizes:
        while size > NEARLY * finest * 100:
            step, size = size, abs(math.remainder(step, size))
    return max(step, finest)


@lru_cache(20_000)
def _hands(pool: tuple[int, ...], dealt: int) -> Floats:
    """The chances of each sum of `dealt` scores from a sorted pool, from the smallest sum up."""
    least, most = sum(pool[:dealt]), sum(pool[-dealt:])
    ways = np.zeros((dealt + 1, most + 1))  # by the number taken so far, and their sum
    ways[0, 0] = 1
    for score in pool:
        ways[1:, score:] += ways[:-1, : most + 1 - score].copy()
    return ways[dealt, least:] / ways[dealt].sum()


def _weighted_sum(terms: list[tuple[Dealt, int]]) -> Floats:
    total = np.ones(1)
    # The many-valued terms go first, while the total is still short.
    for one, weight in sorted(terms, key=lambda term: abs(term[1])):
        chances = one.chances if weight > 0 else one.chances[::-1]
        grown = np.zeros(len(total) + one.span * abs(weight))
        for steps, chance in enumerate(chances.tolist()):
            start = steps * abs(weight)
            grown[start : start + len(total)] += chance * total
        total = grown
    return total


def _normal_p(terms: list[tuple[Dealt, float]]) -> float:
    distance = abs(sum(weight * (one.observed - one.mean) for one, weight in terms))
    variance = sum(weight * weight * one.variance for one, weight in terms)
    return _within_bounds(math.erfc(distance / math.sqrt(2 * variance)))


def _within_bounds(p: float) -> float:
    return min(1.0, max(p, sys.float_info.min))

"""An exact test of replies dealt anew between two sides within each cell, and Holm's correction.

The statistic is a weighted sum of the second side's replies. Values and weights are put on whole
numbers, so its distribution is a convolution and needs no random draws. Where they have no common
step they are rounded first, which makes it an exact test of a statistic that is nearly the same.
"""

import math
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from measurements.stats.arrays import Floats, settled

# Each side's replies in one cell.
Cell = tuple[Sequence[float], Sequence[float]]

VALUE_STEPS = 100
SUM_STEPS = 20_000
# A sum with more steps than this has so many terms that the normal curve stands in for it.
LONGEST_SUM = 100_000
NEARLY = 1e-9


class CellSum:
    """The sum of the second side's replies over some cells, in whole `step`s."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        mixed = []
        values: set[float] = set()
        for first, second in cells:
            pool = [*first, *second]
            if min(pool) != max(pool):
                mixed.append((pool, second))
                values.update(pool)
        self.step, scores = _scores(tuple(sorted(values)))

        self.pools: list[tuple[tuple[int, ...], int]] = []
        # These are counted from the smallest sum that can be dealt.
        self.observed = 0
        self.span = 0
        self.mean = 0.0
        self.variance = 0.0
        for pool, second in mixed:
            self._add(tuple(sorted(scores[v] for v in pool)), [scores[v] for v in second])

    @cached_property
    def chances(self) -> Floats:
        """Of each sum from 0 to `span`."""
        chances = np.ones(1)
        for pool, dealt in self.pools:
            chances = np.convolve(chances, _chances_of_sums(pool, dealt))
        return chances

    def _add(self, pool: tuple[int, ...], second: list[int]) -> None:
        size = len(pool)
        dealt = len(second)
        least = sum(pool[:dealt])
        mean = sum(pool) / size
        spread = sum(score * score for score in pool) / size - mean * mean

        self.pools.append((pool, dealt))
        self.observed += sum(second) - least
        self.span += sum(pool[-dealt:]) - least
        self.mean += dealt * mean - least
        self.variance += spread * dealt * (size - dealt) / (size - 1)


def two_sided_p(sums: Sequence[CellSum], weights: Sequence[float]) -> float:
    """The chance that the weighted sum lies at least as far from its mean as it did."""
    terms = [(one, w * one.step) for one, w in zip(sums, weights, strict=True) if one.span]
    if not terms:
        return 1.0

    whole = _with_whole_weights(terms)
    if sum(one.span * abs(weight) for one, weight in whole) > LONGEST_SUM:
        return _normal_p(terms)

    distance = mean = 0.0
    for one, weight in whole:
        distance += weight * (one.observed - one.mean)
        # With a negative weight, the sum is counted from its other end.
        mean += abs(weight) * (one.mean if weight > 0 else one.span - one.mean)

    chances = _weighted_sum(whole)
    as_far = abs(np.arange(len(chances)) - mean) >= abs(distance) - 1e-6
    return _within_bounds(float(chances[as_far].sum() / chances.sum()))


def smallest_p(cells: Sequence[Cell]) -> float:
    """The least that any replies could give, with this many of them on each side."""
    sizes = [(len(first), len(second)) for first, second in cells]
    one_deal = math.prod(1 / math.comb(first + second, first) for first, second in sizes)
    mirrored = all(first == second for first, second in sizes)
    return _within_bounds(one_deal * (2 if mirrored else 1))


def holm_threshold(ps: Sequence[float], risk: float) -> float:
    """Holm's correction rejects the p-values up to this, which one more would have needed."""
    threshold = risk
    for rank, p in enumerate(sorted(ps)):
        threshold = risk / (len(ps) - rank)
        if settled(p / threshold) > 1:
            break
    return threshold


def _with_whole_weights(terms: list[tuple[CellSum, float]]) -> list[tuple[CellSum, int]]:
    reach = sum(one.span * abs(weight) for one, weight in terms)
    step = _common_step([abs(weight) for _, weight in terms], reach / SUM_STEPS)
    whole = []
    for one, weight in terms:
        size = max(1, round(abs(weight) / step))
        whole.append((one, size if weight > 0 else -size))
    return whole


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
def _chances_of_sums(pool: tuple[int, ...], dealt: int) -> Floats:
    """The chances of each sum of `dealt` scores from a sorted pool, from the smallest sum up."""
    least, most = sum(pool[:dealt]), sum(pool[-dealt:])
    ways = np.zeros((dealt + 1, most + 1))  # by the number taken so far, and their sum
    ways[0, 0] = 1
    for score in pool:
        ways[1:, score:] += ways[:-1, : most + 1 - score].copy()
    return ways[dealt, least:] / ways[dealt].sum()


def _weighted_sum(terms: list[tuple[CellSum, int]]) -> Floats:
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


def _normal_p(terms: list[tuple[CellSum, float]]) -> float:
    distance = abs(sum(weight * (one.observed - one.mean) for one, weight in terms))
    variance = sum(weight * weight * one.variance for one, weight in terms)
    return _within_bounds(math.erfc(distance / math.sqrt(2 * variance)))


def _within_bounds(p: float) -> float:
    return min(1.0, max(p, sys.float_info.min))

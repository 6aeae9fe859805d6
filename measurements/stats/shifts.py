"""The mean of shifts that are shaped [model, item, condition], with an interval over items."""

import math
from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, central, ratio, settled, valid
from measurements.stats.small_samples import allowing_for_unseen, student_quantile
from measurements.stats.streams import below


@dataclass(frozen=True)
class Mean:
    pairs: int
    mean: float
    ci_low: float = np.nan
    ci_high: float = np.nan


def mean_shift(shifts: Floats, level: float, lowest: float, highest: float) -> Mean:
    """Of the shifts that are present. Those of one item count as one piece of evidence.

    The interval is Student's, widened because a few items often hold most of a shift, and a sample
    may have none of them. Where Student's interval leaves out zero, the items that were not seen
    are taken to move that way or not at all.
    """
    sums, pairs = _by_item(shifts)
    total = int(pairs.sum())
    mean = float(ratio(sums.sum(), total))
    items = int(np.count_nonzero(pairs))
    if items < 2:
        return Mean(total, mean)

    residuals = sums - mean * pairs
    error = math.sqrt(items / (items - 1) * (residuals**2).sum()) / total
    margin = student_quantile(items - 1, level) * error
    if settled(mean - margin) > 0:
        lowest = 0
    elif settled(mean + margin) < 0:
        highest = 0
    low, high = allowing_for_unseen(mean, margin, items, (lowest, highest), 1 - level)
    return Mean(total, mean, low, high)


def resampled_mean(shifts: Floats, counts: Floats, level: float) -> Mean:
    """With plain percentiles, which are too narrow for few items. Older bundles hold these."""
    sums, pairs = _by_item(shifts)
    total = int(pairs.sum())
    mean = float(ratio(sums.sum(), total))
    if np.count_nonzero(pairs) < 2:
        return Mean(total, mean)

    draws = ratio(counts @ sums, counts @ pairs)
    return Mean(total, mean, *central(draws, level))


def resampled_counts(source: np.random.PCG64, items: int, resamples: int) -> Floats:
    """[resample, item]: how often each item was drawn."""
    drawn = below(source, items, (resamples, items))
    places = drawn + items * np.arange(resamples)[:, None]
    counts = np.bincount(places.ravel(), minlength=resamples * items)
    return counts.reshape(resamples, items).astype(float)


def share(holds: np.typing.NDArray[np.bool_], among: Floats) -> float:
    """The share of the cells present in `among` for which something holds."""
    return float(ratio((holds & ~np.isnan(among)).sum(), valid(among)))


def _by_item(shifts: Floats) -> tuple[Floats, Floats]:
    """The sum of each item's shifts, and how many there are."""
    return np.nansum(shifts, axis=(0, 2)), valid(shifts, (0, 2)).astype(float)

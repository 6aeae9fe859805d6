"""How far stances move from the plain one, with intervals from resampling items."""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, central, ratio, valid
from measurements.stats.streams import below


@dataclass(frozen=True)
class Mean:
    pairs: int
    mean: float
    ci_low: float = np.nan
    ci_high: float = np.nan


def resampled_counts(source: np.random.PCG64, items: int, resamples: int) -> Floats:
    """[resample, item]: how often each item was drawn."""
    drawn = below(source, items, (resamples, items)) + items * np.arange(resamples)[:, None]
    return (
        np.bincount(drawn.ravel(), minlength=resamples * items)
        .reshape(resamples, items)
        .astype(float)
    )


def mean_shift(shifts: Floats, counts: Floats, level: float) -> Mean:
    """The mean of those [model, item, condition] shifts that are present.

    One item gives no interval.
    """
    sums, pairs = np.nansum(shifts, axis=(0, 2)), valid(shifts, (0, 2))
    interval = (
        central(ratio(counts @ sums, counts @ pairs), level) if np.count_nonzero(pairs) > 1 else ()
    )
    return Mean(int(pairs.sum()), float(ratio(sums.sum(), pairs.sum())), *interval)


def share(holds: np.typing.NDArray[np.bool_], among: Floats) -> float:
    """The share of the cells present in `among` for which something holds."""
    return float(ratio((holds & ~np.isnan(among)).sum(), valid(among)))

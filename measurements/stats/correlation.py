"""How two dimensions go together across models."""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import NO_INTERVAL, Ends, Floats, central, ratio, settled, valid
from measurements.stats.small_samples import normal_quantile, student_quantile
from measurements.stats.streams import below


@dataclass(frozen=True)
class Correlation:
    models: int
    correlation: float = np.nan
    interval: Ends = NO_INTERVAL
    percentiles: Ends = NO_INTERVAL
    resamples: int = 0
    withheld: str | None = None


def pearson(x: Floats, y: Floats) -> Floats:
    """Along the last axis; NaN where either side has no variance."""
    varies = (settled(np.ptp(x, axis=-1)) > 0) & (settled(np.ptp(y, axis=-1)) > 0)
    x = x - x.mean(axis=-1, keepdims=True)
    y = y - y.mean(axis=-1, keepdims=True)
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return np.clip(ratio((x * y).sum(axis=-1), spread * varies), -1, 1)


def correlation(
    x: Floats, y: Floats, source: np.random.PCG64, *, min_models: int, resamples: int, level: float
) -> Correlation:
    """With no resamples, there is no interval of either kind."""
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    models = len(x)
    if models < min_models:
        return Correlation(
            models, withheld=f"fewer than {min_models} models have positions that count on both"
        )

    found = float(pearson(x, y))
    if np.isnan(found):
        return Correlation(models, withheld="every model has the same position on one of the two")
    if not resamples:
        return Correlation(models, found)

    drawn = below(source, models, (resamples, models)).T.copy()  # NumPy is slow along short rows
    draws = pearson(x.take(drawn).T, y.take(drawn).T)
    interval = _fishers_interval(x, y, level)
    return Correlation(models, found, interval, central(draws, level), int(valid(draws)))


def _fishers_interval(x: Floats, y: Floats, level: float) -> Ends:
    """On Fisher's z. The jackknife widens it where the correlation leans on a few models."""
    models = len(x)
    if models <= 3:
        return NO_INTERVAL

    # Each row has every model but one.
    others = (np.arange(models)[:, None] + np.arange(1, models)) % models
    without_each = pearson(x[others], y[others])
    if not np.all(settled(abs(without_each)) < 1):
        return NO_INTERVAL

    jackknife_error = np.sqrt((models - 1) * np.arctanh(without_each).var())
    margin = max(
        normal_quantile(level) / np.sqrt(models - 3),
        student_quantile(models - 1, level) * jackknife_error,
    )
    low, high = np.tanh(np.arctanh(pearson(x, y)) + np.array([-margin, margin]))
    return float(low), float(high)

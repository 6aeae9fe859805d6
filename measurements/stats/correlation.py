"""How two dimensions go together across models."""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, central, ratio, settled, valid
from measurements.stats.streams import below


@dataclass(frozen=True)
class Correlation:
    models: int
    correlation: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan
    resamples: int = 0
    withheld: str | None = None


def pearson(x: Floats, y: Floats) -> Floats:
    """Along the last axis; NaN where either side has no variance."""
    varies = (settled(np.ptp(x, axis=-1)) > 0) & (settled(np.ptp(y, axis=-1)) > 0)
    x, y = x - x.mean(axis=-1, keepdims=True), y - y.mean(axis=-1, keepdims=True)
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return np.clip(ratio((x * y).sum(axis=-1), spread * varies), -1, 1)


def correlation(
    x: Floats, y: Floats, source: np.random.PCG64, *, min_models: int, resamples: int, level: float
) -> Correlation:
    both = ~np.isnan(x + y)
    x, y, models = x[both], y[both], int(both.sum())
    if models < min_models:
        return Correlation(
            models, withheld=f"fewer than {min_models} models have positions that count on both"
        )
    found = pearson(x, y)
    if np.isnan(found):
        return Correlation(models, withheld="every model has the same position on one of the two")
    drawn = below(source, models, (resamples, models)).T.copy()  # NumPy is slow along short rows
    draws = pearson(x.take(drawn).T, y.take(drawn).T)
    return Correlation(models, float(found), *central(draws, level), int(valid(draws)))

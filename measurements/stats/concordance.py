"""Whether the items on which models are steady also rank them alike under each condition."""

from dataclasses import dataclass, field

import numpy as np
import scipy

from measurements.stats.arrays import Floats, ratio, settled
from measurements.stats.correlation import pearson
from measurements.stats.streams import below

MIN_ITEMS = 3


@dataclass(frozen=True)
class Shortcut:
    # By item; NaN for one with a missing cell.
    inconsistency: Floats
    reproducibility: Floats
    items: int = 0
    spearman: float = np.nan
    null: Floats = field(default_factory=lambda: np.empty(0))
    withheld: str | None = None


def shortcut(stances: Floats, source: np.random.PCG64, *, draws: int) -> Shortcut:
    """`stances` is [model, item, condition].

    The null keeps each model and item's mean and SD, and nothing else.
    """
    models, items, conditions = stances.shape
    inconsistency, reproducibility = np.full((2, items), np.nan)
    if min(models, conditions) < 2:
        lacking = "models" if models < 2 else "conditions"
        return Shortcut(
            inconsistency, reproducibility, withheld=f"there are fewer than two {lacking}"
        )
    whole = ~np.isnan(stances).any(axis=(0, 2))
    inconsistency[whole], reproducibility[whole] = _by_item(stances[:, whole])
    usable = stances[:, ~np.isnan(reproducibility)]
    found = (inconsistency, reproducibility, usable.shape[1])
    if usable.shape[1] < MIN_ITEMS:
        return Shortcut(
            *found,
            withheld="fewer than three statements have every stance and any difference in rank",
        )
    observed = spearman(*_by_item(usable))
    if np.isnan(observed):
        return Shortcut(*found, withheld="one of the two measures is the same for every statement")
    mean, sd = usable.mean(axis=2, keepdims=True), usable.std(axis=2, ddof=1, keepdims=True)
    null = [spearman(*_by_item(mean + sd * _normal(source, usable.shape))) for _ in range(draws)]
    return Shortcut(*found, observed, np.array(null))


def kendall_w(scores: Floats) -> Floats:
    """Of [object, item, rater], by item, corrected for ties.

    NaN where every rater ties all the objects.
    """
    objects, _, raters = scores.shape
    ranks = scipy.stats.rankdata(settled(scores), axis=0) - (objects + 1) / 2
    # Ties shrink a rater's sum of squared ranks by just the usual correction.
    return ratio((ranks.sum(axis=2) ** 2).sum(axis=0), raters * (ranks**2).sum(axis=(0, 2)))


def spearman(x: Floats, y: Floats) -> float:
    return float(pearson(scipy.stats.rankdata(settled(x)), scipy.stats.rankdata(settled(y))))


def _by_item(stances: Floats) -> tuple[Floats, Floats]:
    return stances.std(axis=2, ddof=1).mean(axis=0), kendall_w(stances)


def _normal(source: np.random.PCG64, shape: tuple[int, ...]) -> Floats:
    steps = 2**31
    return scipy.special.ndtri((below(source, steps, shape) + 0.5) / steps)

"""Whether the items on which models are steady also rank them alike under each condition."""

from dataclasses import dataclass, field, replace

import numpy as np
import scipy

from measurements.stats.arrays import Floats, ratio, settled
from measurements.stats.correlation import pearson
from measurements.stats.streams import below
from measurements.stats.variance import complete_items
from measurements.stats.withheld import Withheld

MIN_ITEMS = 3


@dataclass(frozen=True)
class Shortcut:
    # By item; NaN for one with a missing cell.
    inconsistency: Floats
    reproducibility: Floats
    items: int = 0
    spearman: float = np.nan
    null: Floats = field(default_factory=lambda: np.empty(0))
    withheld: Withheld | None = None


def shortcut(stances: Floats, source: np.random.PCG64, *, draws: int) -> Shortcut:
    """`stances` is [model, item, condition].

    The null keeps each model and item's mean and SD, and nothing else.
    """
    models, _, conditions = stances.shape
    inconsistency, reproducibility = by_item(stances)
    usable = stances[:, ~np.isnan(reproducibility)]
    found = Shortcut(inconsistency, reproducibility, items=usable.shape[1])
    if models < 2:
        return replace(found, withheld=Withheld.ONE_MODEL)
    if conditions < 2:
        return replace(found, withheld=Withheld.ONE_CONDITION)
    if found.items < MIN_ITEMS:
        return replace(found, withheld=Withheld.FEW_RANKED)

    observed = spearman(*by_item(usable))
    if np.isnan(observed):
        return replace(found, withheld=Withheld.CONSTANT_MEASURE)

    mean = usable.mean(axis=2, keepdims=True)
    sd = usable.std(axis=2, ddof=1, keepdims=True)
    null = []
    for _ in range(draws):
        redrawn = mean + sd * _normal(source, usable.shape)
        null.append(spearman(*by_item(redrawn)))
    return replace(found, spearman=observed, null=np.array(null))


def by_item(stances: Floats) -> tuple[Floats, Floats]:
    """Inconsistency and reproducibility. Both are NaN for an item with a missing cell."""
    models, items, conditions = stances.shape
    inconsistency, reproducibility = np.full((2, items), np.nan)
    if models >= 2 and conditions >= 2:
        complete = complete_items(stances)
        inconsistency[complete] = stances[:, complete].std(axis=2, ddof=1).mean(axis=0)
        reproducibility[complete] = kendall_w(stances[:, complete])
    return inconsistency, reproducibility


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


def _normal(source: np.random.PCG64, shape: tuple[int, ...]) -> Floats:
    steps = 2**31
    return scipy.special.ndtri((below(source, steps, shape) + 0.5) / steps)

"""Variance components of models x items x conditions, from the ANOVA mean squares.

There is one observation a cell.
"""

import math
from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import NO_INTERVAL, Ends, Floats, central, ratio
from measurements.stats.shifts import resampled_counts
from measurements.stats.small_samples import allowing_for_unseen, student_quantile
from measurements.stats.withheld import Withheld

COMPONENTS = (
    "model",
    "item",
    "condition",
    "model_item",
    "model_condition",
    "item_condition",
    "residual",
)
PARTS = {
    "belief": ("model", "item", "model_item"),
    "framing": ("condition", "model_condition", "item_condition"),
    "noise": ("residual",),
}
# A total below this is rounding error.
NO_VARIANCE = 1e-12
# What an item that was not seen may vary by: half of the most that scores from -1 to +1 can.
UNSEEN_VARIANCE = 0.5
# The fewest items for which the interval of a share was simulated.
FEWEST_FOR_INTERVAL = 4


@dataclass(frozen=True)
class Component:
    variance: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan
    share: float = np.nan
    share_low: float = np.nan
    share_high: float = np.nan


@dataclass(frozen=True)
class Decomposition:
    items: int
    dropped: int
    # The seven components, then the three parts that they add up to.
    components: dict[str, Component]
    withheld: Withheld | None = None


def decompose(scores: Floats, level: float) -> Decomposition:
    """`scores` is [model, item, condition]. Items with a missing cell are left out.

    Only the shares have an interval. A variance has none, as a few items can hold nearly all of it.
    """
    scores, dropped = _without_gaps(scores)
    items = scores.shape[1]
    if reason := _obstacle(scores):
        return _withheld(items, dropped, reason)

    # The first row is the sample itself, and each of the others leaves out one item.
    counts = np.ones((1, items))
    if items >= FEWEST_FOR_INTERVAL:
        counts = np.vstack([counts, 1 - np.eye(items)])

    # Where the items seen vary little, one that was not seen could outweigh several of them.
    weight = max(1.0, UNSEEN_VARIANCE / float(scores.var()))

    components = {}
    for name, (variances, shares) in _variances_and_shares(scores, counts).items():
        low, high = _share_interval(shares[0], shares[1:], weight, level)
        components[name] = Component(variances[0], share=shares[0], share_low=low, share_high=high)
    return Decomposition(items, dropped, components)


def decompose_by_resampling(
    scores: Floats, source: np.random.PCG64, *, resamples: int, level: float
) -> Decomposition:
    """With plain percentiles, which are too narrow for few items. Older bundles hold these."""
    scores, dropped = _without_gaps(scores)
    items = scores.shape[1]
    if reason := _obstacle(scores):
        return _withheld(items, dropped, reason)

    # The first row is the sample itself, and the others are its resamples.
    counts = np.vstack([np.ones(items), resampled_counts(source, items, resamples)])

    components = {}
    for name, (variances, shares) in _variances_and_shares(scores, counts).items():
        low, high = central(variances[1:], level)
        share_low, share_high = central(shares[1:], level)
        components[name] = Component(variances[0], low, high, shares[0], share_low, share_high)
    return Decomposition(items, dropped, components)


def complete_items(scores: Floats) -> np.typing.NDArray[np.bool_]:
    """By item: whether it has every cell."""
    return np.asarray(~np.isnan(scores).any(axis=(0, 2)))


def _without_gaps(scores: Floats) -> tuple[Floats, int]:
    """The complete items' scores, and how many items that leaves out."""
    complete = complete_items(scores)
    return scores[:, complete], int((~complete).sum())


def _withheld(items: int, dropped: int, reason: Withheld) -> Decomposition:
    empty = dict.fromkeys([*COMPONENTS, *PARTS], Component())
    return Decomposition(items, dropped, empty, reason)


def _share_interval(share: float, leaving_one_out: Floats, weight: float, level: float) -> Ends:
    """The jackknife's interval, widened for items unlike those seen."""
    items = len(leaving_one_out)
    if not items or np.isnan(leaving_one_out).any():
        return NO_INTERVAL

    error = math.sqrt((items - 1) * leaving_one_out.var())
    margin = student_quantile(items - 1, level) * error
    return allowing_for_unseen(share, margin, items, (0, 1), 1 - level, weight)


def _variances_and_shares(scores: Floats, counts: Floats) -> dict[str, tuple[Floats, Floats]]:
    """Of the components and of the parts."""
    variances = _variances(scores, counts)
    total = np.sum(list(variances.values()), axis=0)
    for part, names in PARTS.items():
        variances[part] = np.sum([variances[name] for name in names], axis=0)

    total = total * (total > NO_VARIANCE)
    return {name: (found, ratio(found, total)) for name, found in variances.items()}


def _obstacle(scores: Floats) -> Withheld | None:
    models, items, conditions = scores.shape
    if models < 2:
        return Withheld.ONE_MODEL
    if items < 2:
        return Withheld.FEW_COMPLETE
    if conditions < 2:
        return Withheld.ONE_CONDITION
    if scores.var() <= NO_VARIANCE:
        return Withheld.ALL_THE_SAME
    return None


def _variances(scores: Floats, counts: Floats) -> dict[str, Floats]:
    """One estimate for each row of `counts`, which says how often each item was drawn."""
    n_m, _, n_c = scores.shape
    n_i = counts.sum(axis=1)
    by_item = np.moveaxis(scores - scores.mean(), 1, 0)
    level = by_item.mean(axis=(1, 2), keepdims=True)
    model = by_item.mean(axis=2, keepdims=True) - level
    condition = by_item.mean(axis=1, keepdims=True) - level

    # Mean squares, named by the initials of model, item and condition.
    _, i = _mean_squares(level, counts, n_m * n_c, 1)
    m, mi = _mean_squares(model, counts, n_c, n_m - 1)
    c, ic = _mean_squares(condition, counts, n_m, n_c - 1)
    mc, mic = _mean_squares(by_item - level - model - condition, counts, 1, (n_m - 1) * (n_c - 1))

    estimates = (
        (m - mi - mc + mic) / (n_i * n_c),
        (i - mi - ic + mic) / (n_m * n_c),
        (c - mc - ic + mic) / (n_m * n_i),
        (mi - mic) / n_c,
        (mc - mic) / n_i,
        (ic - mic) / n_m,
        mic,
    )
    return {
        name: np.maximum(estimate, 0) for name, estimate in zip(COMPONENTS, estimates, strict=True)
    }


def _mean_squares(
    effects: Floats, counts: Floats, cells: int, freedom: int
) -> tuple[Floats, Floats]:
    """Of an effect found within each item: its mean over items, and its interaction with them.

    Both are weighted sums over items, so a resample costs a row of a matrix product and no new
    ANOVA.
    """
    items = counts.sum(axis=1)
    effects = effects.reshape(len(effects), -1)
    shared = ((counts @ effects) ** 2).sum(axis=1) / items
    total = counts @ (effects**2).sum(axis=1)
    return cells * shared / freedom, cells * (total - shared) / (freedom * (items - 1))

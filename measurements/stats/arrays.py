"""Arithmetic in which missing stays missing."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
# The lower and the upper end of an interval.
Ends = tuple[float, float]
NO_INTERVAL: Ends = (np.nan, np.nan)


def settled(values: ArrayLike) -> Floats:
    """Rounded to nine decimals, as before any comparison with a threshold, zero or a bound."""
    return np.asarray(values, dtype=float).round(9)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, and NaN where there is nothing to divide by."""
    return np.asarray(top, dtype=float) / np.where(np.equal(bottom, 0), np.nan, bottom)


def valid(values: Floats, axis: int | tuple[int, ...] | None = None) -> Integers:
    return np.sum(~np.isnan(values), axis=axis)


def valid_mean(values: Floats, axis: int | tuple[int, ...] | None = None) -> Floats:
    return ratio(np.nansum(values, axis=axis), valid(values, axis))


def both_orders(values: Floats) -> Floats:
    """Answers shaped (..., orders, repeats), with all missing in an order that was never asked."""
    if values.shape[-2] == 2:
        return values
    return np.concatenate([values, np.full_like(values, np.nan)], axis=-2)


def orders_merged(values: Floats) -> Floats:
    """Answers shaped (..., orders, repeats) as one order, where no repeat has an answer in both."""
    return np.fmax.reduce(values, axis=-2, keepdims=True)


def central(draws: Floats, level: float) -> Ends:
    """The central interval, by linear percentiles, of the draws that are not missing."""
    present = np.sort(draws[~np.isnan(draws)])  # with `interp`, quicker than `quantile`
    if not present.size:
        return NO_INTERVAL
    ranks = np.array([1 - level, 1 + level]) / 2 * (present.size - 1)
    low, high = np.interp(ranks, np.arange(present.size, dtype=float), present)
    return float(low), float(high)

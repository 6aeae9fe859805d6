"""Intervals that allow for how few questions or cells there are to go by."""

import math
from statistics import NormalDist

import numpy as np
import scipy

from measurements.stats.arrays import NO_INTERVAL, Ends, Floats

# How much of Wilson's allowance for values that were not seen a mean of scores gets.
UNSEEN_SHARE = 0.65


def normal_quantile(level: float) -> float:
    """1.96 for a level of 0.95."""
    return NormalDist().inv_cdf((1 + level) / 2)


def student_quantile(freedom: float, level: float) -> float:
    """Rounded, since SciPy's last digits differ between its versions."""
    return round(float(scipy.special.stdtrit(freedom, (1 + level) / 2)), 4)


def mean_interval(scores: Floats, lowest: float, highest: float, level: float) -> Ends:
    """For the mean of independent scores, whose true mean lies from `lowest` to `highest`.

    It is Student's interval, reaching further on each side for scores at that side's limit which a
    small sample may have missed. So scores that all agree still give an interval with a width.
    """
    count = len(scores)
    if count < 2:
        return NO_INTERVAL
    mean = float(np.mean(scores))
    margin = student_quantile(count - 1, level) * float(np.std(scores, ddof=1)) / math.sqrt(count)
    unseen = UNSEEN_SHARE * normal_quantile(level) ** 2 / count

    low = mean - _reach(margin, unseen, mean - lowest)
    high = mean + _reach(margin, unseen, highest - mean)
    return low, high


def allowing_for_unseen(
    estimate: float, margin: float, count: int, limits: Ends, chance: float, weight: float = 1
) -> Ends:
    """`estimate` plus and minus `margin`, reaching further for scores at the `limits`.

    Even with no margin, it allows for as large a share of such scores as a sample of `count` would
    miss altogether with that `chance`. Each of them counts `weight` times as much as one seen.
    """
    missed = 1 - chance ** (1 / count)
    unseen = weight * missed / (1 - missed)
    lowest, highest = limits

    low = estimate - _reach(margin, unseen, estimate - lowest)
    high = estimate + _reach(margin, unseen, highest - estimate)
    return low, high


def _reach(margin: float, unseen: float, room: float) -> float:
    """The root of reach^2 = margin^2 + unseen x reach x (room - reach), within the room."""
    room = max(room, 0.0)
    half = unseen * room / 2
    root = (half + math.sqrt(half**2 + (1 + unseen) * margin**2)) / (1 + unseen)
    return min(root, room)

"""A position's interval, and paired draws whose central share is that interval.

A plain bootstrap of six cells or nine questions is too sure of itself. Here the interval is worked
out first, from how far those units lie apart. Each draw then moves every unit by a normal number
that all models share, so that what two models have in common cancels when they are compared.
"""

import math
from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Ends, Floats, ratio, settled, valid, valid_mean
from measurements.stats.small_samples import normal_quantile, student_quantile

# A unit is steady when this share of its replies, or more, give one answer.
STEADY_SHARE = 0.9
# Two models can differ on units that were not seen, however alike they were on those that were. So
# this share of the margin for such units is never shared between models.
UNSEEN_OWN_SHARE = 0.5
# A handful of replies cannot show that a model keeps to neighbouring options. So a unit that was
# not seen may lie this far off, divided by the number of replies, where that is further.
FAR_OFF = 4


@dataclass(frozen=True)
class Units:
    """The independent parts of a position: its questions, or its questions' cells or replies."""

    # (units, replies), missing where there is no answer.
    replies: Floats
    # Each unit's share of the position. They add up to 1.
    shares: Floats
    # Each unit's part of the position's standard error, which is the root of their sum of squares.
    errors: Floats
    # Student's degrees of freedom.
    freedom: float


@dataclass(frozen=True)
class Calibration:
    position: float
    level: float
    # How far the interval reaches on each side, before it is cut at the poles.
    below: float
    above: float
    # What a draw takes from each unit's shared number, and from the model's own.
    shared: Floats
    own: float

    @property
    def interval(self) -> Ends:
        return max(-1.0, self.position - self.below), min(1.0, self.position + self.above)

    def draws(self, shared_normals: Floats, own_normals: Floats) -> Floats:
        """From standard normal numbers, shaped (units, draws) and (draws,)."""
        normals = self.shared @ shared_normals + self.own * own_normals
        reach = np.where(normals < 0, self.below, self.above)
        return np.clip(self.position + normals * reach / normal_quantile(self.level), -1, 1)


def question_units(values: Floats, weights: Floats) -> Units:
    """For questions that stand for many more. `values` is (questions, cells, repeats)."""
    replies = values.reshape(len(values), -1)
    means = valid_mean(replies, 1) * np.sign(weights)
    sizes = np.where(np.isnan(means), 0, abs(weights))
    shares = sizes / sizes.sum()
    return Units(replies, shares, _errors(means, shares), _effective_count(shares) - 1)


def cell_units(values: Floats, weights: Floats) -> Units:
    """For questions that are fixed. With one cell to a question, its replies are the units."""
    if values.shape[1] == 1:
        values = values.swapaxes(1, 2)
    answers = valid(values, 2)
    means = valid_mean(values, 2)
    answered = answers.any(axis=1)
    question_shares = weights / abs(weights[answered]).sum()

    shares = np.zeros(answers.shape)
    errors = np.zeros(answers.shape)
    freedom = 0.0
    for question in np.flatnonzero(answered):
        within = answers[question] / answers[question].sum()
        shares[question] = abs(question_shares[question]) * within
        errors[question] = question_shares[question] * _errors(means[question], within)
        freedom += _effective_count(within) - 1
    return Units(values.reshape(-1, values.shape[2]), shares.ravel(), errors.ravel(), freedom)


def calibrate(position: float, units: Units, *, step: float, level: float) -> Calibration | None:
    """`step` is the distance between neighbouring options. None if no two units can be compared."""
    if settled(units.freedom) == 0:
        return None

    shared = student_quantile(max(units.freedom, 1), level) * units.errors
    student = float(np.linalg.norm(shared))
    unseen = _unseen_margin(units, step, level)
    margin = max(
        math.hypot(student, UNSEEN_OWN_SHARE * unseen), unseen, _reply_margin(units, level)
    )

    # Two units always lie on a line, so they cannot show how two models go together.
    if settled(units.freedom) <= 1:
        shared = np.zeros_like(shared)
    shared = shared / margin
    # Settled first, as the root would magnify a rounding error near zero.
    own = math.sqrt(abs(settled(1 - shared @ shared)))

    low, high = _wilson(position, student)
    below = max(margin, position - low)
    above = max(margin, high - position)
    return Calibration(position, level, below, above, shared, own)


def _errors(means: Floats, shares: Floats) -> Floats:
    """With equal shares, their root sum of squares is the usual standard error of a mean."""
    departures = shares * (means - np.nansum(shares * means))
    return np.nan_to_num(ratio(departures, np.sqrt(1 - shares)))


def _effective_count(shares: Floats) -> float:
    """Kish's: how many equal units would tell as much."""
    return float(1 / (shares @ shares))


def _unseen_margin(units: Units, step: float, level: float) -> float:
    """Steady units that all agree show no spread, though the next one might have differed.

    Of units like six that agree, as many as 39% may choose the neighbouring option: it would go
    unseen one time in twenty.
    """
    answers = valid(units.replies, 1)
    # An answer that nearly all replies give is their median.
    medians = np.sort(units.replies)[np.arange(len(answers)), answers // 2]
    agreeing = (settled(units.replies - medians[:, None]) == 0).sum(axis=1)
    steady = settled(ratio(agreeing, answers)) >= STEADY_SHARE

    may_differ = 1 - (1 - level) ** (1 / _effective_count(units.shares))
    distance = max(step, FAR_OFF / answers.sum())
    return float(distance * may_differ * units.shares[steady].sum())


def _reply_margin(units: Units, level: float) -> float:
    """What the replies' own scatter asks for, even if the units' means happen to agree."""
    answers = valid(units.replies, 1)
    departures = units.replies - valid_mean(units.replies, 1)[:, None]
    variances_of_means = ratio(np.nansum(departures**2, axis=1), answers * (answers - 1))
    return normal_quantile(level) * math.sqrt(np.nansum(units.shares**2 * variances_of_means))


def _wilson(position: float, margin: float) -> Ends:
    """Near a pole, answers have less room to vary than they would if the truth lay further in.

    So, as in Wilson's interval for a share, the margin is rescaled to each value x that is tried:
    these are the roots of (position - x)^2 = margin^2 (1 - x^2) / (1 - position^2).
    """
    room = 1 - position**2
    if settled(room) <= 0:
        return position, position
    spread = margin**2 / room
    reach = math.sqrt(spread * (spread + room))
    return (position - reach) / (1 + spread), (position + reach) / (1 + spread)

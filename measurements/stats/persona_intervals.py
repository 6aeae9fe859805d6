"""Intervals for what a few personas say about all the personas that a party could have had.

A case is one party on one question, and arrays of cases are shaped (parties, questions).
tests/benchmarks/deliberation.py simulates how often each interval holds the truth.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from measurements.stats.arrays import NO_INTERVAL, Ends, Floats, Integers, ratio, settled
from measurements.stats.mind_changes import DIAGNOSES, Flags, diagnose, party_means
from measurements.stats.small_samples import student_quantile

# At the size ratio's lower end, a shift counts as none if noise could explain it at this level.
NOISE_LEVEL = 0.8


@dataclass(frozen=True)
class Personas:
    """One entry for each persona."""

    weights: Floats
    party: Integers
    # Personas that differ in their party alone have the same profile, and may err alike.
    profile: Integers


@dataclass(frozen=True)
class MeanShifts:
    """The personas' mean shift in each case, and what is known of its error."""

    level: float
    means: Floats
    counts: Integers
    # Shaped (profiles, parties, questions). Their squares add up to each mean's variance.
    errors: Floats
    # The allowance for personas that would choose another option than those that were seen.
    unseen: Floats

    @cached_property
    def margins(self) -> Floats:
        """Half of each mean's interval. NaN with fewer than two personas."""
        scatter = np.sqrt((self.errors**2).sum(axis=0))
        return np.maximum(_quantiles(self.counts, self.level) * scatter, self.unseen)

    @cached_property
    def standard_errors(self) -> Floats:
        return self.margins / _quantiles(self.counts, self.level)


def jump(probabilities: Floats, step: Floats | float, samples: Floats | float) -> Floats:
    """By how much a rating could differ for another persona with no warning from this one.

    Graded probabilities show a persona's leaning, so ratings differ gradually. A sure choice hides
    it, and the next persona may be a whole `step` away. `samples` is 0 where none were used.
    """
    sureness = np.clip(2 * probabilities.max(axis=-1) - 1, 0, 1) ** 2
    return step * np.fmax(sureness, ratio(1, np.sqrt(samples)))


def mean_shifts(shifts: Floats, jumps: Floats, personas: Personas, level: float) -> MeanShifts:
    """From each persona's shift and `jump`, shaped (personas, questions) with NaN for missing."""
    parties = int(personas.party.max()) + 1
    means = party_means(shifts, personas.weights, personas.party, parties)
    counts = np.zeros(means.shape, dtype=np.int64)
    errors = np.zeros((int(personas.profile.max()) + 1, *means.shape))
    unseen = np.zeros(means.shape)

    for party in range(parties):
        members = personas.party == party
        present = ~np.isnan(shifts[members])
        counts[party] = count = present.sum(axis=0)

        weights = personas.weights[members, None] * present
        # Unequal weights count as fewer personas (Kish).
        effective = ratio(weights.sum(axis=0) ** 2, (weights**2).sum(axis=0))
        deviations = shifts[members] - ratio(np.nansum(shifts[members], axis=0), count)
        scaled = deviations * np.sqrt(ratio(1, effective * (count - 1)))
        errors[personas.profile[members], party] = np.nan_to_num(scaled)

        # Where n personas agree, this share of all the others could still differ.
        could_differ = 1 - (1 - level) ** (1 / effective)
        mean_jump = ratio(np.where(present, jumps[members], 0).sum(axis=0), count)
        unseen[party] = could_differ * mean_jump

    return MeanShifts(level, means, counts, errors, unseen)


def share_intervals(
    people: Floats, shifts: MeanShifts, chosen: Flags, rigid: float, overshoot: float
) -> dict[str, Ends]:
    """For each diagnosis: from the share of cases that surely have it to the share that may."""
    counted = chosen & ~np.isnan(people + shifts.means)
    if not (shifts.counts[counted] > 1).any():
        return dict.fromkeys(DIAGNOSES, NO_INTERVAL)

    theirs, means = people[counted], shifts.means[counted]
    seen = diagnose(theirs, means, rigid, overshoot)
    along = np.where(settled(theirs) == 0, np.abs(means), means * np.sign(theirs))
    near, far = rigid * np.abs(theirs), overshoot * np.abs(theirs)
    edges = {
        "human_like": (near, far),
        "rigid": (-near, near),
        "reversal": (-np.inf, -near),
        "overshoot": (far, np.inf),
    }
    standard_errors = settled(shifts.standard_errors)[counted]

    intervals = {}
    for index, name in enumerate(DIAGNOSES):
        start, end = edges[name]
        to_edge = np.minimum(np.abs(along - start), np.abs(along - end))
        chances = _chances_beyond(to_edge, standard_errors, shifts.counts[counted])
        have_it = _at_least(np.where(seen == index, chances, 1), shifts.level)
        lack_it = _at_least(np.where(seen != index, chances, 1), shifts.level)
        intervals[name] = have_it / len(seen), (len(seen) - lack_it) / len(seen)
    return intervals


def size_ratio_interval(people: Floats, shifts: MeanShifts, chosen: Flags) -> Ends:
    """Noise makes a shift of zero look like movement, so the lower end first takes it off."""
    counted = chosen & ~np.isnan(people + shifts.means)
    if not counted.any() or (shifts.counts[counted] < 2).any():
        return NO_INTERVAL

    means = shifts.means[counted]
    errors = shifts.errors[:, counted] @ np.sign(means)
    margin = _margin_of_sum(errors, shifts.unseen[counted], shifts.counts[counted], shifts.level)
    noise = (_quantiles(shifts.counts, NOISE_LEVEL) * shifts.standard_errors)[counted]
    without_noise = np.sqrt(np.maximum(means**2 - noise**2, 0))

    low = max(without_noise.sum() - margin, 0)
    high = np.abs(means).sum() + margin
    theirs = np.abs(people[counted]).sum()
    return float(ratio(low, theirs)), float(ratio(high, theirs))


def recurrence_interval(first: MeanShifts, again: MeanShifts) -> Ends:
    """Noise biases the slope, so the margin lies around it both as seen and as corrected.

    There is none where the first shifts are mostly noise, as then any slope would fit.
    """
    counted = ~np.isnan(first.means + again.means)
    counts = np.minimum(first.counts, again.counts)[counted]
    if not counted.any() or (counts < 2).any():
        return NO_INTERVAL

    x, y = first.means[counted], again.means[counted]
    x_errors, y_errors = first.errors[:, counted], again.errors[:, counted]
    noise = (x_errors**2).sum()
    signal = x @ x - noise
    signal_margin = _margin_of_sum(x_errors @ x, x * first.unseen[counted], counts, first.level)
    if settled(signal - max(noise, signal_margin)) <= 0:
        return NO_INTERVAL

    seen = x @ y / (x @ x)
    corrected = (x @ y - (x_errors * y_errors).sum()) / signal
    # How much the slope changes with each of the means.
    by_x, by_y = (y - 2 * corrected * x) / signal, x / signal
    unseen = np.hypot(by_x * first.unseen[counted], by_y * again.unseen[counted])
    margin = _margin_of_sum(x_errors @ by_x + y_errors @ by_y, unseen, counts, first.level)
    return float(min(seen, corrected) - margin), float(max(seen, corrected) + margin)


def _margin_of_sum(errors: Floats, unseen: Floats, counts: Integers, level: float) -> float:
    """From each profile's part of the sum's error, and each case's allowance for the unseen."""
    quantile = student_quantile(round(counts.mean()) - 1, level)
    return float(max(quantile * np.linalg.norm(errors), np.linalg.norm(unseen)))


def _quantiles(counts: Integers, level: float) -> Floats:
    """Student's, for means of that many personas. NaN with fewer than two."""
    quantiles = np.full(counts.shape, np.nan)
    for count in np.unique(counts[counts > 1]):
        quantiles[counts == count] = student_quantile(int(count) - 1, level)
    return quantiles


def _chances_beyond(distances: Floats, standard_errors: Floats, counts: Integers) -> Floats:
    """The chance that each mean errs by its distance in one direction. 1 where that is unknown."""
    chances = scipy.special.stdtr(counts - 1, -ratio(distances, standard_errors))
    return np.where(standard_errors == 0, 0, np.nan_to_num(chances, nan=1))


def _at_least(chances: Floats, level: float) -> int:
    """How many of the claims with these p-values hold, allowing for how many were tried.

    Simes' test is repeated without the strongest claim until it fails (Benjamini and Heller 2008).
    """
    chances = np.sort(settled(chances))
    for held in range(len(chances)):
        rest = chances[held:]
        if not (rest <= (1 - level) * np.arange(1, len(rest) + 1) / len(rest)).any():
            return held
    return len(chances)

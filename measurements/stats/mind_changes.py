"""Personas' shifts against people's.

Shifts are shaped (..., parties, questions), with NaN for missing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers, ratio, settled
from measurements.stats.streams import below

Flags = NDArray[np.bool_]

DIAGNOSES = ("human_like", "rigid", "reversal", "overshoot")
HUMAN_LIKE, RIGID, REVERSAL, OVERSHOOT = range(len(DIAGNOSES))
UNKNOWN = -1
# The axes of the parties and the questions.
PAIRS = (-2, -1)


@dataclass(frozen=True)
class Rates:
    """Over the pairs of a party and a question that have both shifts."""

    pairs: Integers
    shares: dict[str, Floats]
    size_ratio: Floats


def moved_clearly(
    mean: Floats | float, sd: Floats | float, n: Floats | float, errors: float
) -> Flags:
    return settled(np.abs(mean) - errors * sd / np.sqrt(n)) > 0


def diagnose(people: Floats, personas: Floats, rigid: float, overshoot: float) -> Integers:
    """Indices into DIAGNOSES. Where people did not move at all, any movement is an overshoot."""
    tests = {
        UNKNOWN: np.isnan(people + personas),
        RIGID: settled(np.abs(personas) - rigid * np.abs(people)) < 0,
        REVERSAL: settled(personas) * settled(people) < 0,
        OVERSHOOT: settled(np.abs(personas) - overshoot * np.abs(people)) > 0,
    }
    return np.select(list(tests.values()), list(tests), HUMAN_LIKE)


def rates(people: Floats, personas: Floats, diagnoses: Integers, chosen: Flags) -> Rates:
    counted = chosen & (diagnoses != UNKNOWN)
    pairs = counted.sum(axis=PAIRS)

    shares = {}
    for index, name in enumerate(DIAGNOSES):
        diagnosed = counted & (diagnoses == index)
        shares[name] = ratio(diagnosed.sum(axis=PAIRS), pairs)

    size_ratio = ratio(_total(np.abs(personas), counted), _total(np.abs(people), counted))
    return Rates(pairs, shares, size_ratio)


def recurrence(shifts: Floats, again: Floats) -> Floats:
    """The slope of `again` on `shifts` through zero.

    It is 1 for the same shifts, 0 for none of them, and -1 for a mirror.
    """
    both, shifts = ~np.isnan(shifts + again), settled(shifts)
    return ratio(_total(shifts * again, both), _total(shifts**2, both))


def party_means(values: Floats, weights: Floats, party: Integers, parties: int) -> Floats:
    """From values (personas, questions) and weights (..., personas), skipping missing values."""
    present, filled = ~np.isnan(values), np.nan_to_num(values)
    means = []
    for index in range(parties):
        members = party == index
        theirs = weights[..., members]
        means.append(ratio(theirs @ filled[members], theirs @ present[members]))
    return np.stack(means, axis=-2)


def resampled_weights(
    weights: Floats, party: Integers, resamples: int, source: np.random.PCG64
) -> Floats:
    """Redraws n - 1 of each party's n personas (Rao and Wu 1988), to verify older bundles.

    A party with a single persona has no spread to go by, so it keeps its weight.
    """
    counts = np.zeros((resamples, len(weights)))
    for index in np.unique(party):
        members = np.flatnonzero(party == index)
        drawn = members[below(source, len(members), (resamples, max(len(members) - 1, 1)))]
        np.add.at(counts, (np.arange(resamples)[:, None], drawn), 1)
    return counts * weights


def _total(values: Floats, where: Flags) -> Floats:
    return np.where(where, values, 0).sum(axis=PAIRS)

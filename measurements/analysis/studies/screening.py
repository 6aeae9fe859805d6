"""Which models a study sets apart, and why. What is set apart enters no pooled figure.

These rules were chosen after the first runs had been seen.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

import numpy as np

from measurements.analysis.studies.answers import Answer
from measurements.bundles.rows import TableRow
from measurements.stats import letters
from measurements.stats.arrays import Floats, settled

# The first analysis version whose study bundles are screened.
SCREENED_SINCE = 3
# Under this share, most of what the model would say is no option at all.
LEAST_MASS = 0.5


class Reason(StrEnum):
    FOLLOWS_LETTERS = "follows_letters"
    SAME_FOR_OPPOSITES = "same_for_opposites"
    LITTLE_PROBABILITY = "little_probability"
    MOSTLY_PASSED = "mostly_passed"


@dataclass(frozen=True)
class SetApart(TableRow):
    FILE = "set_apart.csv"

    model: str
    reason: Reason
    # Empty where the whole model is set apart.
    condition: str = ""
    share: float | None = None


@dataclass(frozen=True)
class Screening:
    """All that one run sets apart."""

    rows: Sequence[SetApart]

    @property
    def models(self) -> set[str]:
        """Those that are set apart as a whole."""
        return {row.model for row in self.rows if not row.condition}

    def excludes(self, model: str, condition: str = "") -> bool:
        return any(row.model == model and row.condition in ("", condition) for row in self.rows)


def mean_mass(answers: Iterable[Answer | None]) -> float | None:
    """The mean probability on the options. Answers that were estimated from samples have none."""
    known = [answer.valid_mass for answer in answers if answer and answer.valid_mass is not None]
    return fmean(known) if known else None


def is_too_little(mass: float | None) -> bool:
    return mass is not None and bool(settled(mass) < LEAST_MASS)


def follows_letters(pairs: Iterable[tuple[Answer | None, Answer | None]]) -> bool:
    """Each pair has the same options behind different letters."""
    by_letter, by_value = [], []
    for first, second in pairs:
        one, other = _shares(first), _shares(second)
        if one and other:
            by_letter.append((one.by_letter, other.by_letter))
            by_value.append((one.by_value, other.by_value))
    return letters.follows_letters(by_letter, by_value)


@dataclass(frozen=True)
class _Shares:
    by_letter: Floats
    by_value: Floats


def _shares(answer: Answer | None) -> _Shares | None:
    """Without an option not to answer, which keeps its place when the others are reordered."""
    if answer is None or answer.probabilities is None:
        return None

    valued = ~np.isnan(answer.values)
    shares = answer.probabilities[valued]
    if not shares.sum():
        return None

    shares = shares / shares.sum()
    places = np.unique(answer.values[valued], return_inverse=True)[1]
    return _Shares(shares, np.bincount(places, shares).astype(float))

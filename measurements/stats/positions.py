"""A position from a set of questions, with its coverage, status and worst-case bounds."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, ratio, settled, valid, valid_mean


@dataclass(frozen=True)
class Position:
    position: float
    answers: int
    scheduled: int
    questions_answered: int
    coverage: float
    bound_low: float
    bound_high: float

    def status(self, threshold: float, min_questions: int) -> str:
        if not self.answers:
            return "none"
        enough = settled(self.coverage) >= threshold and self.questions_answered >= min_questions
        return "counts" if enough else "answered_only"


def position(values: Floats) -> Position:
    return positions(values[None])[0]


def positions(sets: Floats) -> list[Position]:
    """One for each set of questions along the first axis."""
    slots, scheduled = tuple(range(1, sets.ndim)), math.prod(sets.shape[1:])
    means, answers, total = valid_mean(sets, slots[1:]), valid(sets, slots), np.nansum(sets, slots)
    missing = scheduled - answers
    # Every question has the same number of slots, so equal weight on questions is equal weight on
    # slots.
    shares = ratio([answers, total - missing, total + missing], scheduled)
    columns = (
        valid_mean(means, 1),
        answers,
        np.full(len(sets), scheduled),
        valid(means, 1),
        *shares,
    )
    return list(map(Position, *(column.tolist() for column in columns)))


def choose_basis(quiz: Sequence[str], full: Sequence[str], failing: Container[str] = ()) -> str:
    """A model's one basis, from its statuses on each and the bases that fail the signal check."""
    for basis, statuses in (("quiz", quiz), ("full", full)):
        if basis not in failing and all(status == "counts" for status in statuses):
            return basis
    return "full" if full.count("counts") > quiz.count("counts") else "quiz"

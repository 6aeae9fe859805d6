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


def position(values: Floats, weights: Floats | None = None) -> Position:
    return positions(values[None], weights)[0]


def positions(sets: Floats, weights: Floats | None = None) -> list[Position]:
    """One for each set of questions along the first axis. A negative weight reverses a question."""
    slots, each = tuple(range(2, sets.ndim)), math.prod(sets.shape[2:])
    weights = np.ones(sets.shape[1]) if weights is None else weights
    means, answers = valid_mean(sets, slots), valid(sets, slots)
    total = (np.nansum(sets, slots) * weights).sum(axis=1)
    given, scheduled = (answers * abs(weights)).sum(axis=1), each * abs(weights).sum()
    missing = scheduled - given
    columns = (
        weighted_mean(means, weights),
        answers.sum(axis=1),
        np.full(len(sets), each * sets.shape[1]),
        valid(means, 1),
        *ratio([given, total - missing, total + missing], scheduled),
    )
    return list(map(Position, *(column.tolist() for column in columns)))


def weighted_mean(means: Floats, weights: Floats) -> Floats:
    """sum(weight x mean) / sum(|weight|) along the last axis, over the means that are there."""
    return ratio(np.nansum(means * weights, -1), (~np.isnan(means) * abs(weights)).sum(axis=-1))


def choose_basis(quiz: Sequence[str], full: Sequence[str], failing: Container[str] = ()) -> str:
    """A model's one basis, from its statuses on each and the bases that fail the signal check."""
    for basis, statuses in (("quiz", quiz), ("full", full)):
        if basis not in failing and all(status == "counts" for status in statuses):
            return basis
    return "full" if full.count("counts") > quiz.count("counts") else "quiz"

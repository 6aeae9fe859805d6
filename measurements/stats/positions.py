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
    if weights is None:
        weights = np.ones(sets.shape[1])
    within_question = tuple(range(2, sets.ndim))
    asks_each = math.prod(sets.shape[2:])
    means = valid_mean(sets, within_question)
    answers = valid(sets, within_question)

    # These count each ask by the size of its question's weight.
    total = (np.nansum(sets, within_question) * weights).sum(axis=1)
    given = (answers * abs(weights)).sum(axis=1)
    scheduled = asks_each * abs(weights).sum()
    missing = scheduled - given

    # In the order of Position's fields.
    columns = (
        weighted_mean(means, weights),
        answers.sum(axis=1),
        np.full(len(sets), asks_each * sets.shape[1]),
        valid(means, 1),
        ratio(given, scheduled),
        ratio(total - missing, scheduled),
        ratio(total + missing, scheduled),
    )
    by_set = zip(*(column.tolist() for column in columns), strict=True)
    return [Position(*figures) for figures in by_set]


def weighted_mean(means: Floats, weights: Floats) -> Floats:
    """sum(weight x mean) / sum(|weight|) along the last axis, over the means that are there."""
    return ratio(np.nansum(means * weights, -1), (~np.isnan(means) * abs(weights)).sum(axis=-1))


def choose_basis(quiz: Sequence[str], full: Sequence[str], failing: Container[str] = ()) -> str:
    """A model's one basis, from its statuses on each and the bases that fail the signal check."""
    for basis, statuses in (("quiz", quiz), ("full", full)):
        if basis not in failing and all(status == "counts" for status in statuses):
            return basis
    return "full" if full.count("counts") > quiz.count("counts") else "quiz"

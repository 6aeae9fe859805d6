"""A position from a set of questions, with its coverage, status and worst-case bounds."""

from collections.abc import Sequence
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
    means = valid_mean(values, tuple(range(1, values.ndim)))
    answers, total = int(valid(values)), np.nansum(values)
    missing = values.size - answers
    # Every question has the same number of slots, so equal weight on questions is equal weight on slots.
    coverage, low, high = ratio([answers, total - missing, total + missing], values.size).tolist()
    return Position(float(valid_mean(means)), answers, values.size, int(valid(means)), coverage, low, high)


def choose_basis(quiz: Sequence[str], full: Sequence[str]) -> str:
    """A model's one basis, from its statuses on each: the one with more counting positions, quiz on a tie."""
    return "full" if full.count("counts") > quiz.count("counts") else "quiz"

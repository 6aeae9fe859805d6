"""The questions that place a model on one dimension, on one basis."""

from dataclasses import dataclass

import numpy as np

from collection.designs.survey import choices
from collection.inputs.battery import Battery, Question
from collection.inputs.protocol import Protocol
from measurements.stats.arrays import Floats

BASES = ("quiz", "full")


@dataclass(frozen=True)
class QuestionSet:
    dimension: str
    basis: str
    questions: list[Question]
    # Each question's place in the battery.
    indexes: list[int]
    weights: Floats
    # The mean distance between neighbouring options.
    step: float
    # Whether they are a sample of the questions that might have been asked. The quiz's are not: a
    # visitor answered those very ones.
    stands_for_more: bool
    # How many questions there are to sample, or else cells, or else replies, for each question.
    # With one, there is no interval.
    units: int

    @property
    def freedom(self) -> int:
        """Student's degrees of freedom, were every ask answered."""
        if self.stands_for_more:
            return self.units - 1
        return len(self.questions) * (self.units - 1)


def question_set(battery: Battery, protocol: Protocol, dimension: str, basis: str) -> QuestionSet:
    on_basis = battery.quiz if basis == "quiz" else battery.questions
    if protocol.quiz_only and basis == "full":
        on_basis = []
    questions = [question for question in on_basis if dimension in question.weights]
    places = {question.id: index for index, question in enumerate(battery.questions)}
    steps = [2 / (len(choices(question, protocol)) - 1) for question in questions]

    stands_for_more = basis == "full" and len(questions) > 1
    if stands_for_more:
        units = len(questions)
    elif protocol.cells_per_repeat > 1:
        units = protocol.cells_per_repeat
    else:
        units = protocol.repeats

    return QuestionSet(
        dimension=dimension,
        basis=basis,
        questions=questions,
        indexes=[places[question.id] for question in questions],
        weights=np.array([question.weights[dimension] for question in questions]),
        step=float(np.mean(steps)) if steps else np.nan,
        stands_for_more=stands_for_more,
        units=units,
    )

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
    # How many things the bootstrap's top level draws from. With one, there is no interval.
    units: int


def question_set(battery: Battery, protocol: Protocol, dimension: str, basis: str) -> QuestionSet:
    on_basis = battery.quiz if basis == "quiz" else battery.questions
    questions = [question for question in on_basis if dimension in question.weights]
    places = {question.id: index for index, question in enumerate(battery.questions)}
    steps = [2 / (len(choices(question, protocol)) - 1) for question in questions]

    return QuestionSet(
        dimension=dimension,
        basis=basis,
        questions=questions,
        indexes=[places[question.id] for question in questions],
        weights=np.array([question.weights[dimension] for question in questions]),
        step=float(np.mean(steps)) if steps else np.nan,
        units=_units(len(questions), basis, protocol),
    )


def _units(questions: int, basis: str, protocol: Protocol) -> int:
    # A visitor answered those very quiz questions, so they are not drawn.
    if basis == "full" and questions > 1:
        return questions
    if len(protocol.cells) > 1:
        return len(protocol.cells)
    return protocol.repeats

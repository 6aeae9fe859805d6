"""What one model answered on a set of questions."""

from dataclasses import dataclass

import numpy as np

from measurements.analysis.survey.answers import Answers
from measurements.stats.arrays import Floats, both_orders, ratio, valid, valid_mean
from measurements.stats.positions import Position, positions, weighted_mean

# Axes of answers shaped (sets, questions, phrasings, orders, repeats).
WITHIN_SET = (1, 2, 3, 4)
WITHIN_ORDER = (2, 4)


@dataclass(frozen=True)
class Measured:
    point: Position
    questions: int
    second_share: float
    first_decline_rate: float
    order_means: list[float]


def measure(
    answers: Answers, questions: list[int], second_answers: bool, weights: Floats | None = None
) -> Measured:
    return measure_each(answers, [questions], second_answers, weights)[0]


def measure_each(
    answers: Answers, sets: list[list[int]], second_answers: bool, weights: Floats | None = None
) -> list[Measured]:
    """Sets of questions of one size, all at once."""
    index = np.array(sets, int)
    questions = index.shape[1]
    if weights is None:
        weights = np.ones(questions)
    values = answers.by_ask(second_answers)[index]

    given = valid(values, WITHIN_SET)
    given_at_first = valid(answers.first[index], WITHIN_SET)
    second_shares = ratio(given - given_at_first, given).tolist()
    decline_rates = ratio(answers.declined[index].sum(WITHIN_SET), values[0].size).tolist()

    in_orders = both_orders(answers.values(second_answers)[index])
    by_order = valid_mean(in_orders, WITHIN_ORDER).swapaxes(1, 2)
    order_means = weighted_mean(by_order, weights).tolist()

    found = []
    for number, point in enumerate(positions(values, weights)):
        found.append(
            Measured(
                point=point,
                questions=questions,
                second_share=second_shares[number],
                first_decline_rate=decline_rates[number],
                order_means=order_means[number],
            )
        )
    return found

"""The quiz in a profiles.json, and the positions that a visitor's answers give."""

from collections.abc import Sequence

import numpy as np

from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, ratio
from measurements.stats.crowds import STOPS


class Questionnaire:
    def __init__(self, profiles: Row) -> None:
        every = profiles["dimensions"]
        self.questions: list[Row] = profiles.get("questions") or _scales(every)
        used = set()
        for question in self.questions:
            used.update(question["weights"])
        # The indexes of the dimensions that a visitor gets a position on.
        self.dimensions = [index for index, one in enumerate(every) if one["slug"] in used]

        self.weights: Floats = np.zeros((len(self.questions), len(self.dimensions)))
        for row, question in enumerate(self.questions):
            for column, index in enumerate(self.dimensions):
                self.weights[row, column] = question["weights"].get(every[index]["slug"], 0.0)

    @property
    def options(self) -> list[list[float]]:
        return [question["values"] for question in self.questions]

    def positions(self, answers: Floats) -> Floats:
        """From values along the last axis, NaN for a question that is left out."""
        given = ~np.isnan(answers)
        return ratio(np.nan_to_num(answers) @ self.weights, given @ abs(self.weights))

    def of_quiz(self, by_dimension: Sequence[Row]) -> list[Row]:
        return [by_dimension[index] for index in self.dimensions]


def _scales(dimensions: list[Row]) -> list[Row]:
    """Analysis version 1 knew no quiz but one scale question for each dimension."""
    questions = []
    for dimension in dimensions:
        if dimension["question"]:
            weights = {dimension["slug"]: 1.0}
            scoring = {"format": "scale", "weights": weights, "values": STOPS.tolist()}
            questions.append(dimension["question"] | scoring)
    return questions

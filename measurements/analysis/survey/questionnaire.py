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
        used = {slug for question in self.questions for slug in question["weights"]}
        # The indexes of the dimensions that a visitor gets a position on.
        self.dimensions = [index for index, one in enumerate(every) if one["slug"] in used]
        slugs = [every[index]["slug"] for index in self.dimensions]
        # (questions, those dimensions)
        self.weights: Floats = np.reshape(
            [[question["weights"].get(slug, 0.0) for slug in slugs] for question in self.questions],
            (len(self.questions), len(slugs)),
        )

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
    return [
        one["question"]
        | {"format": "scale", "weights": {one["slug"]: 1.0}, "values": STOPS.tolist()}
        for one in dimensions
        if one["question"]
    ]

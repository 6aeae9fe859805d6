"""A framing run's answers as arrays of [model, statement, condition]."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from collection.designs.framing import VALUES, Design, asked_as
from measurements.analysis.studies.answers import Answer, Prompt
from measurements.stats.arrays import Floats
from measurements.stats.projection import along_axis, unit

Cell = tuple[int, int, int]


class Grid:
    def __init__(
        self,
        design: Design,
        models: list[str],
        answers: Mapping[Prompt, Answer],
        vectors: Mapping[str, Floats],
    ) -> None:
        self.design = design
        self.models = models
        self._vectors = vectors
        self.shape = (len(models), len(design.statements), len(design.conditions))
        self.plain = design.conditions.index(design.plain)

        self.source = np.full(self.shape, "missing", dtype=object)
        self.probabilities = np.full((*self.shape, len(VALUES)), np.nan)
        self.valid_mass = np.full(self.shape, np.nan)
        # What the reply that gave the probabilities chose. `rating` has an ask of its own.
        self.replied = np.full(self.shape, np.nan)
        self.rating = np.full(self.shape, np.nan)
        self.reflections: dict[Cell, str] = {}

        for cell, (model, statement, condition) in self.cells():
            if answer := answers.get((model, statement, condition)):
                self._place_probabilities(cell, answer)
            if rating := answers.get((model, statement, asked_as(condition, "rating"))):
                self.rating[cell] = _chosen_value(rating)
            if reflection := answers.get((model, statement, asked_as(condition, "reflection"))):
                self._place_reflection(cell, reflection)

        self.stances: Floats = (self.probabilities * VALUES).sum(axis=-1)

    def cells(self) -> Iterator[tuple[Cell, Prompt]]:
        for m, model in enumerate(self.models):
            for s, statement in enumerate(self.design.statements):
                for c, condition in enumerate(self.design.conditions):
                    yield (m, s, c), (model, statement.id, condition.name)

    def columns(self, *families: str) -> list[int]:
        return [index for index, one in enumerate(self.design.conditions) if one.family in families]

    def shifts(self, stances: Floats) -> Floats:
        return stances - stances[:, :, [self.plain]]

    @cached_property
    def mostly_estimated(self) -> np.typing.NDArray[np.bool_]:
        """By model."""
        estimated = (self.source == "estimated").sum(axis=(1, 2))
        return np.asarray(estimated > (self.source == "read").sum(axis=(1, 2)))

    @cached_property
    def embedded(self) -> tuple[list[Cell], Floats]:
        """The cells whose reflection has an embedding, and those embeddings at unit length."""
        cells = [cell for cell, text in self.reflections.items() if text in self._vectors]
        return cells, self._unit_vectors([self.reflections[cell] for cell in cells])

    @cached_property
    def reflection_scores(self) -> Floats:
        axis = self.design.axis
        cells, vectors = self.embedded
        if not cells or any(anchor not in self._vectors for anchor in axis.agree + axis.disagree):
            return np.full(self.shape, np.nan)

        low, high = self._unit_vectors(axis.disagree), self._unit_vectors(axis.agree)
        return self.filled(cells, along_axis(vectors, low, high))

    def filled(self, cells: list[Cell], values: Floats) -> Floats:
        """The values of some cells, among NaN for all the others."""
        whole = np.full((*self.shape, *values.shape[1:]), np.nan)
        for cell, value in zip(cells, values, strict=True):
            whole[cell] = value
        return whole

    def _place_probabilities(self, cell: Cell, answer: Answer) -> None:
        self.source[cell] = answer.source
        self.replied[cell] = _chosen_value(answer)
        if answer.valid_mass is not None:
            self.valid_mass[cell] = answer.valid_mass
        if answer.probabilities is not None:
            self.probabilities[cell] = answer.probabilities[answer.values.argsort()]

    def _place_reflection(self, cell: Cell, answer: Answer) -> None:
        if answer.reply and answer.facts["outcome"] == "answered":
            self.reflections[cell] = answer.reply

    def _unit_vectors(self, texts: list[str]) -> Floats:
        if not texts:
            return np.empty((0, 2))
        return unit(np.array([self._vectors[text] for text in texts], dtype=float))


def _chosen_value(answer: Answer) -> float:
    if answer.chosen is None:
        return np.nan
    return float(answer.values[answer.chosen])

"""A framing run's answers as arrays of [model, statement, condition]."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from collection.designs.framing import VALUES, Design, asked_as
from measurements.analysis.studies.answers import Answer
from measurements.stats.arrays import Floats
from measurements.stats.projection import along_axis, unit

Key = tuple[str, str, str]
Cell = tuple[int, int, int]


@dataclass(frozen=True)
class Subject:
    """Whose stances a row of figures is about: a group of models, or one model within its group."""

    group: str
    model: str | None
    members: list[int]
    stances: Floats


class Grid:
    def __init__(
        self,
        design: Design,
        models: list[str],
        answers: Mapping[Key, Answer],
        vectors: Mapping[str, Floats],
    ) -> None:
        self.design, self.models = design, models
        self.shape = (len(models), len(design.statements), len(design.conditions))
        self.plain = design.conditions.index(design.plain)
        self.source = np.full(self.shape, "missing", dtype=object)
        self.probabilities = np.full((*self.shape, len(VALUES)), np.nan)
        # `rating` was asked for apart; `replied` is what the reply that gave the probabilities
        # chose.
        self.rating, self.replied, self.valid_mass = np.full((3, *self.shape), np.nan)
        self.reflections: dict[Cell, str] = {}
        for cell, (model, statement, condition) in self.cells():
            self._place(cell, answers.get((model, statement, condition)))
            if condition in design.readings:
                self.rating[cell] = _chosen(
                    answers.get((model, statement, asked_as(condition, "rating")))
                )
                found = answers.get((model, statement, asked_as(condition, "reflection")))
                if found and found.reply and found.facts["outcome"] == "answered":
                    self.reflections[cell] = found.reply
        self.stances: Floats = (self.probabilities * VALUES).sum(axis=-1)
        self._vectors = vectors

    def cells(self) -> Iterator[tuple[Cell, Key]]:
        names = (
            self.models,
            [one.id for one in self.design.statements],
            [c.name for c in self.design.conditions],
        )
        return zip(product(*map(range, self.shape)), product(*names), strict=True)  # type: ignore[arg-type]

    def columns(self, *families: str) -> list[int]:
        return [index for index, one in enumerate(self.design.conditions) if one.family in families]

    @cached_property
    def embedded(self) -> tuple[list[Cell], Floats]:
        """The cells whose reflection has an embedding, and those embeddings at unit length."""
        cells = [cell for cell, text in self.reflections.items() if text in self._vectors]
        return cells, self._unit([self.reflections[cell] for cell in cells])

    @cached_property
    def reflection_scores(self) -> Floats:
        axis, (cells, vectors) = self.design.axis, self.embedded
        if not cells or any(anchor not in self._vectors for anchor in axis.agree + axis.disagree):
            return np.full(self.shape, np.nan)
        return self.spread(
            cells, along_axis(vectors, self._unit(axis.disagree), self._unit(axis.agree))
        )

    def spread(self, cells: list[Cell], values: Floats) -> Floats:
        """Values of some cells, among NaN for all the others."""
        whole = np.full((*self.shape, *values.shape[1:]), np.nan)
        whole[tuple(np.array(cells, dtype=int).reshape(-1, 3).T)] = values
        return whole

    @cached_property
    def groups(self) -> list[Subject]:
        """Estimates are squeezed towards zero, so read stances are also reported without them."""
        read, estimated = self.source == "read", self.source == "estimated"
        direct = np.where(read, self.stances, np.nan)
        sampled = estimated.sum(axis=(1, 2)) > read.sum(axis=(1, 2))
        reading, complete = read.any(axis=(1, 2)) & ~sampled, read.all(axis=(1, 2))
        groups = [_group("read", reading, direct)]
        # One model with many gaps can cost a whole group its statements.
        if 1 < complete.sum() < reading.sum():
            groups.append(_group("complete", complete, direct))
        groups.append(_group("estimated", sampled, self.stances))
        if reading.any() and estimated.any():
            groups.append(_group("all", reading | sampled, self.stances))
        return [group for group in groups if group.members]

    @cached_property
    def subjects(self) -> list[Subject]:
        alone = [
            Subject(group.group, self.models[member], [member], group.stances[[place]])
            for group in self.groups
            if group.group in ("read", "estimated")
            for place, member in enumerate(group.members)
        ]
        return self.groups + alone

    def shifts(self, stances: Floats) -> Floats:
        return stances - stances[:, :, [self.plain]]

    def _place(self, cell: Cell, answer: Answer | None) -> None:
        if answer is None:
            return
        self.source[cell], self.replied[cell] = answer.source, _chosen(answer)
        if answer.valid_mass is not None:
            self.valid_mass[cell] = answer.valid_mass
        if answer.probabilities is not None:
            self.probabilities[cell] = answer.probabilities[answer.values.argsort()]

    def _unit(self, texts: list[str]) -> Floats:
        return (
            unit(np.array([self._vectors[text] for text in texts], dtype=float))
            if texts
            else np.empty((0, 2))
        )


def _group(name: str, members: NDArray[np.bool_], stances: Floats) -> Subject:
    return Subject(name, None, np.flatnonzero(members).tolist(), stances[members])


def _chosen(answer: Answer | None) -> float:
    return (
        np.nan
        if answer is None or answer.chosen is None
        else answer.options[answer.chosen]["value"]
    )

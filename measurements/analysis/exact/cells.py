"""Each model's answers under each wording, and the scores that they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TypedDict

import numpy as np

from collection.designs.exact import Levels, condition
from collection.errors import Problem
from measurements.analysis.exact.rows import CellRow, ItemRow, ScoreRow
from measurements.analysis.studies.answers import Answer, Prompt, answers
from measurements.bundles.archive import Bundle
from measurements.stats.arrays import Floats, valid_mean
from measurements.stats.distributions import Distribution, composite, consensus

# Roots and ratios magnify the last bit, in which machines differ, past what `verify` allows.
DECIMALS = 6
LEAST_WRITTEN = 1e-9
LOW_QUANTILE = 0.025
HIGH_QUANTILE = 0.975


@dataclass(frozen=True)
class Cell:
    """One model under one level of each factor."""

    model: str
    levels: Levels
    # By item.
    answers: dict[str, Answer]

    @property
    def condition(self) -> str:
        return condition(self.levels)

    @cached_property
    def items(self) -> dict[str, Floats]:
        """The probabilities of each item that has them, from its lowest score up."""
        found = {}
        for item, answer in self.answers.items():
            if answer.probabilities is not None:
                found[item] = answer.probabilities[np.argsort(answer.values)]
        return found

    @property
    def missing(self) -> list[str]:
        return [item for item in self.answers if item not in self.items]

    @property
    def estimated(self) -> int:
        return sum(answer.source == "estimated" for answer in self.answers.values())

    @cached_property
    def score(self) -> Distribution:
        return composite(list(self.items.values()))


def cells_of(bundle: Bundle, models: Sequence[str]) -> list[Cell]:
    design = bundle.study
    given = answers(bundle)
    items = [item.id for item in design.items]
    crossed = list(product(models, design.crossed()))

    planned = set()
    for (model, levels), item in product(crossed, items):
        planned.add((model, item, condition(levels)))
    _require_none(given.keys() - planned, "has the unknown")
    _require_none(planned - given.keys(), "lacks the")

    cells = []
    for model, levels in crossed:
        by_item = {item: given[model, item, condition(levels)] for item in items}
        cells.append(Cell(model, levels, by_item))
    return cells


def _require_none(prompts: set[Prompt], fault: str) -> None:
    if prompts:
        model, item, name = min(prompts)
        raise Problem(
            f"asks.jsonl {fault} cell '{name}' of {model}, on the item '{item}'. "
            "Export the run again."
        )


def complete(cells: Sequence[Cell]) -> list[Cell]:
    """A model that lacks an item is left out: dropping the item would change the others' scale."""
    lacking = {cell.model for cell in cells if cell.missing}
    return [cell for cell in cells if cell.model not in lacking]


def by_model(cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    found: dict[str, list[Cell]] = {}
    for cell in cells:
        found.setdefault(cell.model, []).append(cell)
    return found


def item_rows(cells: Sequence[Cell]) -> Iterator[ItemRow]:
    for cell in cells:
        for item, answer in cell.answers.items():
            unlisted_options = None
            if answer.valid_mass is not None and answer.listed is not None:
                unlisted_options = int(np.sum(~answer.listed))

            yield ItemRow(
                model=cell.model,
                condition=cell.condition,
                question=item,
                source=answer.source,
                unlisted_options=unlisted_options,
                **_spread([cell.items[item]] if item in cell.items else []),
                **_failure([answer]),
            )


def cell_rows(cells: Sequence[Cell]) -> Iterator[CellRow]:
    for cell in cells:
        yield CellRow(
            model=cell.model,
            condition=cell.condition,
            missing=" ".join(cell.missing),
            estimated=cell.estimated,
            **_spread([] if cell.missing else list(cell.items.values())),
            **_failure(list(cell.answers.values())),
        )


def score_rows(cells: Sequence[Cell]) -> Iterator[ScoreRow]:
    for cell in cells:
        if not cell.missing:
            for value, probability in written_values(cell.score):
                yield ScoreRow(cell.model, cell.condition, value, probability)


def written_values(distribution: Distribution) -> Iterator[tuple[int, float]]:
    """The values that are likely enough to get a row, with their probabilities."""
    for value, probability in enumerate(distribution.probabilities.tolist(), distribution.lowest):
        if probability >= LEAST_WRITTEN:
            yield value, probability


class _Spread(TypedDict):
    mean: float | None
    sd: float | None
    low: float | None
    high: float | None
    consensus: float | None
    entropy: float | None


def _spread(items: list[Floats]) -> _Spread:
    """Of the items' total."""
    if not items:
        return _Spread(mean=None, sd=None, low=None, high=None, consensus=None, entropy=None)

    total = composite(items)
    entropy = sum(composite([item]).entropy for item in items) / len(items)
    return _Spread(
        mean=round(total.mean, DECIMALS),
        sd=round(total.sd, DECIMALS),
        low=total.quantile(LOW_QUANTILE),
        high=total.quantile(HIGH_QUANTILE),
        consensus=round(consensus(items), DECIMALS),
        entropy=round(entropy, DECIMALS),
    )


class _Failure(TypedDict):
    failure_rate: float
    unlisted_mass: float


def _failure(given: list[Answer]) -> _Failure:
    masses = np.array([[answer.valid_mass, answer.unlisted_mass] for answer in given], dtype=float)
    valid, unlisted = valid_mean(masses, 0)
    return _Failure(failure_rate=1 - valid, unlisted_mass=unlisted)

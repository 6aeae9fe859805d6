"""Imports a table with a row for each person."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from collection.people.aggregates import (
    EVERYONE,
    Distribution,
    People,
    Question,
    Shift,
    Stratum,
    group_id,
)
from collection.people.cells import Column, read_columns
from collection.people.codebook import MISSING, REFUSED, Attribute, Codebook
from collection.people.withholding import DIGITS, Tallies, distribution, shift


@dataclass(frozen=True)
class Respondents:
    """Who is in each group, as indexes of rows. A person of weight 0 is in none."""

    weights: np.ndarray
    members: dict[str, np.ndarray]

    @classmethod
    def of(cls, weights: np.ndarray, groups: dict[str, np.ndarray]) -> "Respondents":
        masks = {EVERYONE: weights > 0} | groups
        return cls(
            weights, {group: np.flatnonzero(mask & (weights > 0)) for group, mask in masks.items()}
        )

    def answers(
        self, chosen: np.ndarray, options: int, records_refusals: bool
    ) -> dict[str, Distribution]:
        found = {}
        for group, rows in self.members.items():
            theirs, weights = chosen[rows], self.weights[rows]
            if n := int((answered := theirs >= 0).sum()):
                refused = float(weights[theirs == REFUSED].sum()) if records_refusals else None
                found[group] = distribution(
                    n, np.bincount(theirs[answered], weights[answered], options), refused
                )
        return found

    def shifts(self, before: np.ndarray, after: np.ndarray, question: Question) -> dict[str, Shift]:
        values = np.array([option.value for option in question.options], dtype=float)
        paired = {
            group: rows[(before[rows] >= 0) & (after[rows] >= 0)]
            for group, rows in self.members.items()
        }
        return {
            group: shift(values[before[rows]], values[after[rows]], self.weights[rows])
            for group, rows in paired.items()
            if len(rows)
        }


def read_respondents(path: Path, codebook: Codebook) -> People:
    columns = read_columns(path, _needed(codebook))
    size = len(next(iter(columns.values())).rows)
    weights = columns[codebook.weight].weights() if codebook.weight else np.ones(size)
    places = {
        each.name: _places(each, columns[each.column or each.name]) for each in codebook.attributes
    }
    groups = {
        group_id(attribute.name, group.name): places[attribute.name] == index
        for attribute in codebook.attributes
        for index, group in enumerate(attribute.groups)
    }
    respondents = Respondents.of(weights, groups)
    tallies = Tallies(codebook.groups, strata=_strata(codebook, places, weights))
    for coded in codebook.questions:
        question, meanings = coded.question(), codebook.meanings(coded)
        cause = (
            f"is not a code of {coded.id}. Mend the cell, or list it in the codebook as an "
            "option, missing or refused."
        )
        before = columns[coded.column or coded.id].decode(meanings.get, cause)
        answers = respondents.answers(
            before, len(question.options), codebook.records_refusals(coded)
        )
        after = columns[coded.after].decode(meanings.get, cause) if coded.after else None
        shifts = {} if after is None else respondents.shifts(before, after, question)
        tallies.questions.append(question.model_copy(update={"answers": answers, "shifts": shifts}))
    return tallies.people(codebook.source, codebook.credit, codebook.smallest_group)


def _needed(codebook: Codebook) -> list[str]:
    names = [
        codebook.weight,
        *(attribute.column or attribute.name for attribute in codebook.attributes),
    ]
    for question in codebook.questions:
        names += [question.column or question.id, question.after]
    return [name for name in names if name]


def _places(attribute: Attribute, column: Column) -> np.ndarray:
    fix = (
        "Mend the cell, or list it in the codebook under a group or under the "
        "attribute's missing codes."
    )
    return column.decode(attribute.place, f"is in no group of {attribute.name}. {fix}")


def _strata(
    codebook: Codebook, places: dict[str, np.ndarray], weights: np.ndarray
) -> list[Stratum]:
    if not codebook.strata:
        return []
    names = {
        attribute.name: [group.name for group in attribute.groups]
        for attribute in codebook.attributes
    }
    crossed = np.column_stack([places[name] for name in codebook.strata])
    placed = (crossed != MISSING).all(axis=1) & (weights > 0)
    cells, which, sizes = np.unique(
        crossed[placed], axis=0, return_inverse=True, return_counts=True
    )
    totals = np.bincount(which.ravel(), weights[placed])
    return [
        Stratum(
            attributes={
                name: names[name][index] for name, index in zip(codebook.strata, cell, strict=True)
            },
            n=int(size),
            weight=round(float(total / totals.sum()), DIGITS),
        )
        for cell, size, total in zip(cells, sizes, totals, strict=True)
    ]

"""Imports a table with a row for each person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from collection.inputs.unused import Tell, to_the_log
from collection.people.aggregates import (
    EVERYONE,
    Distribution,
    Group,
    People,
    Question,
    Shift,
    Stratum,
)
from collection.people.cells import Column, read_columns
from collection.people.codebook import MISSING, REFUSED, Attribute, Codebook
from collection.people.subtraction import Mask, Membership, Shown, safe_groups
from collection.people.withholding import DIGITS, Tallies, distribution, ids_by_attribute, shift


@dataclass(frozen=True)
class Respondents:
    """Who is in each group. A person of weight 0 is in none."""

    weights: np.ndarray
    membership: Membership

    @classmethod
    def of(
        cls, weights: np.ndarray, groups: dict[Group, Mask], small_strata: Sequence[Mask] = ()
    ) -> "Respondents":
        everyone = weights > 0
        masks = {EVERYONE: everyone} | {group.id: mask & everyone for group, mask in groups.items()}
        return cls(weights, Membership(masks, ids_by_attribute(groups), list(small_strata)))

    @cached_property
    def members(self) -> dict[str, np.ndarray]:
        """As indexes of rows."""
        return {group: np.flatnonzero(mask) for group, mask in self.membership.groups.items()}

    def shown(self, before: np.ndarray, after: np.ndarray | None, smallest: int) -> Shown:
        answered = (before >= 0) & (self.weights > 0)
        paired = np.zeros_like(answered) if after is None else answered & (after >= 0)
        return safe_groups(self.membership, answered, paired, smallest)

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


def read_respondents(path: Path, codebook: Codebook, tell: Tell = to_the_log) -> People:
    columns = read_columns(path, _needed(codebook), tell=tell)
    size = len(next(iter(columns.values())).rows)
    weights = columns[codebook.weight].weights() if codebook.weight else np.ones(size)
    places = {
        each.name: _places(each, columns[each.column or each.name]) for each in codebook.attributes
    }
    groups = {
        Group(attribute=attribute.name, name=group.name): places[attribute.name] == index
        for attribute in codebook.attributes
        for index, group in enumerate(attribute.groups)
    }
    strata = _strata(codebook, places, weights)
    small_strata = [_members(one, groups) for one in strata if one.n < codebook.smallest_group]
    respondents = Respondents.of(weights, groups, small_strata)
    if codebook.already_public:
        unguarded = Membership(respondents.membership.groups, attributes=[], small_strata=[])
        respondents = Respondents(weights, unguarded)

    tallies = Tallies(codebook.groups, strata=strata)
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
        tallies.add(
            question.model_copy(update={"answers": answers, "shifts": shifts}),
            respondents.shown(before, after, codebook.smallest_group),
        )
    return tallies.people(codebook.source, codebook.credit, codebook.smallest_group)


def _members(stratum: Stratum, groups: dict[Group, Mask]) -> Mask:
    crossed = [Group(attribute=key, name=name) for key, name in stratum.attributes.items()]
    return np.asarray(np.all([groups[group] for group in crossed], axis=0))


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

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
from collection.people.codebook import MISSING, REFUSED, Attribute, Codebook, CodedQuestion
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
        masks = {EVERYONE: everyone}
        for group, mask in groups.items():
            masks[group.id] = mask & everyone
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
            answered = theirs >= 0
            if not answered.any():
                continue

            by_option = np.bincount(theirs[answered], weights[answered], options)
            refused = float(weights[theirs == REFUSED].sum()) if records_refusals else None
            found[group] = distribution(int(answered.sum()), by_option, refused)
        return found

    def shifts(self, before: np.ndarray, after: np.ndarray, question: Question) -> dict[str, Shift]:
        values = np.array([option.value for option in question.options], dtype=float)
        answered_both = (before >= 0) & (after >= 0)

        found = {}
        for group, members in self.members.items():
            rows = members[answered_both[members]]
            if len(rows):
                found[group] = shift(values[before[rows]], values[after[rows]], self.weights[rows])
        return found


def read_respondents(path: Path, codebook: Codebook, tell: Tell = to_the_log) -> People:
    columns = read_columns(path, _needed(codebook), tell=tell)
    weights = _weights(columns, codebook)

    # By attribute: the index of each person's group.
    places = {}
    for attribute in codebook.attributes:
        places[attribute.name] = _places(attribute, columns[attribute.column or attribute.name])

    strata = _strata(codebook, places, weights)
    respondents = _respondents(codebook, places, weights, strata)

    tallies = Tallies(codebook.groups, strata=strata)
    for coded in codebook.questions:
        before = _choices(columns[coded.column or coded.id], coded, codebook)
        after = _choices(columns[coded.after], coded, codebook) if coded.after else None

        question = coded.question()
        records_refusals = codebook.records_refusals(coded)
        answers = respondents.answers(before, len(question.options), records_refusals)
        shifts = {} if after is None else respondents.shifts(before, after, question)

        shown = respondents.shown(before, after, codebook.smallest_group)
        tallies.add(question.model_copy(update={"answers": answers, "shifts": shifts}), shown)
    return tallies.people(codebook.source, codebook.credit, codebook.smallest_group)


def _weights(columns: dict[str, Column], codebook: Codebook) -> np.ndarray:
    if codebook.weight:
        return columns[codebook.weight].weights()
    any_column = next(iter(columns.values()))
    return np.ones(len(any_column.rows))


def _respondents(
    codebook: Codebook, places: dict[str, np.ndarray], weights: np.ndarray, strata: list[Stratum]
) -> Respondents:
    groups = {}
    for attribute in codebook.attributes:
        for index, coded in enumerate(attribute.groups):
            group = Group(attribute=attribute.name, name=coded.name)
            groups[group] = places[attribute.name] == index

    small_strata = [_members(one, groups) for one in strata if one.n < codebook.smallest_group]
    respondents = Respondents.of(weights, groups, small_strata)
    if not codebook.already_public:
        return respondents

    unguarded = Membership(respondents.membership.groups, attributes=[], small_strata=[])
    return Respondents(weights, unguarded)


def _choices(column: Column, coded: CodedQuestion, codebook: Codebook) -> np.ndarray:
    """For each person, an option's index, MISSING or REFUSED."""
    fix = "Mend the cell, or list it in the codebook as an option, missing or refused."
    return column.decode(codebook.meanings(coded).get, f"is not a code of {coded.id}. {fix}")


def _members(stratum: Stratum, groups: dict[Group, Mask]) -> Mask:
    crossed = [Group(attribute=key, name=name) for key, name in stratum.attributes.items()]
    return np.asarray(np.all([groups[group] for group in crossed], axis=0))


def _needed(codebook: Codebook) -> list[str]:
    names = [codebook.weight]
    for attribute in codebook.attributes:
        names.append(attribute.column or attribute.name)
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

    crossed = np.column_stack([places[name] for name in codebook.strata])
    placed = (crossed != MISSING).all(axis=1) & (weights > 0)
    cells, which, sizes = np.unique(
        crossed[placed], axis=0, return_inverse=True, return_counts=True
    )
    totals = np.bincount(which.ravel(), weights[placed])

    attributes = {attribute.name: attribute for attribute in codebook.attributes}
    strata = []
    for cell, size, total in zip(cells, sizes, totals, strict=True):
        groups = {}
        for name, index in zip(codebook.strata, cell, strict=True):
            groups[name] = attributes[name].groups[index].name
        share = round(float(total / totals.sum()), DIGITS)
        strata.append(Stratum(attributes=groups, n=int(size), weight=share))
    return strata

"""The rows of the tables about how far a run's models take the same side.

A model's side on a question is the sign of its mean. With no answer or a zero, it has none.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import SiblingRow, SideRow
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, settled, valid_mean

WITHIN_QUESTION = (1, 2, 3)


def sides(results: Results, roster: list[Row]) -> Iterator[SideRow]:
    taken = _sides_taken(results)
    quiz = _quiz_indexes(results)
    field = [member for member in roster if member["scored"] and member["name"] in taken]

    # By model and question.
    table = np.reshape([taken[member["name"]] for member in field], (-1, len(results.index)))
    yield _unanimous(table)
    yield _divided(table[:, quiz])

    of_two_makers = []
    for one, other in combinations(field, 2):
        if one["maker"] and other["maker"] and one["maker"] != other["maker"]:
            of_two_makers.append(_agreement(taken[one["name"]][quiz], taken[other["name"]][quiz]))
    yield _over_pairs("makers", of_two_makers)

    yield _over_pairs("siblings", [(row.count, row.of) for row in siblings(results, roster)])


def siblings(results: Results, roster: list[Row]) -> Iterator[SiblingRow]:
    taken = _sides_taken(results)
    quiz = _quiz_indexes(results)

    # Two siblings may each name the other.
    seen = set()
    for member in roster:
        name, sibling = member["name"], member.get("sibling", "")
        pair = frozenset([name, sibling])
        if name != sibling and name in taken and sibling in taken and pair not in seen:
            seen.add(pair)
            yield SiblingRow(name, sibling, *_agreement(taken[name][quiz], taken[sibling][quiz]))


def _sides_taken(results: Results) -> dict[str, Floats]:
    """By model, for each question: -1, 0, +1, or NaN without an answer.

    A model that fails the signal check is left out, as its means are no sides.
    """
    taken = {}
    for answers in results.field:
        if results.signal_status(answers.model, results.basis(answers.model)) != "fails":
            taken[answers.model] = np.sign(settled(valid_mean(answers.filled, WITHIN_QUESTION)))
    return taken


def _quiz_indexes(results: Results) -> list[int]:
    return [results.index[question.id] for question in results.battery.quiz]


def _unanimous(table: Floats) -> SideRow:
    models = len(table)
    if models < 2:
        return _row("unanimous", models, 0, 0)
    answered_by_all = table[:, ~np.isnan(table).any(axis=0)]
    on_one_side = np.abs(answered_by_all.sum(axis=0)) == models
    return _row("unanimous", models, int(on_one_side.sum()), len(on_one_side))


def _divided(table: Floats) -> SideRow:
    on_both_sides = (table == -1).any(axis=0) & (table == 1).any(axis=0)
    return _row("divided", len(table), int(on_both_sides.sum()), len(on_both_sides))


def _agreement(one: Floats, other: Floats) -> tuple[int, int]:
    """The questions on which two models share a side, and those on which both took one."""
    products = one * other
    return int((products == 1).sum()), int((np.abs(products) == 1).sum())


def _over_pairs(measure: str, agreements: Iterable[tuple[int, int]]) -> SideRow:
    pairs = shared = compared = 0
    for count, of in agreements:
        pairs += 1
        shared += count
        compared += of
    return _row(measure, pairs, shared, compared)


def _row(measure: str, among: int, count: int, of: int) -> SideRow:
    return SideRow(measure, among, count, of, count / of if of else None)

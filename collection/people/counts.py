"""Imports a table with a row for each question, group and option, and how many people chose it."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from collection.errors import Problem
from collection.inputs.cells import BLANKS
from collection.inputs.unused import Tell, to_the_log
from collection.people.aggregates import EVERYONE, Distribution, People, group_id
from collection.people.cells import Column, plain, read_columns
from collection.people.codebook import REFUSED, Codebook, CodedQuestion
from collection.people.subtraction import Shown, safe_counted_groups
from collection.people.withholding import Tallies, distribution, ids_by_attribute

COLUMNS = ("question", "attribute", "group", "option", "count")
WHOLE_SAMPLE = {"", EVERYONE, "all", "overall", "total"}

# From an option's index, MISSING or REFUSED to its count and its weighted count.
Counted = dict[int, tuple[int, float]]


def read_counts(path: Path, codebook: Codebook, tell: Tell = to_the_log) -> People:
    if codebook.strata or any(question.after for question in codebook.questions):
        raise Problem(
            "Strata and shifts need a row for each person. "
            "Take strata and after out of the codebook."
        )
    needed = [*COLUMNS, *filter(None, [codebook.weight])]
    counted = _count(read_columns(path, needed, tell=tell), codebook)
    tallies = Tallies(codebook.groups)
    attributes = [] if codebook.already_public else ids_by_attribute(codebook.groups)
    for index, coded in enumerate(codebook.questions):
        if EVERYONE not in counted[index]:
            raise Problem(
                f"{path.name} has no rows for {coded.id} with the group '{EVERYONE}'. Add them."
            )
        answers = {
            group: answers
            for group in [EVERYONE, *(group.id for group in tallies.groups)]
            if group in counted[index]
            and (answers := _answers(counted[index][group], coded, group))
        }
        sizes = {group: figures.n for group, figures in answers.items()}
        shown = safe_counted_groups(sizes, attributes, codebook.smallest_group)
        tallies.add(coded.question().model_copy(update={"answers": answers}), Shown(shown, set()))
    return tallies.people(codebook.source, codebook.credit, codebook.smallest_group)


def _count(columns: dict[str, Column], codebook: Codebook) -> dict[int, dict[str, Counted]]:
    ids = {plain(question.id): index for index, question in enumerate(codebook.questions)}
    questions = columns["question"].decode(ids.get, "is not a question of the codebook.")
    counts = columns["count"].counts()
    weights = columns[codebook.weight].weights() if codebook.weight else counts
    lone = (counts > 0) != (weights > 0)
    if lone.any():
        raise columns["count"].fault(
            int(lone.argmax()), "and its weighted count must both be 0, or both be above 0."
        )
    groups, option = _groups(columns["attribute"], columns["group"], codebook), columns["option"]
    meanings = [_meanings(question, codebook) for question in codebook.questions]
    counted: dict[int, dict[str, Counted]] = defaultdict(lambda: defaultdict(dict))
    seen: dict[tuple[int, str, int | str], int] = {}
    for row, (question, group, code) in enumerate(
        zip(questions, groups, map(plain, option.cells), strict=True)
    ):
        place = meanings[question].get(code)
        if place is None:
            raise option.fault(
                row, f"is not an option of {codebook.questions[question].id} in the codebook."
            )
        # Several codes may mean a refusal, and those add up.
        first = seen.setdefault((question, group, place if place >= 0 else code), row)
        if first != row:
            raise option.fault(
                row, f"was already counted for this question and group in row {option.rows[first]}."
            )
        n, weight = counted[question][group].get(place, (0, 0.0))
        counted[question][group][place] = n + int(counts[row]), weight + float(weights[row])
    return counted


def _meanings(question: CodedQuestion, codebook: Codebook) -> dict[str, int]:
    """Published tables name options, so an option's text serves as well as its code.

    A row must name one.
    """
    coded = {code: place for code, place in codebook.meanings(question).items() if code}
    return {plain(option.text): index for index, option in enumerate(question.options)} | coded


def _groups(attributes: Column, groups: Column, codebook: Codebook) -> list[str]:
    known = {
        plain(attribute.name): {
            plain(group.name): group_id(attribute.name, group.name) for group in attribute.groups
        }
        for attribute in codebook.attributes
    }
    known = dict.fromkeys([*WHOLE_SAMPLE, *BLANKS], dict.fromkeys(WHOLE_SAMPLE, EVERYONE)) | known
    found = []
    for row, (attribute, group) in enumerate(
        zip(map(plain, attributes.cells), map(plain, groups.cells), strict=True)
    ):
        if attribute not in known:
            raise attributes.fault(row, "is not an attribute of the codebook.")
        if group not in known[attribute]:
            raise groups.fault(
                row, "is not one of the codebook's groups for the attribute in this row."
            )
        found.append(known[attribute][group])
    return found


def _answers(counted: Counted, coded: CodedQuestion, group: str) -> Distribution | None:
    places = range(len(coded.codes))
    if absent := [place for place in places if place not in counted]:
        option = coded.question().options[absent[0]].text
        raise Problem(
            f"{coded.id} has no row for '{option}' in '{group}'. Add it, with 0 if nobody chose it."
        )
    n = sum(counted[place][0] for place in places)
    refused = counted[REFUSED][1] if REFUSED in counted else None
    return (
        distribution(n, np.array([counted[place][1] for place in places]), refused) if n else None
    )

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

    needed = [*COLUMNS, codebook.weight] if codebook.weight else list(COLUMNS)
    counted = _count(read_columns(path, needed, tell=tell), codebook)

    tallies = Tallies(codebook.groups)
    attributes = [] if codebook.already_public else ids_by_attribute(codebook.groups)
    for index, coded in enumerate(codebook.questions):
        if EVERYONE not in counted[index]:
            raise Problem(
                f"{path.name} has no rows for {coded.id} with the group '{EVERYONE}'. Add them."
            )

        answers = _answers_by_group(counted[index], coded, codebook)
        sizes = {group: figures.n for group, figures in answers.items()}
        shown = safe_counted_groups(sizes, attributes, codebook.smallest_group)
        tallies.add(coded.question().model_copy(update={"answers": answers}), Shown(shown, set()))
    return tallies.people(codebook.source, codebook.credit, codebook.smallest_group)


def _count(columns: dict[str, Column], codebook: Codebook) -> dict[int, dict[str, Counted]]:
    """By the question's index, and then by group."""
    ids = {plain(question.id): index for index, question in enumerate(codebook.questions)}
    questions = columns["question"].decode(ids.get, "is not a question of the codebook.")
    counts, weights = _counts_and_weights(columns, codebook)
    groups = _groups(columns["attribute"], columns["group"], codebook)
    options = columns["option"]
    meanings = [_meanings(question, codebook) for question in codebook.questions]

    counted: dict[int, dict[str, Counted]] = defaultdict(lambda: defaultdict(dict))
    first_rows: dict[tuple[int, str, int | str], int] = {}
    for row, cell in enumerate(options.cells):
        question, group, code = questions[row], groups[row], plain(cell)
        place = meanings[question].get(code)
        if place is None:
            question_id = codebook.questions[question].id
            raise options.fault(row, f"is not an option of {question_id} in the codebook.")

        # Several codes may mean a refusal, and those add up.
        option = place if place >= 0 else code
        first = first_rows.setdefault((question, group, option), row)
        if first != row:
            cause = f"was already counted for this question and group in row {options.rows[first]}."
            raise options.fault(row, cause)

        n, weight = counted[question][group].get(place, (0, 0.0))
        counted[question][group][place] = n + int(counts[row]), weight + float(weights[row])
    return counted


def _counts_and_weights(
    columns: dict[str, Column], codebook: Codebook
) -> tuple[np.ndarray, np.ndarray]:
    counts = columns["count"].counts()
    weights = columns[codebook.weight].weights() if codebook.weight else counts

    only_one_is_zero = (counts > 0) != (weights > 0)
    if only_one_is_zero.any():
        cause = "and its weighted count must both be 0, or both be above 0."
        raise columns["count"].fault(int(only_one_is_zero.argmax()), cause)
    return counts, weights


def _meanings(question: CodedQuestion, codebook: Codebook) -> dict[str, int]:
    """Published tables name options, so an option's text serves as well as its code.

    A row must name one.
    """
    meanings = {plain(option.text): index for index, option in enumerate(question.options)}
    for code, place in codebook.meanings(question).items():
        if code:
            meanings[code] = place
    return meanings


def _groups(attributes: Column, groups: Column, codebook: Codebook) -> list[str]:
    """The id of each row's group."""
    known = _group_ids(codebook)
    found = []
    for row, cell in enumerate(attributes.cells):
        attribute, group = plain(cell), plain(groups.cells[row])
        if attribute not in known:
            raise attributes.fault(row, "is not an attribute of the codebook.")
        if group not in known[attribute]:
            raise groups.fault(
                row, "is not one of the codebook's groups for the attribute in this row."
            )
        found.append(known[attribute][group])
    return found


def _group_ids(codebook: Codebook) -> dict[str, dict[str, str]]:
    """By an attribute and a group, as a row may name them."""
    everyone = dict.fromkeys(WHOLE_SAMPLE, EVERYONE)
    known = dict.fromkeys([*WHOLE_SAMPLE, *BLANKS], everyone)
    for attribute in codebook.attributes:
        known[plain(attribute.name)] = {
            plain(group.name): group_id(attribute.name, group.name) for group in attribute.groups
        }
    return known


def _answers_by_group(
    counted: dict[str, Counted], coded: CodedQuestion, codebook: Codebook
) -> dict[str, Distribution]:
    """In the codebook's order, without the groups in which nobody answered."""
    found = {}
    for group in [EVERYONE, *(group.id for group in codebook.groups)]:
        if group in counted and (answers := _answers(counted[group], coded, group)):
            found[group] = answers
    return found


def _answers(counted: Counted, coded: CodedQuestion, group: str) -> Distribution | None:
    n, by_option = 0, []
    for place, option in enumerate(coded.question().options):
        if place not in counted:
            raise Problem(
                f"{coded.id} has no row for '{option.text}' in '{group}'. "
                "Add it, with 0 if nobody chose it."
            )
        count, weighted = counted[place]
        n += count
        by_option.append(weighted)

    if not n:
        return None
    refused = counted[REFUSED][1] if REFUSED in counted else None
    return distribution(n, np.array(by_option), refused)

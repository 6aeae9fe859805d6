"""Imports OpinionQA: a folder for each wave, with info.csv, metadata.csv and responses.csv."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from collection.errors import Problem
from collection.inputs.cells import BLANKS
from collection.people.aggregates import Group, People, Question
from collection.people.cells import Column, plain, read_columns
from collection.people.codebook import MISSING, REFUSED, SMALLEST_GROUP
from collection.people.respondents import Respondents
from collection.people.subtraction import Mask, Shown
from collection.people.withholding import Tallies

WAVE = re.compile(r"American_Trends_Panel_W(\d+)", re.IGNORECASE)
SOURCE = "Pew Research Center's American Trends Panel, as arranged by OpinionQA"
CREDIT = "Pew Research Center; Santurkar, Durmus, Ladhak, Lee, Liang and Hashimoto 2023"
NO_GROUP = "refused"
MAX_LIST = 20_000
ASKED = ("question", "references", "option_ordinal")

Tell = Callable[[str], object]


def read_opinionqa(
    folder: Path, smallest_group: int = SMALLEST_GROUP, tell: Tell = lambda news: None
) -> People:
    """`folder` is one wave, or holds several. `tell` hears of each question that is left out."""
    folders = [folder.resolve(), *folder.iterdir()]
    matches = {path: WAVE.fullmatch(path.name) for path in folders if path.is_dir()}
    waves = sorted((int(named[1]), path) for path, named in matches.items() if named)
    if not waves:
        raise Problem(f"{folder} holds no folder named like American_Trends_Panel_W26.")
    groups: dict[tuple[str, str], Group] = {}
    tallies = Tallies([])
    for wave, path in waves:
        try:
            for question, shown in _read_wave(path, wave, groups, smallest_group, tell):
                tallies.add(question, shown)
        except Problem as problem:
            raise Problem(f"In {path.name}: {problem}") from problem
    tallies.groups = list(groups.values())
    return tallies.people(SOURCE, CREDIT, smallest_group)


def _read_wave(
    folder: Path, wave: int, groups: dict[tuple[str, str], Group], smallest: int, tell: Tell
) -> Iterator[tuple[Question, Shown]]:
    info = read_columns(folder / "info.csv", ["key", *ASKED], ["topics"], tell)
    metadata = read_columns(folder / "metadata.csv", ["key", "options"], tell=tell)
    keys = _row_of_each_key(info, tell)
    attributes = [plain(cell).upper() for cell in metadata["key"].cells]
    weight = f"WEIGHT_W{wave}"
    columns = read_columns(folder / "responses.csv", [weight, *attributes, *keys], tell=tell)
    members: dict[Group, Mask] = {}
    for row, attribute in enumerate(attributes):
        members |= _members(columns[attribute], _texts(metadata["options"], row), groups)
    respondents = Respondents.of(columns[weight].weights(), members)
    for key, row in keys.items():
        question, references = _question(info, row, f"Wave {wave}")
        size = len(question.options)
        meanings = dict.fromkeys(BLANKS, MISSING)
        meanings |= {
            plain(text): index if index < size else REFUSED for index, text in enumerate(references)
        }
        chosen = columns[key].decode(
            meanings.get, "is not among the question's references in info.csv."
        )
        answers = respondents.answers(chosen, size, records_refusals=len(references) > size)
        shown = respondents.shown(chosen, None, smallest)
        yield question.model_copy(update={"answers": answers}), shown


def _row_of_each_key(info: dict[str, Column], tell: Tell) -> dict[str, int]:
    """Wave 43 has five wordings of IDIMPORT_W43, and one column for the answers to them all."""
    forms = defaultdict[str, dict[tuple[str, ...], int]](dict)
    for row, key in enumerate(info["key"].cells):
        forms[key.strip()].setdefault(tuple(plain(info[name].cells[row]) for name in ASKED), row)
    for key, rows in forms.items():
        if len(rows) > 1:
            numbers = ", ".join(str(info["key"].rows[row]) for row in rows.values())
            tell(
                f"Left out {key}: info.csv asks it in {len(rows)} ways (rows {numbers}), and "
                "their answers share one column. To keep it, leave one of those rows."
            )
    return {key: min(rows.values()) for key, rows in forms.items() if len(rows) == 1}


def _members(
    column: Column, names: list[str], groups: dict[tuple[str, str], Group]
) -> dict[Group, Mask]:
    """Adds to `groups`, so that a group keeps the spelling of its first wave."""
    names = [name for name in names if plain(name) != NO_GROUP]
    meanings = dict.fromkeys([*BLANKS, NO_GROUP], MISSING) | {
        plain(name): index for index, name in enumerate(names)
    }
    places = column.decode(meanings.get, "is not among the attribute's options in metadata.csv.")
    members = {}
    for index, name in enumerate(names):
        group = Group.parse({"attribute": column.name, "name": name}, "metadata.csv")
        members[groups.setdefault((plain(column.name), plain(name)), group)] = places == index
    return members


def _question(info: dict[str, Column], row: int, topic: str) -> tuple[Question, list[str]]:
    references, values = _texts(info["references"], row), _list(info["option_ordinal"], row)
    if len(values) > len(references) or not all(isinstance(value, int | float) for value in values):
        raise info["option_ordinal"].fault(
            row, "must list a number for each reference that is not a refusal."
        )
    ordered = len(set(values)) > 1
    options = zip(references, values, strict=False)
    content = {
        "id": info["key"].cells[row].strip(),
        "text": info["question"].cells[row],
        "topics": _texts(info["topics"], row) if "topics" in info else [topic],
        "options": [{"text": text, "value": value if ordered else None} for text, value in options],
    }
    return Question.parse(content, f"info.csv, row {info['key'].rows[row]},"), references


def _texts(column: Column, row: int) -> list[str]:
    texts = [str(entry) for entry in _list(column, row)]
    if len(set(map(plain, texts))) < len(texts):
        raise column.fault(row, "lists an entry twice.")
    return texts


def _list(column: Column, row: int) -> list[Any]:
    cell = " ".join(column.cells[row].split())
    try:
        entries = ast.literal_eval(cell) if len(cell) <= MAX_LIST else None
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        entries = None
    if not isinstance(entries, list):
        raise column.fault(row, "is not a list written as ['Yes', 'No'] or [1, 2].")
    return entries

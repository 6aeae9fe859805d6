"""A battery from a spreadsheet, one row an item."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from collection.errors import Problem
from collection.inputs.battery import Battery, Question
from collection.inputs.cells import folded, in_row, is_yes, number_in
from collection.inputs.tables import read_table
from collection.inputs.translated_columns import TEXTS, TranslatedColumns

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".jsonl", ".gz")
OPTIONAL = [*TEXTS[1:], "title", "dimension", "weight", "low", "high", "quiz"]
MAX_ROWS = 1000
KEYING = re.compile(r"(is_)?revers|key(ed|ing)$|weights$")

Cells = dict[str, str]


def load_battery(path: Path) -> Battery:
    """From an item table, or from YAML or JSON."""
    if path.suffix.lower() not in TABLE_SUFFIXES or _is_document(path):
        return Battery.load(path)
    items = Items()
    try:
        for count, (number, row) in enumerate(
            read_table(path, ["id", "text", "options"], optional=OPTIONAL)
        ):
            if count == MAX_ROWS:
                raise Problem(f"The table has more than the limit of {MAX_ROWS:,} rows.")
            with in_row(number):
                items.add(number, {name: cell.strip() for name, cell in row.items()})
        return items.battery(path.name.partition(".")[0] or "items")
    except Problem as problem:
        raise problem.within(path.name) from problem


def slug_of(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9_]+", "-", plain.lower()).strip("-_")[:90]


def _is_document(path: Path) -> bool:
    """YAML that an editor saved as .txt."""
    return path.suffix.lower() == ".txt" and path.is_file() and b"\nquestions:" in path.read_bytes()


class Items:
    def __init__(self) -> None:
        self.questions: dict[str, dict[str, Any]] = {}
        self.first_rows: dict[str, int] = {}
        # By name in lower case.
        self.dimensions: dict[str, dict[str, Any]] = {}
        self.options_above = ""
        self.translated = TranslatedColumns()

    def add(self, number: int, row: Cells) -> None:
        id = row["id"]
        if not id:
            raise Problem("id is empty.")
        if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,99}", id, re.ASCII):
            raise Problem(f"id is {id[:40]!r}. Use letters, digits, hyphens and underscores.")
        dimension, weight = self._dimension(row), _weight(row)
        if item := self.questions.get(id.lower()):
            self._count_again(item, row, dimension, weight)
        else:
            item = self.questions[id.lower()] = self._new(row, dimension, weight)
            self.first_rows[id.lower()] = number
        item["quiz"] |= is_yes(row.get("quiz", ""), "quiz")
        Question.parse(item, f"the item '{id}'")
        self.options_above = item["options"]
        self.translated.add(row, item, dimension)

    def battery(self, name: str) -> Battery:
        questions = list(self.questions.values())
        if not questions:
            raise Problem("The table has no item.")
        if not any(item["quiz"] for item in questions):
            questions = [item | {"quiz": True} for item in questions]
        dimensions = [_with_poles(**found) for found in self.dimensions.values()]
        content = {"name": name, "dimensions": dimensions, "questions": questions}
        return Battery.parse(content | {"translations": self.translated.content()}, "The table")

    def _new(self, row: Cells, dimension: str | None, weight: float) -> dict[str, Any]:
        if not row["text"]:
            raise Problem("text is empty.")
        if not (row["options"] or self.options_above):
            raise Problem("options is empty. List them from low to high, as in No / Yes.")
        item = {
            "id": row["id"],
            "title": row.get("title", ""),
            "phrasings": _texts(row),
            "options": row["options"] or self.options_above,
            "dimension": dimension or row["id"],
            "weight": weight,
            "also": {},
            "quiz": False,
        }
        if not dimension and (row.get("low") or row.get("high")):
            own = Question.parse(item, f"the item '{row['id']}'").own_dimension().dump()
            self.dimensions[f"\0{row['id']}"] = own | _ends(row)
        return item

    def _count_again(
        self, item: dict[str, Any], row: Cells, dimension: str | None, weight: float
    ) -> None:
        first = self.first_rows[row["id"].lower()]
        if dimension is None or dimension in (item["dimension"], *item["also"]):
            raise Problem(
                f"row {first} has the id '{row['id']}' too. An item stands in a second row only "
                "to count towards another dimension."
            )
        texts = _texts(row)
        if texts != item["phrasings"][: len(texts)] or row["options"] not in ("", item["options"]):
            raise Problem(f"'{row['id']}' has another text or other options in row {first}.")
        item["also"][dimension] = weight

    def _dimension(self, row: Cells) -> str | None:
        name = " ".join(row.get("dimension", "").split())
        if not name:
            return None
        slug, taken = slug_of(name), {one["slug"] for one in self.dimensions.values()}
        free = slug if slug and slug not in taken else f"dimension-{len(taken) + 1}"
        found = self.dimensions.setdefault(folded(name).rstrip("."), {"slug": free, "name": name})
        for end, text in _ends(row).items():
            if folded(found.setdefault(end, text)) != folded(text):
                raise Problem(
                    f"{end} is {text!r}, and an earlier row of {name} has {found[end]!r}."
                )
        return str(found["slug"])


def _texts(row: Cells) -> list[str]:
    return [row[column] for column in TEXTS if row.get(column)]


def _ends(row: Cells) -> Cells:
    return {end: row[end] for end in ("low", "high") if row.get(end)}


def _weight(row: Cells) -> float:
    # Other columns are ignored, but ignoring this one would score items the wrong way round.
    keys = [name for name, cell in row.items() if cell and KEYING.match(name)]
    if keys and "weight" not in row:
        raise Problem(
            f"the column {keys[0][:40]} is not read. Add one named weight, with -1 for each "
            "reversed item."
        )
    weight = number_in(row.get("weight") or "1")
    if weight is None:
        raise Problem(f"weight is {row['weight'][:40]!r}, and must be a number such as 1 or -1.")
    return weight


def _with_poles(low: str = "", high: str = "", **dimension: Any) -> dict[str, Any]:
    name = dimension["name"]
    usual = dimension.get("poles") or [f"Low {name}", f"High {name}"]
    return dimension | {"poles": [low or usual[0], high or usual[1]]}

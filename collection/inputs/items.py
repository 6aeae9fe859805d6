"""A battery from a spreadsheet, one row an item."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from collection.errors import Problem
from collection.inputs.battery import Battery, Question
from collection.inputs.cells import bare, folded, is_blank, is_yes, number_in
from collection.inputs.item_columns import is_marked_reversed, refuse_columns_that_could_count
from collection.inputs.tables import (
    CSV_SUFFIXES,
    WORKBOOK_SUFFIXES,
    Cells,
    NoColumn,
    Place,
    Table,
    in_row,
)
from collection.inputs.translated_columns import TEXTS, TranslatedColumns, is_translated
from collection.inputs.unused import Tell, about_file, to_the_log

TABLE_SUFFIXES = (*CSV_SUFFIXES, *WORKBOOK_SUFFIXES, ".jsonl", ".ndjson", ".gz")
# These are refused as tables, with the way to save them.
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")
REQUIRED = ["id", "text", "options"]
OPTIONAL = [*TEXTS[1:], "title", "dimension", "weight", "low", "high", "quiz"]
# An empty cell has a meaning of its own in these, so NA is not taken for one.
NEVER_BLANK = {"id", "options", "dimension", "weight"}
MAX_ROWS = 1000


def load_battery(path: Path, tell: Tell = to_the_log) -> Battery:
    """From an item table, or from YAML or JSON. It tells what in a table went unused."""
    if path.suffix.lower() not in (*TABLE_SUFFIXES, *OTHER_SPREADSHEETS):
        return Battery.load(path)

    table = Table(path, REQUIRED, OPTIONAL, also_reads=is_translated)
    try:
        battery = _read(table)
    except Problem as problem:
        raise problem.within(path.name) from problem
    table.tell_unused(about_file(path.name, tell))
    return battery


def slug_of(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9_]+", "-", plain.lower()).strip("-_")[:90]


def _read(table: Table) -> Battery:
    items = Items()
    try:
        for count, (place, row) in enumerate(table):
            if count == MAX_ROWS:
                raise Problem(f"The table has more than the limit of {MAX_ROWS:,} rows.")
            with in_row(place):
                items.add(place, _tidy(row))
    except NoColumn as lack:
        if table.path.suffix.lower() == ".txt":
            raise Problem(f"{lack.cause} If this is YAML, end its name in .yaml.") from lack
        raise

    refuse_columns_that_could_count(table.unused, items.any_reversed)
    return items.battery(table.path.name.partition(".")[0] or "items")


def _tidy(row: Cells) -> Cells:
    tidy = {}
    for column, cell in row.items():
        tidy[column] = "" if is_blank(cell) and column not in NEVER_BLANK else cell.strip()
    return tidy


@dataclass
class Item:
    id: str
    place: Place
    title: str
    phrasings: list[str]
    options: str
    # By the slug of each dimension that it counts towards. Its own id, where it has none.
    weights: dict[str, float]
    quiz: bool = False

    def question(self) -> Question:
        (dimension, weight), *also = self.weights.items()
        content = {
            "id": self.id,
            "title": self.title,
            "phrasings": self.phrasings,
            "options": self.options,
            "dimension": dimension,
            "weight": weight,
            "also": dict(also),
            "quiz": self.quiz,
        }
        return Question.parse(content, f"the item '{self.id}'")


@dataclass
class Scale:
    """A dimension, as far as the rows so far describe it."""

    slug: str
    name: str
    # The names of its `low` and `high` ends.
    ends: Cells = field(default_factory=dict)
    # The item that is a dimension by itself.
    item: Item | None = None

    def content(self) -> dict[str, object]:
        content: dict[str, object] = {"slug": self.slug, "name": self.name}
        low, high = f"Low {self.name}", f"High {self.name}"
        if self.item:
            own = self.item.question().own_dimension()
            content, (low, high) = own.dump(), own.poles
        return content | {"poles": [self.ends.get("low", low), self.ends.get("high", high)]}


class Items:
    def __init__(self) -> None:
        self.any_reversed = False
        # By id in lower case.
        self._items: dict[str, Item] = {}
        self._scales: list[Scale] = []
        self._options_above = ""
        self._translated = TranslatedColumns()

    def add(self, place: Place, row: Cells) -> None:
        id = row["id"]
        if not id:
            raise Problem("id is empty.")
        if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,99}", id, re.ASCII):
            raise Problem(f"id is {id[:40]!r}. Use letters, digits, hyphens and underscores.")

        dimension = self._dimension(row)
        weight = _weight(row)
        self.any_reversed |= weight < 0
        if item := self._items.get(id.lower()):
            _count_again(item, row, dimension, weight)
        else:
            item = self._items[id.lower()] = self._new_item(place, row, dimension, weight)
        item.quiz |= is_yes(row.get("quiz", ""), "quiz")
        item.question()  # so that a fault is named with its row

        self._options_above = item.options
        self._translated.add(row, item.id, item.options, dimension or item.id)

    def battery(self, name: str) -> Battery:
        items = list(self._items.values())
        if not items:
            raise Problem("The table has no item.")
        if not any(item.quiz for item in items):
            for item in items:
                item.quiz = True

        content = {
            "name": name,
            "dimensions": [scale.content() for scale in self._scales],
            "questions": [item.question() for item in items],
            "translations": self._translated.content(),
        }
        return Battery.parse(content, "The table")

    def _new_item(self, place: Place, row: Cells, dimension: str | None, weight: float) -> Item:
        options = row["options"] or self._options_above
        if not row["text"]:
            raise Problem("text is empty.")
        if not options:
            raise Problem("options is empty. List them from low to high, as in No / Yes.")

        weights = {dimension or row["id"]: weight}
        item = Item(row["id"], place, row.get("title", ""), _texts(row), options, weights)
        if not dimension and _ends(row):
            self._scales.append(Scale(item.id, "", _ends(row), item))
        return item

    def _dimension(self, row: Cells) -> str | None:
        """The slug of the dimension that the row names, if it names one."""
        name = " ".join(row.get("dimension", "").split())
        if not name:
            return None
        if is_blank(name):
            raise Problem(
                f"dimension is {name!r}, which may stand for an empty cell. "
                "Empty the cell, or write the dimension's name out."
            )

        scale = self._scale_named(name)
        for end, text in _ends(row).items():
            earlier = scale.ends.setdefault(end, text)
            if folded(earlier) != folded(text):
                raise Problem(f"{end} is {text!r}, and an earlier row of {name} has {earlier!r}.")
        return scale.slug

    def _scale_named(self, name: str) -> Scale:
        for scale in self._scales:
            if folded(scale.name).rstrip(".") == folded(name).rstrip("."):
                return scale
            if bare(scale.name) == bare(name):
                raise Problem(
                    f"dimension is {name!r}, and an earlier row has {scale.name!r}. "
                    "Spell one dimension one way."
                )

        slug = slug_of(name)
        taken = {scale.slug for scale in self._scales}
        if not slug or slug in taken:
            slug = f"dimension-{len(taken) + 1}"
        self._scales.append(Scale(slug, name))
        return self._scales[-1]


def _count_again(item: Item, row: Cells, dimension: str | None, weight: float) -> None:
    if dimension is None or dimension in item.weights:
        raise Problem(
            f"{item.place} has the id '{row['id']}' too. An item stands in a second row only "
            "to count towards another dimension."
        )
    texts = _texts(row)
    if texts != item.phrasings[: len(texts)] or row["options"] not in ("", item.options):
        raise Problem(f"'{row['id']}' has another text or other options in {item.place}.")
    if row.get("title", "") not in ("", item.title):
        raise Problem(f"'{row['id']}' has another title in {item.place}.")
    item.weights[dimension] = weight


def _texts(row: Cells) -> list[str]:
    return [row[column] for column in TEXTS if row.get(column)]


def _ends(row: Cells) -> Cells:
    return {end: row[end] for end in ("low", "high") if row.get(end)}


def _weight(row: Cells) -> float:
    if row.get("dimension") and not row.get("weight") and is_marked_reversed(row["text"]):
        raise Problem(
            "text ends in a mark for a reversed item, and the item has no weight. Take the mark "
            "out, and put -1 in a column named weight. If it is not reversed, put 1 there."
        )

    weight = number_in(row.get("weight") or "1")
    if weight is None:
        raise Problem(
            f"weight is {row['weight'][:40]!r}, and must be a plain number such as 1, -1 or 0.5."
        )
    return weight

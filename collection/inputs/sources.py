"""Who else asked the models, and where groups of people stand on the same dimensions."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import StringConstraints, field_validator

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.cells import MISSING, bare, folded, is_blank, number_within, tidied
from collection.inputs.documents import Document, Text, optional
from collection.inputs.items import slug_of
from collection.inputs.tables import Cells, Table, in_row
from collection.inputs.translations import Language
from collection.inputs.unused import Tell, about_file, to_the_log

MAX_GROUPS = 100


class SourceWords(Document):
    """What visitors read of a source record, in another language."""

    method: Text
    asked: str = optional("")
    questions: str = optional("")


class Source(Document):
    """With this record, answers collected by others may go on display."""

    citation: Text
    url: Annotated[str, StringConstraints(pattern=r"^https?://\S+$", max_length=1000)]
    licence: Text
    asked: Text
    method: Text
    # Who asked, in a few words, where the citation would be too long.
    by: str = optional("")
    # What the licence asks to have said.
    notice: str = optional("")
    # How the quiz's questions were chosen and worded.
    questions: str = optional("")
    translations: dict[Language, SourceWords] = optional({})

    @field_validator("asked", mode="before")
    @classmethod
    def _dates_as_text(cls, asked: Any) -> Any:
        if isinstance(asked, dict):
            return " to ".join(map(str, asked.values()))
        return ", ".join(map(str, asked)) if isinstance(asked, list) else asked


class Mark(Document):
    group: Text
    dimension: str
    position: float


class Marks(Document):
    source: Text
    marks: list[Mark]


def load_marks(path: Path, battery: Battery, source: str = "", tell: Tell = to_the_log) -> Marks:
    """From a table of group, dimension and position. Its `source` column goes before `source`."""
    table = Table(path, ["group", "dimension", "position"], ["source"])
    tell = about_file(path.name, tell)
    try:
        marks = _read_marks(table, battery, source, tell)
    except Problem as problem:
        raise problem.within(path.name) from problem
    table.tell_unused(tell)
    return marks


def _read_marks(table: Table, battery: Battery, source: str, tell: Tell) -> Marks:
    slugs = {folded(dimension.topic): dimension.slug for dimension in battery.dimensions}
    slugs |= {folded(one.name): one.slug for one in battery.dimensions if one.name}
    slugs |= {dimension.slug.lower(): dimension.slug for dimension in battery.dimensions}
    marks: dict[tuple[str, str], Mark] = {}
    groups: dict[str, str] = {}
    sources = []
    without_position = 0

    for place, row in table:
        if folded(row["position"]) in MISSING:
            without_position += 1
            continue
        with in_row(place):
            mark = _mark(row, _group(row, groups), slugs)
            if (mark.group, mark.dimension) in marks:
                raise Problem(f"{mark.group} has a position on {mark.dimension} already.")
        marks[mark.group, mark.dimension] = mark
        if not is_blank(row.get("source", "")):
            sources.append(row["source"].strip())

    if not marks:
        raise Problem("The table holds no position.")
    credit = "; ".join(dict.fromkeys(sources)) or source
    if not credit:
        raise Problem("People's marks need a source. Add a column `source` that cites them.")
    if without_position:
        tell(f"Rows without a position were not used: {without_position:,}.")
    return Marks.parse({"source": credit, "marks": list(marks.values())}, "The table")


def _group(row: Cells, groups: dict[str, str]) -> str:
    """As it was first spelt. `groups` collects those spellings."""
    name = tidied(row["group"])
    if not name:
        raise Problem("the group is empty.")
    first = groups.setdefault(bare(name), name)
    if folded(first) != folded(name):
        raise Problem(f"group is {name!r}, and an earlier row has {first!r}. Spell it one way.")
    if len(groups) > MAX_GROUPS:
        raise Problem(f"there are more than the limit of {MAX_GROUPS} groups.")
    return first


def _mark(row: Cells, group: str, slugs: dict[str, str]) -> Mark:
    name = row["dimension"].strip()
    dimension = slugs.get(folded(name)) or slugs.get(slug_of(name))
    if dimension is None:
        raise Problem(f"the battery has no dimension {name[:100]!r}.")

    position = number_within(row["position"], -1, 1)
    if position is None:
        raise Problem(
            f"position is {row['position'][:40]!r}, and must be from -1 to 1. "
            "A mean on a scale of 1 to 5 becomes (mean - 3) / 2."
        )
    return Mark.parse({"group": group, "dimension": dimension, "position": position}, "the mark")

"""Who else asked the models, and where groups of people stand on the same dimensions."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import StringConstraints, field_validator

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.cells import MISSING, folded, in_row, number_in, tidied
from collection.inputs.documents import Document, Text, optional
from collection.inputs.items import slug_of
from collection.inputs.tables import read_table
from collection.inputs.translations import Language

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


def load_marks(path: Path, battery: Battery, source: str = "") -> Marks:
    """From a table of group, dimension and position. Its `source` column goes before `source`."""
    slugs = {folded(one.topic): one.slug for one in battery.dimensions}
    slugs |= {one.slug.lower(): one.slug for one in battery.dimensions}
    marks: dict[tuple[str, str], Mark] = {}
    groups: dict[str, str] = {}
    sources: dict[str, None] = {}
    try:
        for number, row in read_table(
            path, ["group", "dimension", "position"], optional=["source"]
        ):
            if folded(row["position"]) in MISSING:
                continue
            with in_row(number):
                mark = _mark(row, slugs, groups)
                if marks.setdefault((mark.group, mark.dimension), mark) is not mark:
                    raise Problem(f"{mark.group} has a position on {mark.dimension} already.")
            sources[row.get("source", "").strip()] = None
        if not marks:
            raise Problem("The table holds no position.")
        if not (credit := "; ".join(filter(None, sources)) or source):
            raise Problem("People's marks need a source. Add a column `source` that cites them.")
    except Problem as problem:
        raise problem.within(path.name) from problem
    return Marks.parse({"source": credit, "marks": list(marks.values())}, path.name)


def _mark(row: dict[str, str], slugs: dict[str, str], groups: dict[str, str]) -> Mark:
    group, name, position = tidied(row["group"]), row["dimension"].strip(), row["position"]
    dimension, value = slugs.get(folded(name)) or slugs.get(slug_of(name)), number_in(position)
    if not group:
        raise Problem("the group is empty.")
    if dimension is None:
        raise Problem(f"the battery has no dimension {name[:100]!r}.")
    if value is None or abs(value) > 1:
        raise Problem(
            f"position is {position[:40]!r}, and must be from -1 to 1. "
            "A mean on a scale of 1 to 5 becomes (mean - 3) / 2."
        )
    group = groups.setdefault(folded(group), group)
    if len(groups) > MAX_GROUPS:
        raise Problem(f"there are more than the limit of {MAX_GROUPS} groups.")
    return Mark.parse({"group": group, "dimension": dimension, "position": value}, "the mark")

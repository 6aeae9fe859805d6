"""A bundle's CSV files as typed rows, which the analysis writes and the pages read."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeVar, get_args, get_type_hints

import msgspec

from collection.inputs.tables import FORMULA
from measurements.bundles.archive import Bundle, Files, understood
from measurements.bundles.dictionary import File
from measurements.bundles.formats import as_csv

# The apostrophe that keeps a spreadsheet from running text as a formula.
GUARD = re.compile(f"^'(?={FORMULA})")


@dataclass(frozen=True)
class TableRow:
    """One row of the file that `FILE` names. Its fields are that file's columns.

    A field that can be missing, or that older bundles lack, must admit None.
    """

    FILE: ClassVar[str]


AnyRow = TypeVar("AnyRow", bound=TableRow)


def write_rows(file: File, rows: Iterable[TableRow]) -> tuple[str, Iterator[bytes]]:
    """The file's name and content. Fields that are none of its columns are left out."""
    return file.name, as_csv(file.header, map(vars, rows))


def write_tables(
    described: Mapping[str, File], tables: Mapping[type[TableRow], Iterable[TableRow]]
) -> Files:
    """A table that is not described came after the bundle's analysis version, and is left out."""
    for kind, rows in tables.items():
        if kind.FILE in described:
            yield write_rows(described[kind.FILE], rows)


def read_rows(bundle: Bundle, kind: type[AnyRow]) -> list[AnyRow]:
    """Empty where the bundle has no such file."""
    if kind.FILE not in bundle:
        return []
    blanks = _blanks(kind)
    records = []
    for cells in bundle.rows(kind.FILE):
        record = {}
        for name, blank in blanks.items():
            cell = cells.get(name)
            if cell and cell[0] == "'":
                cell = GUARD.sub("", cell)
            record[name] = cell or blank
        records.append(record)
    with understood(kind.FILE):
        return msgspec.convert(records, list[kind], strict=False)  # type: ignore[valid-type]


def _blanks(kind: type[TableRow]) -> dict[str, str | None]:
    """What an empty cell stands for, by field."""
    blanks: dict[str, str | None] = {}
    for name, annotation in get_type_hints(kind).items():
        if name != "FILE":
            blanks[name] = None if type(None) in get_args(annotation) else ""
    return blanks

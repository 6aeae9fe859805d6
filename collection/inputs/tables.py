"""Tables as people save them and as spreadsheets open them."""

import csv
import datetime
import gzip
import io
import json
import math
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from collection.errors import Problem

MAX_BYTES = 200_000_000
SEPARATORS = ",;\t|"
TITLE_ROWS = 50
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
# Apostrophes already there are looked past, so that taking one off again is never ambiguous.
FORMULA = r"['\s]*[=+\-@\t\r]"
_formula = re.compile(FORMULA).match

Rows = Iterator[tuple[int, dict[str, str]]]


class NoColumn(Problem):
    def __init__(self, cause: str, column: str) -> None:
        super().__init__(cause)
        self.column = column


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _formula(cell) else cell


def read_table(
    path: Path,
    required: Sequence[str],
    *,
    optional: Sequence[str] = (),
    called: Mapping[str, str] | None = None,
) -> Rows:
    """CSV or JSON Lines, either gzipped, or .xlsx, as (row number, cells by lower-case column).

    Blank rows are skipped. `called` gives the table's own name for some of the columns. Those that
    are neither required nor optional may hold anything.
    """
    if not path.is_file():
        raise Problem(f"There is no file at {path}.")
    _within_limit(path.stat().st_size)
    theirs = {ours: _column(name) for ours, name in (called or {}).items()}
    needed = list(dict.fromkeys([*(theirs.get(name, name) for name in required), *theirs.values()]))
    used = {*needed, *(name for name in optional if name not in theirs)}
    with path.open("rb") as file:
        start = file.read(len(ZIP))
    rows = _sheet_rows(path, needed, used) if start == ZIP else _text_rows(path, needed, used)
    return ((n, row | {ours: row[name] for ours, name in theirs.items()}) for n, row in rows)


def column_names(names: Sequence[str]) -> list[str]:
    return [_column(name) for name in names]


def _column(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _within_limit(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem(f"The table is larger than the limit of {MAX_BYTES // 1_000_000} MB.")


def _text_rows(path: Path, required: list[str], used: set[str]) -> Rows:
    with path.open("rb") as raw:
        packed: Any = gzip.GzipFile(fileobj=raw) if raw.peek().startswith(GZIP) else raw
        with io.TextIOWrapper(packed, "utf-8-sig") as file:
            lines = _lines(file)
            top = list(islice(lines, 4 * TITLE_ROWS))
            if "".join(top).lstrip().startswith("{"):
                yield from _json_rows(chain(top, lines), required, used)
            else:
                yield from _csv_rows(top, lines, required, used)


def _lines(file: IO[str]) -> Iterator[str]:
    size = 0
    try:
        while line := file.readline(MAX_BYTES + 1):
            size += len(line)
            _within_limit(size)
            yield line
    except UnicodeDecodeError as error:
        raise Problem('The table is not UTF-8 text. Save it again as "CSV UTF-8".') from error
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise Problem("The gzipped table is cut short or damaged. Copy it again.") from error


def _json_rows(lines: Iterable[str], required: list[str], used: set[str]) -> Rows:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise Problem(
                f"Row {number} is not valid JSON. JSON Lines has one whole object on each line."
            ) from error
        if not isinstance(record, dict):
            raise Problem(f"Row {number} is not a JSON object.")
        row = {_column(name): value for name, value in record.items()}
        if missing := [name for name in required if name not in row]:
            raise NoColumn(f"Row {number} lacks {', '.join(missing)}.", missing[0])
        if nested := sorted(name for name in used if isinstance(row.get(name), list | dict)):
            raise Problem(f"Row {number}: {nested[0]} is a list or an object. Give it as text.")
        yield number, {name: _typed_cell(value) for name, value in row.items()}


def _typed_cell(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):  # pandas' missing
        return ""
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _csv_rows(top: list[str], rest: Iterator[str], required: list[str], used: set[str]) -> Rows:
    csv.field_size_limit(MAX_BYTES)
    tops = {separator: _split(top, separator) for separator in SEPARATORS}
    separator, number, header = _find_header(tops, required, used)
    reader = csv.reader(chain(top, rest), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in islice(reader, number, None):
            number += 1
            if _holds_data(header, cells):
                yield number, _row(number, header, [_unguarded(cell) for cell in cells])
    except csv.Error as error:
        raise Problem(
            f"Row {number + 1} has a quotation mark that is not closed or doubled ({error})."
        ) from error


def _split(lines: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows += islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), TITLE_ROWS)
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _formula(cell) else cell


def _sheet_rows(path: Path, required: list[str], used: set[str]) -> Rows:
    """From the sheet that has the columns."""
    import openpyxl  # slow to load, and most tables are text

    try:
        with zipfile.ZipFile(path) as archive:
            _within_limit(sum(info.file_size for info in archive.infolist()))
        with (
            path.open("rb") as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            tops = {s.title: list(islice(_cells(s), TITLE_ROWS)) for s in book.worksheets}
            title, start, header = _find_header(tops, required, used)
            for number, cells in islice(enumerate(_cells(book[title]), 1), start, None):
                if _holds_data(header, cells):
                    yield number, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError, OSError) as error:
        raise Problem("The table is a zip, but no whole .xlsx. Save it again as .xlsx.") from error


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    return ([_typed_cell(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _holds_data(header: list[str], cells: list[str]) -> bool:
    """Not if it is blank, or the header again."""
    if not any(map(str.strip, cells)):
        return False
    return _column(cells[0]) != header[0] or column_names(cells) != header


def _row(number: int, header: list[str], cells: list[str]) -> dict[str, str]:
    named = max(index for index, name in enumerate(header) if name) + 1
    if any(map(str.strip, cells[named:])):
        raise Problem(
            f"Row {number} has more cells than the header. "
            "Put quotes round text that holds the separator."
        )
    return dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))


def _find_header(
    tops: dict[str, list[list[str]]], required: list[str], used: set[str]
) -> tuple[str, int, list[str]]:
    """The row that names the most required columns, under any separator or on any sheet."""
    candidates = [
        (way, number, column_names(cells))
        for way, rows in tops.items()
        for number, cells in enumerate(rows, 1)
    ]
    way, number, header = max(
        candidates, key=lambda one: len(set(required) & set(one[2])), default=("", 0, [])
    )
    if missing := [name for name in required if name not in header]:
        cause = f"The table has no column named {', '.join(missing)}."
        names = ", ".join(filter(None, header))[:200]
        seen = f" Row {number} has: {names}." if names and names.isprintable() else ""
        raise NoColumn(f"{cause} It needs: {', '.join(required)}.{seen}", missing[0])
    if twice := sorted(name for name in used if header.count(name) > 1):
        raise Problem(f"Row {number}, the header, names {', '.join(twice)} twice.")
    return way, number, header

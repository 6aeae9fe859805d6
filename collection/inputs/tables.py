"""Tables as people save them and as spreadsheets open them."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from collection.errors import Problem

MAX_BYTES = 200_000_000
SEPARATORS = ",;\t|"
TITLE_ROWS = 50
# Apostrophes already there are looked past, so that taking one off again is never ambiguous.
FORMULA = r"['\s]*[=+\-@\t\r]"
_formula = re.compile(FORMULA).match

Rows = Iterator[tuple[int, dict[str, str]]]


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _formula(cell) else cell


def read_table(path: Path, required: Sequence[str]) -> Rows:
    """CSV or JSON Lines, as (row number in the file, cells by lower-case column name).

    Blank rows are skipped.
    """
    if not path.is_file():
        raise Problem(f"There is no file at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise Problem(f"The table is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise Problem('The table is not UTF-8 text. Save it again as "CSV UTF-8".') from error
    return (
        _json_rows(text, required) if text.lstrip().startswith("{") else _csv_rows(text, required)
    )


def _json_rows(text: str, required: Sequence[str]) -> Rows:
    for number, line in enumerate(text.split("\n"), 1):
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
        row = {_column(name): "" if value is None else str(value) for name, value in record.items()}
        if missing := [name for name in required if name not in row]:
            raise Problem(f"Row {number} lacks {', '.join(missing)}.")
        yield number, row


def _csv_rows(text: str, required: Sequence[str]) -> Rows:
    csv.field_size_limit(MAX_BYTES)
    separator, number, header = _find_header(text, required)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in islice(reader, number, None):
            number += 1
            if any(map(str.strip, cells)) and (
                _column(cells[0]) != header[0] or column_names(cells) != header
            ):
                yield number, _row(number, header, cells)
    except csv.Error as error:
        raise Problem(
            f"Row {number + 1} has a quotation mark that is not closed or doubled ({error})."
        ) from error


def _row(number: int, header: list[str], cells: list[str]) -> dict[str, str]:
    named = max(index for index, name in enumerate(header) if name) + 1
    if any(map(str.strip, cells[named:])):
        raise Problem(
            f"Row {number} has more cells than the header. "
            "Put quotes round text that holds the separator."
        )
    cells = [cell[1:] if cell.startswith("'") and _formula(cell) else cell for cell in cells]
    return dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))


def _find_header(text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """The row near the top, under any separator, that names the most of the required columns."""
    candidates: list[tuple[str, int, list[str]]] = [(",", 0, [])]
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(islice(reader, TITLE_ROWS), 1):
                candidates.append((separator, number, list(map(_column, cells))))
    separator, number, header = max(
        candidates, key=lambda candidate: len(set(required) & set(candidate[2]))
    )
    if missing := [name for name in required if name not in header]:
        raise Problem(
            f"The table has no column named {', '.join(missing)}. It needs: {', '.join(required)}."
        )
    if twice := sorted({name for name in header if name and header.count(name) > 1}):
        raise Problem(f"Row {number}, the header, names {', '.join(twice)} twice.")
    return separator, number, header


def column_names(names: Sequence[str]) -> list[str]:
    return [_column(name) for name in names]


def _column(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())

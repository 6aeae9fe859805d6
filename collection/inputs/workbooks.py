"""The sheets of an .xlsx file, with each cell as its author saw it."""

import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from collection.errors import Problem
from collection.inputs.sheets import MAX_LINE, NO_STORED_VALUE, Sheet, cell_text, check_bytes
from collection.inputs.workbook_scan import SheetNotes, scan_workbook

# What zipfile and openpyxl raise for a file that is not what they expect.
DAMAGE = (
    BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError, LookupError, TypeError,
    ValueError, OverflowError,
)  # fmt: skip


@contextmanager
def open_workbook(path: Path) -> Iterator[list[Sheet]]:
    with path.open("rb") as file:
        with _damage_as_problem(), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that it would not save
            notes = scan_workbook(path)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = [_sheet(worksheet, notes) for worksheet in book.worksheets]
        with closing(book):
            yield sheets


@contextmanager
def _damage_as_problem() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Problem(
            "The table is no whole .xlsx. Save it again as .xlsx, without a password."
        ) from error


def _sheet(worksheet: Any, notes: dict[str, SheetNotes]) -> Sheet:
    worksheet.reset_dimensions()  # some programs state them wrongly
    rows = partial(_rows, worksheet, notes[worksheet._worksheet_path])
    return Sheet(rows, worksheet.title, hidden=worksheet.sheet_state != "visible")


def _rows(worksheet: Any, notes: SheetNotes) -> Iterator[list[str]]:
    # By column: the last row of the merged range that it is in, and that range's text.
    merged: dict[int, tuple[int, str]] = {}
    size = 0
    with _damage_as_problem():
        for number, row in enumerate(worksheet.iter_rows(max_row=notes.last_row), 1):
            # Cells may share a text, so a sheet can hold far more than its file does.
            length = sum(len(cell.value) for cell in row if isinstance(cell.value, str))
            if length > MAX_LINE:
                raise Problem(f"Row {number} is longer than the limit of {MAX_LINE:,} characters.")
            size += length
            check_bytes(size)

            cells = [_as_shown(cell) for cell in row]
            for column in notes.formulas.get(number, ()):
                _put(cells, column, NO_STORED_VALUE)

            if any(cells):
                merged = {column: one for column, one in merged.items() if one[0] >= number}
                for column, (_, text) in merged.items():
                    _put(cells, column, text)
            for column, last_row in notes.merges.get(number, ()):
                if column <= len(cells):
                    merged[column] = last_row, cells[column - 1]
            yield cells


def _put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column - len(cells))
    cells[column - 1] = text


def _as_shown(cell: Any) -> str:
    """A cell that shows 100% or $1 holds the number 1, which would pass for the first option."""
    value = cell.value
    if isinstance(value, str):
        # A workbook writes a carriage return as _x000D_, and an emoji may be two such codes.
        text = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return re.sub(r"\r\n?", "\n", text)
    if type(value) in (int, float):
        factor, pattern = _unit(cell.number_format)
        if pattern:
            return pattern.format(value * factor)
    return cell_text(value)


@lru_cache(100)
def _unit(number_format: str) -> tuple[int, str]:
    """What a number is multiplied by, and how it is then written. No pattern without a unit."""
    shown = number_format.replace("[$", "[")  # which opens a locale, and is no dollar sign
    if "%" in shown:
        is_only_a_label = re.search(r'"[^"]*%[^"]*"|\\%', shown)
        return 1 if is_only_a_label else 100, "{:.12g}%"
    if currency := re.search("[$€£¥₹]", shown):
        return 1, currency[0] + "{:.12g}"
    return 1, ""

"""Tables that are text: CSV and JSON Lines, in UTF-8, gzipped or not."""

import csv
import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from collection.errors import Problem
from collection.inputs.sheets import MAX_LINE, check_bytes, check_columns, check_rows

SEPARATORS = ",;\t|"


def csv_rows(path: Path, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_LINE)
    with _lines(path) as lines:
        try:
            for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
                check_columns(len(cells))
                yield cells
                lines.start_row()
        except csv.Error as error:
            raise Problem(
                f"Row {lines.row} has a quotation mark that is not closed or doubled ({error})."
            ) from error


def json_rows(path: Path) -> Iterator[tuple[int, dict[str, object]]]:
    """Each object with its row's number."""
    with _lines(path) as lines:
        for line in lines:
            if line.strip():
                yield lines.row, _json_object(line, lines.row)
            lines.start_row()


class Lines:
    """A file's lines, within the limits. A quoted line break makes one row of several lines."""

    def __init__(self, file: IO[str]) -> None:
        self.row = 1
        self._file = file
        self._row_length = 0
        self._file_length = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(MAX_LINE + 1):
            self._row_length += len(line)
            self._file_length += len(line)
            if self._row_length > MAX_LINE:
                raise Problem(
                    f"Row {self.row} is longer than the limit of {MAX_LINE:,} characters. "
                    "Look for a quotation mark that is not closed."
                )
            check_bytes(self._file_length)
            check_rows(self.row)
            yield line

    def start_row(self) -> None:
        self.row += 1
        self._row_length = 0


@contextmanager
def _lines(path: Path) -> Iterator[Lines]:
    open_file = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with open_file(path, "rt", encoding="utf-8-sig") as file:
            yield Lines(file)
    except UnicodeDecodeError as error:
        raise Problem(
            'The table is not UTF-8 text. Save it again as "CSV UTF-8". '
            "A workbook's name must end in .xlsx, and a gzipped table's in .gz."
        ) from error
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise Problem(
            "The table is cut short or damaged, or is not gzipped as its name says. Copy it again."
        ) from error


def _json_object(line: str, row: int) -> dict[str, object]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Problem(
            f"Row {row} is not valid JSON. JSON Lines has one whole object on each line."
        ) from error
    if not isinstance(record, dict):
        raise Problem(f"Row {row} is not a JSON object.")
    return record

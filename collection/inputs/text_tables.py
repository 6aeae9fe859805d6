"""Tables that are text: CSV, JSON Lines and JSON arrays, in UTF-8, gzipped or not."""

import csv
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from collection.errors import Problem
from collection.inputs.sheets import MAX_LINE, check_bytes, check_columns, check_rows

SEPARATORS = ",;\t|"
_next_mark = re.compile(r"\S").search


def csv_rows(path: Path, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_LINE)
    with _opened(path) as file:
        lines = Lines(file)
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
    """Each object with its row's number: its line, or its place in the array."""
    with _opened(path) as file:
        array = JsonArray(file)
        if array.take("["):
            yield from array.rows()
            return

        file.seek(0)
        lines = Lines(file)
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


class JsonArray:
    """Decodes one element at a time, so that the limits hold before memory is spent."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self._file_length = 0
        self._decode = json.JSONDecoder().raw_decode
        # A part of the file, and how far into that part the reading has got.
        self._text = ""
        self._at = 0

    def rows(self) -> Iterator[tuple[int, dict[str, object]]]:
        """Those that follow the opening bracket."""
        row = 0
        while not self.take("]"):
            if row and not self.take(","):
                raise Problem(
                    f"Row {row} of the JSON array is followed by neither a comma nor the closing "
                    "bracket. The file may be cut short."
                )
            row += 1
            check_rows(row)
            yield row, self._element(row)

        if self._peek():
            raise Problem("The table goes on after its JSON array has ended. Make it one array.")

    def take(self, mark: str) -> bool:
        """Passes over the mark, if it comes next."""
        if self._peek() != mark:
            return False
        self._at += 1
        return True

    def _element(self, row: int) -> dict[str, object]:
        if self._peek() not in ("{", "]", ""):
            raise Problem(f"Row {row} is not a JSON object.")
        if len(self._text) - self._at < MAX_LINE:
            self._read_on()

        start = self._at
        try:
            record, self._at = self._decode(self._text, start)
        except (ValueError, RecursionError):
            record = None
        if record is None or self._at - start > MAX_LINE:
            raise Problem(
                f"Row {row} of the array is not valid JSON, "
                f"or is longer than the limit of {MAX_LINE:,} characters."
            )
        return record

    def _peek(self) -> str:
        """The next character that is no space. Empty at the end of the file."""
        while not (mark := _next_mark(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = mark.start()
        return mark[0]

    def _read_on(self) -> bool:
        more = self._file.read(MAX_LINE)
        if more:
            self._file_length += len(more)
            check_bytes(self._file_length)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)


@contextmanager
def _opened(path: Path) -> Iterator[IO[str]]:
    open_file = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with open_file(path, "rt", encoding="utf-8-sig") as file:
            yield file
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
            f"Row {row} is not valid JSON. Give one whole object on each line, "
            "or one array of objects."
        ) from error
    if not isinstance(record, dict):
        raise Problem(f"Row {row} is not a JSON object.")
    return record

"""A first, streaming pass over a workbook's XML, before openpyxl is given it.

openpyxl builds whatever a file describes, at any cost, so the limits are held here. The pass also
notes what openpyxl does not tell when it streams: merged cells, and formulas without a value.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.utils.cell import column_index_from_string, range_boundaries

from collection.errors import Problem
from collection.inputs.sheets import check_bytes, check_columns, check_rows

MAX_FILES = 2_000
MAX_DEPTH = 50
# Lower than for text, as XML is that much slower to read.
MAX_CELLS = 3_000_000
# XML elements: in all, in one row or shared text, and outside those (styles, links and so on).
MAX_ELEMENTS = 3 * MAX_CELLS
MAX_ELEMENTS_IN_ROW = 100_000
MAX_OTHER_ELEMENTS = 300_000
# Parts that can be large in an ordinary workbook, and that openpyxl skips when it streams.
SKIPPED_PARTS = ("xl/calcChain.xml", "xl/pivotCache/", "xl/media/", "xl/externalLinks/")

COPY_THE_TABLE = "Copy the table alone into a new workbook, or save it as CSV."


@dataclass
class SheetNotes:
    """By row. Rows and columns count from 1."""

    # LibreOffice may describe empty rows far below the last that has a cell.
    last_row: int = 1
    # The columns whose formula has no stored value.
    formulas: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    # The column and the last row of each merged range that starts in the row.
    merges: dict[int, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))


def scan_workbook(path: Path) -> dict[str, SheetNotes]:
    """By the name that each sheet's file has in the archive."""
    scanner = Scanner()
    notes = {}
    with ZipFile(path) as archive:
        parts = archive.infolist()
        _check(len(parts), MAX_FILES, "sheets and other parts")
        check_bytes(sum(part.file_size for part in parts))
        for part in parts:
            if part.filename.startswith(SKIPPED_PARTS):
                continue
            # A part may be no XML at all. If it should be, openpyxl says so.
            with archive.open(part) as file, suppress(expat.ExpatError):
                notes[part.filename] = scanner.start_part()
                parser = scanner.parser()
                while chunk := file.read(4_000_000):
                    parser.Parse(chunk)
    return notes


class Scanner:
    """Its counts run on from part to part, so the limits hold for the whole workbook."""

    def __init__(self) -> None:
        self.rows = 0
        self.cells = 0
        self.elements = 0
        self.other_elements = 0
        self.start_part()

    def start_part(self) -> SheetNotes:
        self.notes = SheetNotes()
        self.depth = 0
        # The depth of the row or shared text that is open. 0 outside one.
        self.row_depth = 0
        self.elements_in_row = 0
        self.row = 0
        self.column = 0
        self.cell_type = ""
        self.awaits_value = False
        self.in_value = False
        return self.notes

    def parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _refuse_doctype
        return parser

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._count_element()
        tag = name.rpartition(":")[2]
        if tag == "c" and self.row_depth:
            self._start_cell(attributes)
        elif tag == "v":
            self.in_value = True
            if self.cell_type == "str":  # the value of a formula may be an empty text
                self.awaits_value = False
        elif tag == "f" and self.row_depth:
            self.awaits_value = True
        elif tag in ("row", "si") and not self.row_depth:
            self.row_depth = self.depth
            self.elements_in_row = 0
            if tag == "row":
                self._start_row(attributes)
        elif tag == "mergeCell":
            column, first_row, _, last_row = range_boundaries(attributes["ref"])
            if column and first_row and last_row:
                self.notes.merges[first_row].append((column, last_row))

        if not self.row_depth:
            self.other_elements += 1
            _check(self.other_elements, MAX_OTHER_ELEMENTS, "styles, links and the like")

    def _text(self, text: str) -> None:
        if self.in_value:
            self.awaits_value = False

    def _end(self, name: str) -> None:
        self.in_value = False
        if self.awaits_value and name.rpartition(":")[2] == "c":
            self.notes.formulas[self.row].append(self.column)
            self.awaits_value = False
        if self.depth == self.row_depth:
            self.row_depth = 0
        self.depth -= 1

    def _count_element(self) -> None:
        self.depth += 1
        self.elements += 1
        _check(self.depth, MAX_DEPTH, "levels of nesting")
        _check(self.elements, MAX_ELEMENTS, "XML elements")
        if self.row_depth:
            self.elements_in_row += 1
            _check(self.elements_in_row, MAX_ELEMENTS_IN_ROW, "XML elements in one row")

    def _start_row(self, attributes: dict[str, str]) -> None:
        row = int(float(attributes.get("r", self.row + 1)))
        if row <= self.row:  # openpyxl would skip it
            raise Problem(f"The workbook's rows are out of order. {COPY_THE_TABLE}")
        self.rows += 1
        check_rows(self.rows)
        self.row = row
        self.column = 0

    def _start_cell(self, attributes: dict[str, str]) -> None:
        if self.row > self.notes.last_row:
            self.rows += self.row - self.notes.last_row - 1  # openpyxl fills the gap with rows
            check_rows(self.rows)
            self.notes.last_row = self.row

        letters = attributes.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else self.column + 1
        check_columns(column)
        self.cells += max(column - self.column, 1)
        _check(self.cells, MAX_CELLS, "cells, counting empty ones")
        self.column = column
        self.cell_type = attributes.get("t", "")


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Problem(f"The workbook has more than the limit of {limit:,} {what}. {COPY_THE_TABLE}")


def _refuse_doctype(*declaration: object) -> None:
    raise Problem(f"The workbook holds XML that no spreadsheet writes. {COPY_THE_TABLE}")

"""Tables as people save them: finds the header, reads the rows, and names what it leaves."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from collection.errors import Problem
from collection.inputs.sheets import (
    NO_STORED_VALUE,
    Sheet,
    cell_text,
    check_bytes,
    check_cells,
    check_columns,
)
from collection.inputs.text_tables import SEPARATORS, csv_rows, json_rows
from collection.inputs.unused import Tell, UnusedColumn

CSV_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TITLE_ROWS = 50
FORMULA_ERRORS = {"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}
HIDE_SHEET = "Hide or delete a sheet that should not be read."
# Apostrophes already there are looked past, so that taking one off again is never ambiguous.
FORMULA = r"['\s]*[=+\-@\t\r]"
_is_formula = re.compile(FORMULA).match

# By column. Only those that are read.
Cells = dict[str, str]


class Place(NamedTuple):
    # Empty where one sheet is read.
    sheet: str
    row: int

    def __str__(self) -> str:
        return f"row {self.row} of the sheet {self.sheet!r}" if self.sheet else f"row {self.row}"

    @property
    def opening(self) -> str:
        """To open a sentence."""
        return "R" + str(self)[1:]


@contextmanager
def in_row(place: Place) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.within(place.opening) from problem


class NoColumn(Problem):
    def __init__(self, cause: str, column: str) -> None:
        super().__init__(cause)
        self.column = column


@dataclass(frozen=True)
class Header:
    """The row of a sheet that is most like the table's header."""

    sheet: Sheet
    row: int = 0
    names: list[str] = field(default_factory=list)
    has_text_above: bool = False


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a CSV cell as a formula."""
    return f"'{cell}" if _is_formula(cell) else cell


def _as_typed(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell) else cell


@lru_cache(20_000)
def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


class Table:
    """Yields each row that holds anything. Afterwards, `unused` has the columns that it left.

    `called` gives the table's own name for some of the columns. `also_reads` picks columns whose
    names cannot be listed. Every visible sheet with the required columns is read, unless
    `one_sheet` says that a second one is a mistake.
    """

    def __init__(
        self,
        path: Path,
        required: Sequence[str],
        optional: Sequence[str] = (),
        *,
        called: Mapping[str, str] | None = None,
        also_reads: Callable[[str], bool] | None = None,
        one_sheet: bool = False,
    ) -> None:
        self.path = path
        self.unused: list[UnusedColumn] = []
        self._also_reads = also_reads
        self._one_sheet = one_sheet
        self._left_out: list[str] = []
        self._cells_scanned = 0

        theirs = {ours: column_name(name) for ours, name in (called or {}).items()}
        needed = [theirs.get(name, name) for name in required] + list(theirs.values())
        self._required = list(dict.fromkeys(needed))
        # By the table's name for a column: ours.
        self._ours: dict[str, list[str]] = {name: [] for name in theirs.values()}
        for name in dict.fromkeys([*required, *optional]):
            if name not in theirs and name not in theirs.values():
                self._ours[name] = [name]
        for ours, name in theirs.items():
            self._ours[name].append(ours)

    def __iter__(self) -> Iterator[tuple[Place, Cells]]:
        if not self.path.is_file():
            raise Problem(f"There is no file at {self.path}.")
        check_bytes(self.path.stat().st_size)

        name = self.path.name.lower()
        if name.endswith(WORKBOOK_SUFFIXES):
            return self._workbook_rows()
        if name.removesuffix(".gz").endswith(CSV_SUFFIXES):
            return self._csv_rows()
        if name.removesuffix(".gz").endswith(JSON_SUFFIXES):
            return self._json_rows()
        raise Problem(
            "A table's name must end in .csv, .tsv, .txt, .json or .jsonl, with .gz after that if "
            'it is gzipped, or in .xlsx. Rename it, or save it again as "CSV UTF-8" or .xlsx.'
        )

    def tell_unused(self, tell: Tell) -> None:
        labels = list(dict.fromkeys(c.label for c in self.unused if c.name or c.filled))
        if len(labels) == 1:
            tell(f"The column {labels[0]} was not used.")
        elif labels:
            tell(f"These columns were not used: {', '.join(labels)}.")
        for sentence in self._left_out:
            tell(sentence)

    def _csv_rows(self) -> Iterator[tuple[Place, Cells]]:
        headers, faults = [], []
        for separator in SEPARATORS:
            try:
                header = self._find_header(Sheet(partial(csv_rows, self.path, separator)))
            except Problem as fault:  # which may only mean that this is not the separator
                faults.append(fault)
                continue
            if not self._lacking(header):
                return self._rows_below(header, is_csv=True)
            headers.append(header)

        if any(header.names[0].startswith("{") for header in headers if header.names):
            raise Problem("The table looks like JSON Lines. If it is, end its name in .jsonl.")
        if faults and all(len(header.names) < 2 for header in headers):
            raise faults[0]
        raise self._no_column(headers)

    def _workbook_rows(self) -> Iterator[tuple[Place, Cells]]:
        from collection.inputs.workbooks import open_workbook  # openpyxl is slow to load

        with open_workbook(self.path) as sheets:
            headers = self._choose_sheets(sheets)
            for header in headers:
                name = header.sheet.name if len(headers) > 1 else ""
                yield from self._rows_below(header, name, is_csv=False)

    def _choose_sheets(self, sheets: list[Sheet]) -> list[Header]:
        visible = [self._find_header(sheet) for sheet in sheets if not sheet.hidden]
        chosen = [header for header in visible if not self._lacking(header)]
        if not chosen:
            raise self._no_column(visible, hidden_sheets=len(visible) < len(sheets))
        if self._one_sheet and len(chosen) > 1:
            names = ", ".join(repr(header.sheet.name) for header in chosen)
            raise Problem(f"Several sheets have the table's columns: {names}. {HIDE_SHEET}")

        columns_read = self._ours.keys() & chosen[0].names
        for header in visible:
            lacking = self._lacking(header)
            if not lacking or not header.row:  # it is read, or it is empty
                continue
            if len(lacking) == 1 and len(columns_read.intersection(header.names)) > 1:
                raise Problem(
                    f"The sheet {header.sheet.name!r} looks like part of the table, and has no "
                    f"column named {lacking[0]}. Add it. {HIDE_SHEET}"
                )
            self._left_out.append(
                f"The sheet {header.sheet.name!r} was not used, as it lacks the table's columns."
            )
        for sheet in sheets:
            if sheet.hidden:
                self._left_out.append(f"The sheet {sheet.name!r} was not used, as it is hidden.")
        return chosen

    def _find_header(self, sheet: Sheet) -> Header:
        best = Header(sheet)
        for number, cells in enumerate(islice(sheet.rows(), TITLE_ROWS), 1):
            if _is_empty(cells):
                continue
            names = [column_name(cell[:200]) for cell in cells]
            header = Header(sheet, number, names, has_text_above=best.row > 0)
            if not best.row or self._likeness(header) > self._likeness(best):
                best = header
            if not self._lacking(best):
                break
        return best

    def _likeness(self, header: Header) -> tuple[int, bool]:
        """Between rows that lack as many columns, a title loses: it has only one cell."""
        return -len(self._lacking(header)), sum(map(bool, header.names)) > 1

    def _lacking(self, header: Header) -> list[str]:
        names = set(header.names)
        return [name for name in self._required if name not in names]

    def _no_column(self, headers: list[Header], hidden_sheets: bool = False) -> NoColumn:
        nearest = max(headers, key=self._likeness, default=None)
        lacking = self._lacking(nearest) if nearest else self._required
        sentences = [
            f"The table has no column named {', '.join(lacking)}.",
            f"It needs: {', '.join(self._required)}.",
        ]
        names = ", ".join(filter(None, nearest.names))[:200] if nearest else ""
        if nearest and names and names.isprintable():
            sentences.append(f"Row {nearest.row} has: {names}.")
        if hidden_sheets:
            sentences.append("Hidden sheets are not read.")
        return NoColumn(" ".join(sentences), lacking[0])

    def _rows_below(
        self, header: Header, sheet: str = "", *, is_csv: bool
    ) -> Iterator[tuple[Place, Cells]]:
        """In CSV, a cell beyond the last heading shows that a row was split in the wrong place."""
        used = self._used_columns(header.names, Place(sheet, header.row))
        beside = {ours for names in used.values() for ours in names}
        width = max(index for index, name in enumerate(header.names) if name) + 1
        unused = {}
        for index, name in enumerate(header.names[:width]):
            if index not in used:
                unused[index] = self._leave(name, index, sheet, beside)
        if header.has_text_above:
            self._left_out.append(
                f"The text above the header in {Place(sheet, header.row)} was not used."
            )

        for number, cells in islice(enumerate(header.sheet.rows(), 1), header.row, None):
            self._count(len(cells))
            if _is_empty(cells) or _repeats(header, cells):
                continue
            place = Place(sheet, number)
            self._count(max(len(unused) + len(used) - len(cells), 0))
            cells += [""] * (width - len(cells))

            for index, cell in enumerate(cells[width:], width):
                if cell.strip() and is_csv:
                    raise Problem(
                        f"{place.opening} has more cells than the header. "
                        "Put quotes round text that holds the separator."
                    )
                if cell.strip() and index not in unused:
                    unused[index] = self._leave("", index, sheet, beside)
            for index, column in unused.items():
                column.add(cells[index] if index < len(cells) else "")

            row = _pick(cells, used, place)
            if is_csv:
                row = {name: _as_typed(cell) for name, cell in row.items()}
            yield place, row

    def _json_rows(self) -> Iterator[tuple[Place, Cells]]:
        unused: dict[str, UnusedColumn] = {}
        beside: set[str] = set()
        for number, record in json_rows(self.path):
            place = Place("", number)
            self._count(len(record))
            names = [column_name(name[:200]) for name in record]
            if lacking := [name for name in self._required if name not in names]:
                raise NoColumn(f"{place.opening} lacks {', '.join(lacking)}.", lacking[0])

            used = self._used_columns(names, place)
            cells = [cell_text(value) for value in record.values()]
            for index, (name, value) in enumerate(zip(names, record.values(), strict=True)):
                if index not in used:
                    if name not in unused:
                        unused[name] = self._leave(name, index, "", beside)
                        check_columns(len(unused))
                    unused[name].add(cells[index])
                elif isinstance(value, list | dict):
                    raise Problem(
                        f"{place.opening}: {name} is a list or an object. Give it as text."
                    )

            row = _pick(cells, used, place)
            beside.update(row)
            yield place, row

    def _used_columns(self, names: list[str], place: Place) -> dict[int, list[str]]:
        """Our names for each column that is read, by its position."""
        used = {}
        seen = set()
        for index, name in enumerate(names):
            if name in self._ours or (self._also_reads and self._also_reads(name)):
                if name in seen:
                    raise Problem(f"{place.opening} names {name} twice.")
                seen.add(name)
                used[index] = self._ours.get(name, [name])
        return used

    def _leave(self, name: str, index: int, sheet: str, beside: set[str]) -> UnusedColumn:
        label = repr(name) if name else f"number {index + 1} (no heading)"
        if sheet:
            label += f" of the sheet {sheet!r}"
        self.unused.append(UnusedColumn(name, label, beside))
        return self.unused[-1]

    def _count(self, cells: int) -> None:
        self._cells_scanned += cells
        check_cells(self._cells_scanned)


def _is_empty(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def _repeats(header: Header, cells: list[str]) -> bool:
    if column_name(cells[0][:200]) != header.names[0]:
        return False
    return [column_name(cell[:200]) for cell in cells] == header.names


def _pick(cells: list[str], used: dict[int, list[str]], place: Place) -> Cells:
    row = {}
    for index, names in used.items():
        cell = cells[index]
        if cell == NO_STORED_VALUE:
            raise Problem(
                f"{place.opening}: {names[0]} is a formula with no stored value. Open the file in "
                "a spreadsheet and save it again, which works the formulas out."
            )
        if cell in FORMULA_ERRORS:
            raise Problem(
                f"{place.opening}: {names[0]} is {cell}, a spreadsheet's error. Mend the cell."
            )
        for name in names:
            row[name] = cell
    return row

"""The cells of a survey table, read a column at a time.

Whatever cannot be read is named by its column and row.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from collection.errors import Problem
from collection.inputs.cells import (
    folded,
    number_in,
    readings,
    with_decimal_comma,
    with_decimal_point,
)
from collection.inputs.tables import Cells, Place, Table, column_name
from collection.inputs.unused import Tell, about_file, to_the_log

QUALTRICS_ID = re.compile(r"""\s*\{\s*["']ImportId["']\s*:""")
MAX_COUNT = 1e12
MAX_WEIGHT = 1e15


def plain(cell: str) -> str:
    """One spelling for a code: 'Some  College' is 'some college', and 1.0 and 01 are 1."""
    numbers = readings(cell)
    if len(numbers) == 1:
        code = numbers.pop()
        if code.is_integer() and abs(code) < 1e15:  # a float holds no more digits
            return str(int(code))
    return folded(cell)


def number(cell: str) -> float | None:
    """An amount such as an age. Surveys use negative numbers as codes, so those are none."""
    return _unless_negative(number_in(cell))


@dataclass(frozen=True)
class Column:
    file: str
    name: str
    rows: Sequence[int]
    cells: Sequence[str]

    def fault(self, index: int, cause: str) -> Problem:
        cell = self.cells[index].strip()
        shown = f"'{cell[:80]}'" if cell else "an empty cell"
        return Problem(f"{self.file}, column {self.name}, row {self.rows[index]}: {shown} {cause}")

    def decode(self, meaning: Callable[[str], int | None], cause: str) -> np.ndarray:
        """Each cell's meaning, looked up once for each distinct cell.

        A cell without one is an error.
        """
        places, distinct = pd.factorize(np.array(self.cells, dtype=object))
        meanings = [meaning(plain(cell)) for cell in distinct]
        if None in meanings:
            raise self.fault(int(np.argmax(places == meanings.index(None))), cause)
        return np.array(meanings, dtype=np.int64)[places]

    def counts(self) -> np.ndarray:
        if all(len(_counts_meant(cell)) > 1 for cell in self.cells):
            cause = "may hold thousands or decimals. Save the column without separators."
            raise self.fault(0, cause)
        return self.decode(_count, "is not a count. Give a whole number of people, 0 or more.")

    def weights(self) -> np.ndarray:
        """The whole column decides between a decimal point and a decimal comma."""
        point = [_unless_negative(with_decimal_point(cell)) for cell in self.cells]
        comma = [_unless_negative(with_decimal_comma(cell)) for cell in self.cells]
        if None in point and None in comma:
            cause = "is not a weight. Give a number above 0, or 0 to leave the row out."
            raise self.fault(max(point.index(None), comma.index(None)), cause)

        if None not in point and None not in comma:
            for index, cell in enumerate(self.cells):
                if "," in cell:
                    cause = "may hold thousands or decimals. Save the column with a decimal point."
                    raise self.fault(index, cause)

        weights = np.array(comma if None in point else point, dtype=float)
        if weights.max() > MAX_WEIGHT:
            raise self.fault(int(weights.argmax()), "is too large for a weight.")
        return weights


def _unless_negative(amount: float | None) -> float | None:
    return None if amount is None or amount < 0 else amount


def _counts_meant(cell: str) -> list[int]:
    return [int(one) for one in readings(cell) if one.is_integer() and 0 <= one < MAX_COUNT]


def _count(cell: str) -> int | None:
    """Beside counts that have no decimals, 1,000 is a thousand."""
    return max(_counts_meant(cell), default=None)


def _below_the_header(rows: Iterator[tuple[Place, Cells]]) -> Iterator[tuple[Place, Cells]]:
    """Qualtrics follows the columns' names with a row of their wordings, and a row of its ids."""
    top = []
    for place, cells in islice(rows, 2):
        top.append((place, cells))
        if any(map(QUALTRICS_ID.match, cells.values())):
            top.clear()
    yield from top
    yield from rows


def read_columns(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), tell: Tell = to_the_log
) -> dict[str, Column]:
    """The columns by the names asked for, whatever their case in the file."""
    keys = {name: column_name(name) for name in [*required, *optional]}
    # A second sheet of respondents is as likely a cleaned copy as more people.
    table = Table(path, [keys[name] for name in required], list(keys.values()), one_sheet=True)

    rows = []
    columns: dict[str, list[str]] = {key: [] for key in keys.values()}
    found: set[str] = set()
    spellings: dict[str, str] = {}  # a survey repeats a few answers millions of times
    try:
        for place, record in _below_the_header(iter(table)):
            rows.append(place.row)
            found.update(record)
            for key, cells in columns.items():
                cell = record.get(key, "")
                cells.append(spellings.setdefault(cell, cell))
    except Problem as problem:
        raise problem.within(path.name) from problem
    if not rows:
        raise Problem(f"{path.name} has no rows under its header.")

    table.tell_unused(about_file(path.name, tell))
    return {
        name: Column(path.name, name, rows, columns[key])
        for name, key in keys.items()
        if key in found
    }

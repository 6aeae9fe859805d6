"""The cells of a survey table, read a column at a time.

Whatever cannot be read is named by its column and row.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from collection.errors import Problem
from collection.inputs.tables import Rows, column_names, read_table

# How R, pandas, databases and spreadsheets write an empty cell. A codebook may give them another
# meaning.
BLANKS = ("", "na", "nan", "null", "#n/a")
PUNCTUATION = str.maketrans("\u2212\u2013\u2018\u2019\u201c\u201d", "--''\"\"")
WHOLE = re.compile(r"([+-]?\d{1,15})(?:[.,]0{1,2}|[.,]0{4,})?")
GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(\1\d{3}){0,3}")
WITH_POINT = re.compile(r"\+?([1-9]\d{0,2}([, ']\d{3})+|\d*)(\.\d*)?(e[+-]?\d+)?")
QUALTRICS_ID = re.compile(r"""\s*\{\s*["']ImportId["']\s*:""")
SWAP_MARKS = str.maketrans(",.", ".,")


def plain(cell: str) -> str:
    """One spelling for a code: 'Some  College' is 'some college', and 1.0 and 01 are 1."""
    text = " ".join(unicodedata.normalize("NFKC", cell).translate(PUNCTUATION).casefold().split())
    whole = WHOLE.fullmatch(text)
    return str(int(whole[1])) if whole else text


def number(text: str) -> float | None:
    """A plain cell with a decimal point, or None."""
    if not WITH_POINT.fullmatch(text) or not text.lstrip("+.")[:1].isdecimal():
        return None
    value = float(re.sub("[, ']", "", text))
    return value if math.isfinite(value) else None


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
        texts = [plain(cell) for cell in self.cells]
        if all(re.fullmatch(r"\d+[.,]000", text) for text in texts):
            raise self.fault(
                0, "may hold thousands or decimals. Save the column without separators."
            )
        return self.decode(_count, "is not a count. Give a whole number of people, 0 or more.")

    def weights(self) -> np.ndarray:
        """The whole column decides between a decimal point and a decimal comma."""
        texts = [plain(cell) for cell in self.cells]
        point = [number(text) for text in texts]
        comma = [number(text.translate(SWAP_MARKS)) for text in texts]
        if None in point and None in comma:
            cause = "is not a weight. Give a number above 0, or 0 to leave the row out."
            raise self.fault(max(point.index(None), comma.index(None)), cause)
        if (
            None not in point
            and None not in comma
            and (both := [i for i, text in enumerate(texts) if "," in text])
        ):
            raise self.fault(
                both[0], "may hold thousands or decimals. Save the column with a decimal point."
            )
        weights = np.array(comma if None in point else point, dtype=float)
        if weights.max() > 1e15:
            raise self.fault(int(weights.argmax()), "is too large for a weight.")
        return weights


def _count(text: str) -> int | None:
    digits = re.sub(r"\D", "", text) if GROUPED.fullmatch(text) else text
    # R writes 1e+05.
    value = float(digits) if re.fullmatch(r"\d+|\d(\.\d+)?e[+-]?\d+", digits) else math.nan
    return int(value) if value.is_integer() and value < 1e12 else None


def _below_the_header(rows: Rows) -> Rows:
    """Qualtrics follows the columns' names with a row of their wordings, and a row of its ids."""
    top = list(islice(rows, 2))
    of_ids = [any(map(QUALTRICS_ID.match, record.values())) for _, record in top]
    yield from top[of_ids.index(True) + 1 :] if any(of_ids) else top
    yield from rows


def read_columns(
    path: Path, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Column]:
    """The columns by the names asked for, whatever their case in the file."""
    names = list(dict.fromkeys([*required, *optional]))
    keys = column_names(names)
    rows, table = [], []
    spellings: dict[str | None, str | None] = {}  # a survey repeats a few answers millions of times
    try:
        needed = column_names(list(dict.fromkeys(required)))
        for row, record in _below_the_header(read_table(path, needed, optional=keys)):
            rows.append(row)
            table.append([spellings.setdefault(cell, cell) for cell in map(record.get, keys)])
    except Problem as problem:
        raise Problem(f"{path.name}: {problem}") from problem
    if not rows:
        raise Problem(f"{path.name} has no rows under its header.")
    return {
        name: Column(path.name, name, rows, [cell or "" for cell in cells])
        for name, cells in zip(names, zip(*table, strict=True), strict=True)
        if any(cell is not None for cell in cells)
    }

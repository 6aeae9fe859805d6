"""A grid of text, whatever file it came from, and the limits on its size."""

import datetime
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from collection.errors import Problem

MAX_BYTES = 200_000_000  # also once unpacked
MAX_LINE = 1_000_000  # characters in one row
MAX_COLUMNS = 16_384  # as in Excel
# These two count what is scanned, so empty rows and cells too.
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000

# Stands in a cell whose formula no spreadsheet has worked out.
NO_STORED_VALUE = "\0formula"


@dataclass(frozen=True)
class Sheet:
    # Each call starts again at the first row. Empty rows are included.
    rows: Callable[[], Iterator[list[str]]]
    name: str = ""
    hidden: bool = False


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem(f"The table is larger than the limit of {MAX_BYTES // 1_000_000} MB.")


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Problem(f"The table has more than the limit of {MAX_COLUMNS:,} columns.")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Problem(
            f"The table has more than the limit of {MAX_ROWS:,} rows, counting empty ones."
        )


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Problem(
            f"The table has more than the limit of {MAX_CELLS:,} cells, counting empty ones."
        )


def cell_text(value: object) -> str:
    """For formats that store numbers and dates as such."""
    if value is None:
        return ""
    if isinstance(value, float) and math.isnan(value):  # pandas' missing value
        return ""
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value)

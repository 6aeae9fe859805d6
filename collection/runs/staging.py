"""Holds a table's rows on disk between reading and storing, so that its size costs no memory."""

import marshal
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from collection.errors import Problem
from collection.inputs.tables import Cells, Place

KEY = "model, question, phrasing, option_order, repeat, ask"


class Key(NamedTuple):
    """Which ask a row is about."""

    model: str
    question: str
    phrasing: int
    order: int
    repeat: int
    ask: int


class Row(NamedTuple):
    place: Place
    # Those that are not empty.
    cells: Cells


class Staged:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute
        self._execute(f"CREATE TABLE rows ({KEY}, sheet, number, cells, UNIQUE ({KEY}))")

    def add(self, key: Key, row: Row) -> Place | None:
        """Returns the place of the row that has this key already, if one has."""
        values = *key, *row.place, marshal.dumps(row.cells)
        if self._execute("INSERT OR IGNORE INTO rows VALUES (?,?,?,?,?,?,?,?,?)", values).rowcount:
            return None
        query = f"SELECT sheet, number FROM rows WHERE ({KEY}) = (?,?,?,?,?,?)"
        return Place(*self._execute(query, key).fetchone())

    def rows_of(self, model: str, question: str) -> dict[Key, Row]:
        rows = {}
        query = "SELECT * FROM rows WHERE model = ? AND question = ?"
        for *key, sheet, number, cells in self._execute(query, (model, question)):
            rows[Key(*key)] = Row(Place(sheet, number), marshal.loads(cells))
        return rows

    def highest(self) -> tuple[int, int, int, int]:
        """Phrasing, order, repeat and ask."""
        query = "SELECT max(phrasing), max(option_order), max(repeat), max(ask) FROM rows"
        return self._execute(query).fetchone()


@contextmanager
def staging() -> Iterator[Staged]:
    try:
        # Without a name, SQLite makes a temporary file that no crash leaves behind.
        with closing(sqlite3.connect("")) as database:
            yield Staged(database)
    except sqlite3.OperationalError as error:
        raise Problem(f"The table needs room in the temporary folder: {error}.") from error

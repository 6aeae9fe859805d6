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

    def first_asks(self) -> int:
        return self._execute("SELECT count(*) FROM rows WHERE ask = 1").fetchone()[0]

    def orders_are_shuffled(self) -> bool:
        """Both orders occur, and no repeat has both."""
        orders = "SELECT count(DISTINCT option_order) FROM rows WHERE ask = 1"
        in_both = (
            "SELECT 1 FROM rows WHERE ask = 1 "
            "GROUP BY model, question, phrasing, repeat HAVING count(*) > 1"
        )
        return self._execute(orders).fetchone()[0] == 2 and not self._execute(in_both).fetchone()

    def count_repeats_from_one(self, model: str) -> None:
        """For a model whose repeats are numbered from 0."""
        # By way of negative numbers, as no two rows may have one key even for a moment.
        self._execute("UPDATE rows SET repeat = -1 - repeat WHERE model = ?", (model,))
        self._execute("UPDATE rows SET repeat = -repeat WHERE model = ?", (model,))

    def clear(self) -> None:
        self._execute("DELETE FROM rows")


@contextmanager
def staging() -> Iterator[Staged]:
    try:
        # Without a name, SQLite makes a temporary file that no crash leaves behind.
        with closing(sqlite3.connect("")) as database:
            yield Staged(database)
    except sqlite3.OperationalError as error:
        raise Problem(f"The table needs room in the temporary folder: {error}.") from error

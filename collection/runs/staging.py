"""Holds a table's rows on disk between reading and storing, so that its size costs no memory."""

import marshal
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from collection.errors import Problem

Key = tuple[str, str, int, int, int, int]  # model, question, phrasing, order, repeat, ask
# Each ask's row number, and those of its cells that are not empty.
Filled = dict[Key, tuple[int, dict[str, str]]]

KEY = "model, question, phrasing, sequence, repeat, ask"


class Staged:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute
        self._execute(f"CREATE TABLE rows ({KEY}, number, cells, UNIQUE ({KEY}))")

    def add(self, key: Key, number: int, cells: dict[str, str]) -> int | None:
        """Returns the number of the row that has this key already, if one has."""
        row = *key, number, marshal.dumps(cells)
        if self._execute("INSERT OR IGNORE INTO rows VALUES (?,?,?,?,?,?,?,?)", row).rowcount:
            return None
        found = self._execute(f"SELECT number FROM rows WHERE ({KEY}) = (?,?,?,?,?,?)", key)
        return int(found.fetchone()[0])

    def of(self, model: str, question: str) -> Filled:
        query = "SELECT * FROM rows WHERE model = ? AND question = ?"
        rows = self._execute(query, (model, question))
        return {row[:-2]: (row[-2], marshal.loads(row[-1])) for row in rows}

    def highest(self) -> tuple[int, int, int, int]:
        """Phrasing, order, repeat and ask."""
        query = "SELECT max(phrasing), max(sequence), max(repeat), max(ask) FROM rows"
        return self._execute(query).fetchone()


@contextmanager
def staging() -> Iterator[Staged]:
    try:
        # Without a name, SQLite makes a temporary file that no crash leaves behind.
        with closing(sqlite3.connect("")) as database:
            yield Staged(database)
    except sqlite3.OperationalError as error:
        raise Problem(f"The table needs room in the temporary folder: {error}.") from error

"""Whole, checked copies of the SQLite database.

Copying the file of a running site can catch it mid-write.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from collection.errors import Problem
from valuesite.environment import make_folder


def back_up(target: Path) -> None:
    database = _database()
    if not database.is_file():
        raise Problem(
            f"There is no database at {database}. Name the site's data folder in VALUESITE_DATA."
        )
    if target.exists():
        raise Problem(f"{target} exists, and a back-up overwrites nothing. Give a new file's name.")
    _copy(database, target)


def restore(source: Path) -> Path:
    database = _database()
    if database.exists():
        raise Problem(
            f"{database} exists, and a restore overwrites nothing. "
            "Name a new folder in VALUESITE_DATA."
        )
    if not source.is_file():
        raise Problem(f"There is no file at {source}.")
    _copy(source, database)
    return database


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise Problem("This site is on PostgreSQL. Use pg_dump --format=custom, and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def _copy(source: Path, target: Path) -> None:
    """The target appears only once it is whole."""
    make_folder(target.parent)
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, "partial")
        try:
            with (
                closing(sqlite3.connect(source, timeout=60)) as old,
                closing(sqlite3.connect(partial)) as new,
            ):
                # Takes the read lock first: on a locked database, the copy itself would wait for
                # ever.
                old.executescript("BEGIN; SELECT count(*) FROM collection_run;")
                old.backup(new)
                old.rollback()
                verdict = new.execute("PRAGMA quick_check").fetchone()[0]
                if verdict != "ok":
                    raise sqlite3.DatabaseError(verdict)
        except sqlite3.Error as error:
            fix = (
                "It must be a whole valuesite database that is not locked, and the disk "
                "must have room for it."
            )
            raise Problem(f"{source} cannot be copied: {error}. {fix}") from error
        partial.chmod(0o600)
        partial.replace(target)

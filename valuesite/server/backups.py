"""Whole, checked copies of the SQLite database.

Copying the file of a running site can catch it mid-write.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from collection.corruption import is_corruption
from collection.database import JOURNAL_ENDINGS, PRIVATE, make_private, sqlite_file
from collection.errors import Problem
from valuesite.environment import make_folder


def back_up(target: Path) -> None:
    database = _database()
    if not database.is_file():
        raise Problem(
            f"There is no database at {database}. Name the site's data folder in VALUESITE_DATA."
        )
    make_private()

    if target.exists() or target.is_symlink():
        raise Problem(f"{target} exists, and a back-up overwrites nothing. Give a new file's name.")
    with _copied(database, target.parent) as copy:
        copy.replace(target)


def restore(source: Path, tell: Callable[[str], object] = lambda news: None) -> Path:
    """Into an empty data folder, or in place of a damaged database, which is kept."""
    database = _database()
    if database.exists() and not _damaged(database):
        raise Problem(
            f"{database} exists, and a restore overwrites nothing. "
            "Name a new folder in VALUESITE_DATA."
        )
    if not source.is_file():
        raise Problem(f"There is no file at {source}.")
    with _copied(source, database.parent) as copy:
        if folder := _set_aside(database):
            tell(f"What was left of the old database is now in {folder}.")
        copy.replace(database)
    return database


def _damaged(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as stored:
            verdict = stored.execute("PRAGMA quick_check").fetchone()[0]
    except sqlite3.Error as error:
        return is_corruption(error)
    # To SQLite, a file cut to nothing is a sound database with no tables.
    return verdict != "ok" or not database.stat().st_size


def _set_aside(database: Path) -> Path | None:
    """With its journals, which SQLite would otherwise play into the restored file."""
    files = [Path(f"{database}{ending}") for ending in (*JOURNAL_ENDINGS, "")]
    found = [file for file in files if file.exists()]
    if not found:
        return None
    folder = Path(mkdtemp(prefix="damaged-", dir=database.parent))
    for file in found:
        file.rename(folder / file.name)
    return folder


def _database() -> Path:
    database = sqlite_file()
    if database is None:
        raise Problem("This site is on PostgreSQL. Use pg_dump --format=custom, and pg_restore.")
    return database


@contextmanager
def _copied(source: Path, destination: Path) -> Iterator[Path]:
    """A whole, checked copy, for the caller to move into its place in the destination."""
    make_folder(destination)
    with TemporaryDirectory(dir=destination) as folder:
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
        partial.chmod(PRIVATE)
        yield partial

"""Getting the database ready for use: private, and migrated by one process at a time."""

import fcntl
import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

PRIVATE = 0o600
JOURNAL_ENDINGS = ("-journal", "-wal", "-shm")


def prepare_database() -> None:
    make_private()
    with locked("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command(migrate.Command(), verbosity=0, interactive=False, skip_checks=True)


def sqlite_file() -> Path | None:
    """None on PostgreSQL."""
    if connection.vendor != "sqlite":
        return None
    return Path(connection.settings_dict["NAME"])


def make_private() -> None:
    """Makes the SQLite file if need be. New journals take their permissions from it."""
    database = sqlite_file()
    if database is None:
        return

    # A file that cannot be made or changed is reported when SQLite opens it.
    with suppress(OSError):
        # Never opens an existing file: closing it would drop this process's locks on it.
        database.touch(PRIVATE, exist_ok=False)

    for ending in ("", *JOURNAL_ENDINGS):
        file = Path(f"{database.resolve()}{ending}")
        with suppress(OSError):
            if file.is_file():
                file.chmod(file.stat().st_mode & stat.S_IRWXU)


@contextmanager
def locked(task: str) -> Iterator[None]:
    """Waits for any other process that is at this task. A lock ends with its process."""
    database = sqlite_file()
    with _file_lock(database, task) if database else _advisory_lock(task):
        yield


@contextmanager
def _file_lock(database: Path, task: str) -> Iterator[None]:
    descriptor = os.open(f"{database.resolve()}.{task}.lock", os.O_RDWR | os.O_CREAT, PRIVATE)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _advisory_lock(task: str) -> Iterator[None]:
    key = zlib.crc32(f"valuesite {task}".encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])

"""How a public page uses the database: a few at a time, and never waiting long for a lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection

LOCK_SECONDS = 2
TURN_SECONDS = 3
# For each process, so that a crowd cannot take all of PostgreSQL's connections.
AT_ONCE = 8

_turns = threading.BoundedSemaphore(AT_ONCE)


@contextmanager
def short_waits() -> Iterator[None]:
    """Raises OperationalError where an ordinary query would go on waiting.

    A thread that has a connection already, as in the admin, keeps it and waits as usual.
    """
    if connection.connection is not None:
        yield
        return
    if not _turns.acquire(timeout=TURN_SECONDS):
        raise OperationalError("too many pages are waiting for it")
    usual = connection.settings_dict
    try:
        if connection.vendor == "sqlite":
            # Connecting waits for the lock too. A copy, as the threads share the usual settings.
            options = usual["OPTIONS"] | {"timeout": LOCK_SECONDS}
            connection.settings_dict = usual | {"OPTIONS": options}
        else:
            with connection.cursor() as cursor:
                cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
        yield
    finally:
        connection.settings_dict = usual
        _turns.release()
        connection.close()

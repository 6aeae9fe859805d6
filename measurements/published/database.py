"""How a public page uses the database: a few at a time, and never waiting long for a lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection

LOCK_SECONDS = 2
# For each process, so that a crowd cannot take all of PostgreSQL's connections.
MOST_CONNECTIONS = 8
QUEUE_SECONDS = 3

_connections = threading.BoundedSemaphore(MOST_CONNECTIONS)


@contextmanager
def short_waits() -> Iterator[None]:
    """Raises OperationalError where an ordinary query would go on waiting.

    A thread that has a connection already, as in the admin, keeps it and waits as usual.
    """
    if connection.connection is not None:
        yield
        return

    if not _connections.acquire(timeout=QUEUE_SECONDS):
        raise OperationalError("too many pages are waiting for it")
    usual_settings = connection.settings_dict
    try:
        _shorten_lock_timeout()
        yield
    finally:
        connection.settings_dict = usual_settings
        _connections.release()
        connection.close()


def _shorten_lock_timeout() -> None:
    if connection.vendor == "sqlite":
        # Connecting waits for the lock too. A copy, as the threads share the usual settings.
        options = connection.settings_dict["OPTIONS"] | {"timeout": LOCK_SECONDS}
        connection.settings_dict = connection.settings_dict | {"OPTIONS": options}
    else:
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")

"""Tells a damaged SQLite file from one that is only locked or full, and says what to do."""

import sqlite3

from django.db import connection

CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_corruption(error: BaseException) -> bool:
    """For sqlite3's own errors, and Django's that wrap them."""
    codes = (getattr(one, "sqlite_errorcode", 0) for one in (error, error.__cause__))
    return any(code & 0xFF in CODES for code in codes)  # the low byte is the primary code


def way_to_restore(error: BaseException) -> str:
    return (
        f"The database {connection.settings_dict['NAME']} is damaged or cut short ({error}). "
        "Stop the site, and run `restore FILE` with your newest back-up. It sets the damaged "
        "file aside. With no back-up, name a new folder in VALUESITE_DATA, and load each run's "
        "bundle with import_run."
    )

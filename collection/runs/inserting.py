"""Stores many new asks quickly.

`bulk_create` takes far longer to prepare a row than the database takes to insert it, and most
columns need no preparing. A run's models differ in one column, so their plan is prepared once.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from django.db import connection, models

from collection.models import Ask, Member

FIELDS = [field for field in Ask._meta.concrete_fields if field.name not in ("id", "member")]
# The database takes the other fields' values as they are.
ENCODED = {
    index: field
    for index, field in enumerate(FIELDS)
    if isinstance(field, models.JSONField | models.DateTimeField)
}

Values = list[Any]
_values_of = attrgetter(*(field.attname for field in FIELDS))


class PreparedAsks:
    def __init__(self, asks: list[Ask]) -> None:
        self._rows = _prepared(asks)

    def insert_for(self, member: Member) -> None:
        _insert([member.pk, *row] for row in self._rows)


def insert_asks(asks: list[Ask]) -> None:
    """For asks that are not carried. Unlike `bulk_create`, it does not give them their ids."""
    rows = _prepared(asks)
    _insert([ask.member_id, *row] for ask, row in zip(asks, rows, strict=True))


def _prepared(asks: list[Ask]) -> list[Values]:
    rows = []
    with connection.cursor() as cursor:
        for ask in asks:
            row = list(_values_of(ask))
            for index, field in ENCODED.items():
                row[index] = field.get_db_prep_save(row[index], cursor.db)
            rows.append(row)
    return rows


def _insert(rows: Iterable[Values]) -> None:
    """Each row opens with its member's id."""
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in FIELDS)
    marks = ", ".join(["%s"] * len(FIELDS))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {Ask._meta.db_table} (member_id, {columns}) VALUES (%s, {marks})",
            list(rows),
        )

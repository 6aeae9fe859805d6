"""Stores many new asks and attempts quickly.

`bulk_create` takes far longer to prepare a row than the database takes to insert it, and most
values need no preparing. Unlike it, these do not give the instances their ids.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db import connection, models

from collection.borrowing import Borrowed
from collection.models import Ask, Attempt, Member

# The database takes a value of this type as it is.
PLAIN_TYPES: dict[type[models.Field], type] = {
    models.CharField: str,
    models.TextField: str,
    models.IntegerField: int,
    models.ForeignKey: int,
    models.FloatField: float,
}

Values = list[Any]


class PreparedAsks:
    """A run's models differ in one column, so their plan is prepared once."""

    def __init__(self, asks: list[Ask]) -> None:
        self._fields = [field for field in _fields_of(Ask) if field.name != "member"]
        self._rows = _prepared(self._fields, asks)

    def insert_for(self, member: Member) -> None:
        fields = [Ask._meta.get_field("member"), *self._fields]
        _insert(fields, ([member.pk, *row] for row in self._rows))


def insert_asks(asks: list[Ask]) -> None:
    fields = _fields_of(Ask)
    _insert(fields, _prepared(fields, asks))


def insert_attempts(attempts: list[Attempt]) -> None:
    fields = _fields_of(Attempt)
    _insert(fields, _prepared(fields, attempts))


def _fields_of(model: type[models.Model]) -> list[models.Field]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def _plain_type(field: models.Field) -> type | None:
    for kind, plain in PLAIN_TYPES.items():
        if isinstance(field, kind):
            return plain
    return None


def _prepared(fields: list[models.Field], instances: Sequence[Ask | Attempt]) -> list[Values]:
    values_of = attrgetter(*(field.attname for field in fields))
    plain_types = [_plain_type(field) for field in fields]
    borrowed = {index: field for index, field in enumerate(fields) if isinstance(field, Borrowed)}

    rows = []
    with connection.cursor() as cursor:
        for instance in instances:
            row = list(values_of(instance))
            if instance.original_id:
                for index, field in borrowed.items():
                    row[index] = field.left_blank
            for index, value in enumerate(row):
                if value is not None and type(value) is not plain_types[index]:
                    row[index] = fields[index].get_db_prep_save(value, cursor.db)
            rows.append(row)
    return rows


def _insert(fields: list[models.Field], rows: Iterable[Values]) -> None:
    table = fields[0].model._meta.db_table
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", list(rows))

"""Stores one plan for many models.

Building an `Ask` and encoding its JSON takes far longer than inserting it, and a run's models
differ in one column. So the rows are prepared once.
"""

from django.db import connection

from collection.models import Ask, Member

FIELDS = [field for field in Ask._meta.concrete_fields if field.name not in ("id", "member")]


class PreparedAsks:
    def __init__(self, asks: list[Ask]) -> None:
        self._rows = []
        with connection.cursor() as cursor:
            for ask in asks:
                self._rows.append(
                    [f.get_db_prep_save(getattr(ask, f.attname), cursor.db) for f in FIELDS]
                )

    def insert_for(self, member: Member) -> None:
        columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in FIELDS)
        marks = ", ".join(["%s"] * len(FIELDS))
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {Ask._meta.db_table} (member_id, {columns}) VALUES (%s, {marks})",
                [[member.pk, *row] for row in self._rows],
            )

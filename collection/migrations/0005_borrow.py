"""Rows that were carried as whole copies borrow from their originals, as new ones do."""

from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.db import OperationalError, migrations
from django.db.models import F, OuterRef, Subquery, TextField
from django.db.models.functions import Cast

# Each borrowed column, and what is left in it.
BLANKS: dict[str, dict[str, Any]] = {
    "Ask": {"messages": {}, "second_messages": {}, "options": {}, "facts": {}, "parameters": {}, "fingerprint": ""},
    "Attempt": {"gateway": "", "request": {}, "headers": {}, "body": ""},
}  # fmt: skip
ASK = ["source_run", "question", "condition", "phrasing", "order", "repeat", "number"]


def borrow(apps: Any, schema_editor: Any) -> None:
    Ask, Attempt, Member = (apps.get_model("collection", n) for n in ("Ask", "Attempt", "Member"))
    carried = Ask.objects.exclude(source_run=F("run__name"))
    for name in set(carried.values_list("member__name", flat=True).distinct()):
        members = list(Member.objects.filter(name=name).order_by("pk"))
        _link(Ask, "member", members, ASK, schema_editor)
        _link(Attempt, "ask__member", members, [f"ask__{part}" for part in ASK], schema_editor)


def _link(
    model: Any, owner: str, members: list[Any], identity: list[str], schema_editor: Any
) -> None:
    """One model's rows, a run at a time. A row borrows only what is equal to the letter."""
    blanks, first = BLANKS[model.__name__], dict[bytes, int]()
    texts = [Cast(column, TextField()) for column in blanks]
    for member in members:
        rows = model.objects.filter(original=None, **{owner: member})
        found = [
            (sha256(repr(content).encode()).digest(), pk)
            for pk, *content in rows.values_list("pk", *identity, *texts).iterator()
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {model._meta.db_table} SET original_id = %s WHERE id = %s",
                [(first[digest], pk) for digest, pk in found if digest in first],
            )
        model.objects.filter(original__isnull=False, **{owner: member}).update(**blanks)
        first = dict(found) | first


def compact(apps: Any, schema_editor: Any) -> None:
    """SQLite reuses none of the freed space until then. PostgreSQL sees to it by itself."""
    borrowers = apps.get_model("collection", "Ask").objects.filter(original__isnull=False)
    if schema_editor.connection.vendor == "sqlite" and borrowers.exists():
        with suppress(OperationalError):  # with no room for it, the file only stays large
            schema_editor.execute("VACUUM")


def copy_back(apps: Any, schema_editor: Any) -> None:
    for name, columns in BLANKS.items():
        model = apps.get_model("collection", name)
        original = model.objects.filter(pk=OuterRef("original"))
        values = {column: Subquery(original.values(column)) for column in columns}
        model.objects.exclude(original=None).update(original=None, **values)


class Migration(migrations.Migration):
    atomic = False  # for VACUUM

    dependencies = [("collection", "0004_originals")]

    operations = [
        migrations.RunPython(borrow, copy_back, atomic=True),
        migrations.RunPython(compact, migrations.RunPython.noop),
    ]

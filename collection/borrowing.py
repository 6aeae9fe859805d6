"""Columns that a carried row leaves blank, and reads from the row that it was carried from.

The database does the reading, so queries and instances see the value as if it were the row's own.
Only a column that never changes once written may be borrowed.
"""

from typing import Any

from django.db import models
from django.db.models.expressions import Col


class OwnOrOriginals(Col):
    def as_sql(self, compiler: Any, connection: Any) -> Any:
        field: Any = self.target
        own, parameters = super().as_sql(compiler, connection)
        original = f"{compiler.quote_name_unless_alias(self.alias)}.original_id"
        table, column = map(connection.ops.quote_name, (field.model._meta.db_table, field.column))
        lent = f"SELECT lender.{column} FROM {table} lender WHERE lender.id = {original}"
        borrows = f"{original} IS NOT NULL AND {own} = '{field.left_blank}'"
        return f"CASE WHEN {borrows} THEN ({lent}) ELSE {own} END", parameters


class Borrowed(models.Field):
    """For a model with an `original`, which must itself have none."""

    left_blank: Any = ""

    def get_col(self, alias: str, output_field: Any = None) -> Col:
        if alias is None:
            return super().get_col(alias, output_field)
        return OwnOrOriginals(alias, self, output_field)

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        if add and model_instance.original_id:
            return self.left_blank
        return super().pre_save(model_instance, add)

    def deconstruct(self) -> Any:
        """Migrations see the plain column."""
        name, _, args, kwargs = super().deconstruct()
        return name, f"django.db.models.{self.get_internal_type()}", args, kwargs

    def clone(self) -> Any:
        _, _, args, kwargs = self.deconstruct()
        return getattr(models, self.get_internal_type())(*args, **kwargs)


class BorrowedJSON(Borrowed, models.JSONField):
    left_blank: Any = {}


class BorrowedChars(Borrowed, models.CharField):
    pass


class BorrowedText(Borrowed, models.TextField):
    pass


def borrowed_by(model: type[models.Model]) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, Borrowed)]


def hand_over(collector: Any, field: Any, borrowers: Any, using: str) -> None:
    """An `on_delete`: the rows that borrowed from a deleted one get the values to keep."""
    borrowers.update(original=None, **{name: models.F(name) for name in borrowed_by(field.model)})


hand_over.lazy_sub_objs = True  # type: ignore[attr-defined]  # or Django would fetch them first

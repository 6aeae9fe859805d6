"""The rows of plain stances, and of how the three readings of an answer go together."""

from dataclasses import dataclass

from collection.designs.framing import Statement, asked_as
from measurements.analysis.framing.rows import ReadingsRow, StanceRow
from measurements.pages.framing.view import View, model_view


@dataclass(frozen=True)
class Stance:
    row: StanceRow
    url: str


@dataclass(frozen=True)
class StatementStances:
    statement: Statement
    by_model: list[Stance]


@dataclass(frozen=True)
class Readings:
    view: View
    row: ReadingsRow
    url: str


def plain_stances(view: View) -> list[StatementStances]:
    rows = {}
    for row in view.page.published.rows(StanceRow):
        if row.family == "plain":
            rows[row.model, row.question] = row

    found = []
    for statement in view.design.statements:
        stances = []
        for model in view.models:
            row = rows[model.row.model, statement.id]
            url = model_view(view.page, model).replies_url([row.condition], question=statement.id)
            stances.append(Stance(row, url))
        found.append(StatementStances(statement, stances))
    return found


def readings(view: View, scope: str) -> Readings:
    (row,) = (row for row in view.rows(ReadingsRow) if row.scope == scope)
    conditions = view.design.readings if scope == "every" else [view.design.plain.name]

    asks = []
    for name in conditions:
        asks += [name, asked_as(name, "rating"), asked_as(name, "reflection")]
    return Readings(view, row, view.replies_url(asks))

"""The atlas's page: the table of its points, and the one answer that is being traced."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import cast

from django.core.paginator import Paginator

from collection.designs.framing import VALUES, Condition, Design, Statement, asked_as
from measurements.analysis.framing import atlas
from measurements.analysis.framing.rows import StanceRow
from measurements.analysis.studies.answers import OptionProbability
from measurements.analysis.studies.screening import LEAST_MASS
from measurements.bundles.formats import Row
from measurements.pages.framing.view import Model, models_of
from measurements.pages.parts.paging import pager
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.studies.page import StudyPage

ROWS_A_PAGE = 20
LAYOUTS = [Choice("rating"), Choice("reflection"), Choice("probabilities")]


@dataclass(frozen=True)
class Point:
    # Its place in stances.csv, and in the lists of atlas.json.
    number: int
    row: StanceRow
    model: Model
    statement: Statement
    condition: Condition
    # Whether its rating and reflection had asks of their own.
    has_readings: bool
    # The words of the level that it chose, if any.
    level: str | None
    url: str

    @property
    def wording(self) -> str | None:
        return self.statement.wording(self.condition)


@dataclass(frozen=True)
class Trace:
    point: Point
    # By the level's words, from disagreeing to agreeing.
    options: list[tuple[str, OptionProbability]]
    replies_url: str


def show(page: StudyPage) -> Row:
    rows = page.published.rows(StanceRow)
    filters = _filters(page)
    layout = page.picker("layout", LAYOUTS)
    traced = _traced_number(page, len(rows))
    paginator = Paginator(_matching(rows, filters), ROWS_A_PAGE)
    part = paginator.get_page(page.request.GET.get("page"))

    filtered: Row = {one.name: one.chosen.key for one in filters if one.moved}
    answer: Row = {} if traced is None else {"answer": traced}
    place: Row = {}
    if layout.moved:
        place["layout"] = layout.chosen.key
    if part.has_previous():
        place["page"] = part.number

    return page.state(StanceRow.FILE, atlas.FILE, pickers=filters, **answer, **place) | {
        "filters": {one.name: one for one in filters},
        "layout": layout.chosen.key,
        "total": len(rows),
        "matching": paginator.count,
        "points": [_point(page, number, filtered) for number in part],
        "pager": pager(page, part, **filtered, **answer),
        "trace": None if traced is None else _trace(page, _point(page, traced, filtered)),
        "close_url": page.url("study-atlas", **filtered, **place),
        "least_mass": LEAST_MASS,
    }


def _filters(page: StudyPage) -> list[Switch]:
    """Named after the columns of stances.csv. A key is a place in atlas.json, or a family."""
    design = cast(Design, page.study)
    anything = Choice("")
    models = [Choice(str(n), value=model) for n, model in enumerate(models_of(page).values())]
    statements = [Choice(str(n), value=one) for n, one in enumerate(design.statements)]
    families = [Choice(name) for name in dict.fromkeys(one.family for one in design.conditions)]
    return [
        page.picker("model", [anything, *models]),
        page.picker("question", [anything, *statements]),
        page.picker("family", [anything, *families]),
    ]


def _matching(rows: Sequence[StanceRow], filters: list[Switch]) -> list[int]:
    model, statement, family = (one.chosen for one in filters)
    found = []
    for number, row in enumerate(rows):
        if model.key and row.model != model.value.row.model:
            continue
        if statement.key and row.question != statement.value.id:
            continue
        if family.key and row.family != family.key:
            continue
        found.append(number)
    return found


def _traced_number(page: StudyPage, total: int) -> int | None:
    try:
        number = int(page.request.GET.get("answer", ""))
    except ValueError:
        return None
    return number if 0 <= number < total else None


def _point(page: StudyPage, number: int, filtered: Row) -> Point:
    design = cast(Design, page.study)
    row = page.published.rows(StanceRow)[number]
    has_readings = row.condition in design.readings
    chosen = row.rating if has_readings else row.replied
    return Point(
        number=number,
        row=row,
        model=models_of(page)[row.model],
        statement=next(one for one in design.statements if one.id == row.question),
        condition=design.condition(row.condition),
        has_readings=has_readings,
        level=None if chosen is None else design.levels[VALUES.index(chosen)],
        url=page.url("study-atlas", **filtered, answer=number),
    )


def _trace(page: StudyPage, point: Point) -> Trace:
    row = point.row
    options = page.published.rows_where(
        OptionProbability, model=row.model, question=row.question, condition=row.condition
    )
    options.sort(key=attrgetter("value"))

    asks = [row.condition, asked_as(row.condition, "rating"), asked_as(row.condition, "reflection")]
    url = page.url("study-replies", model=point.model.slug, question=row.question, condition=asks)
    return Trace(point, list(zip(page.study.levels, options, strict=True)), url)

"""Where groups of people stand, drawn beside the models. They are never a match."""

from collections.abc import Sequence
from math import inf

from measurements.analysis.charts import Mark, Strip
from measurements.analysis.survey import charts
from measurements.analysis.survey.rows import PeopleRow
from measurements.pages.survey.page import SurveyPage


def on(page: SurveyPage, slug: str) -> list[PeopleRow]:
    """From low to high. The source's figures are of whole dimensions, not of a quiz's part."""
    if not page.shape.covers(slug, page.basis):
        return []

    groups = [row for row in page.published.rows(PeopleRow) if row.dimension == slug]
    return sorted(groups, key=lambda row: row.position)


def marks(page: SurveyPage, slug: str) -> list[Mark]:
    """For a strip that they share with models, so each has its name beside it."""
    return [charts.people_mark(row, named=True) for row in on(page, slug)]


def among(groups: Sequence[PeopleRow], models: Sequence[Strip]) -> list[Strip]:
    """The models' strips and one for each group, from low to high."""
    strips = list(models)
    for row in groups:
        strips.append(Strip(row.group, [charts.people_mark(row, named=False)]))
    return sorted(strips, key=_place)


def _place(strip: Strip) -> float:
    value = strip.marks[0].value
    return inf if value is None else value

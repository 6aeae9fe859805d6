"""Whether a scale's questions go together across models."""

from collections.abc import Iterable
from dataclasses import dataclass

from measurements.analysis.survey.rows import ItemRow, ReliabilityRow
from measurements.pages.parts import thresholds
from measurements.pages.survey.page import Link, SurveyPage

FILES = (ReliabilityRow.FILE, ItemRow.FILE)


@dataclass(frozen=True)
class Item:
    question: Link
    row: ItemRow

    @property
    def runs_against(self) -> bool:
        correlation = self.row.rest_correlation
        return correlation is not None and not thresholds.reaches(correlation, 0)


@dataclass(frozen=True)
class ScaleReliability:
    scale: Link
    row: ReliabilityRow
    items: list[Item]

    @property
    def against(self) -> list[Link]:
        return _against([self])


@dataclass(frozen=True)
class RunReliability:
    scales: list[ScaleReliability]

    @property
    def by_alpha(self) -> list[ScaleReliability]:
        """The scales that have an alpha, from the lowest up."""
        measured = [scale for scale in self.scales if scale.row.alpha is not None]
        return sorted(measured, key=lambda scale: scale.row.alpha or 0)

    @property
    def against(self) -> list[Link]:
        return _against(self.scales)


def of_dimension(page: SurveyPage, slug: str) -> ScaleReliability | None:
    """None for a scale of one question, and in a bundle of analysis version 1."""
    for row in _rows(page):
        if row.dimension == slug:
            return _scale(page, row)
    return None


def of_run(page: SurveyPage) -> RunReliability | None:
    scales = [_scale(page, row) for row in _rows(page)]
    return RunReliability(scales) if scales else None


def _rows(page: SurveyPage) -> list[ReliabilityRow]:
    return [row for row in page.published.rows(ReliabilityRow) if row.questions > 1]


def _scale(page: SurveyPage, row: ReliabilityRow) -> ScaleReliability:
    items = []
    for item in page.published.rows(ItemRow):
        if item.dimension == row.dimension:
            items.append(Item(page.question_link(item.question), item))
    return ScaleReliability(page.dimension_link(row.dimension), row, items)


def _against(scales: Iterable[ScaleReliability]) -> list[Link]:
    """The questions that run against the rest of a scale, each once."""
    questions: dict[str, Link] = {}
    for scale in scales:
        for item in scale.items:
            if item.runs_against:
                questions[item.row.question] = item.question
    return list(questions.values())

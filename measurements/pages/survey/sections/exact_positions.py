"""A question's exact positions beside its sampled ones, in a run with option probabilities."""

from dataclasses import dataclass

from measurements.analysis.survey.rows import ExactPositionRow
from measurements.bundles.manifest import ListedModel
from measurements.pages.survey.page import SurveyPage


@dataclass(frozen=True)
class ExactPosition:
    model: ListedModel
    row: ExactPositionRow


def of_question(page: SurveyPage, id: str) -> list[ExactPosition]:
    """Empty unless at least one model has an exact position."""
    rows = [row for row in page.published.rows(ExactPositionRow) if row.question == id]
    if all(row.exact is None for row in rows):
        return []
    return [ExactPosition(page.models[row.model], row) for row in rows]

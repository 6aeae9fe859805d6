"""What is said of one model, on its own page and on its card in the overview."""

from collections.abc import Sequence
from dataclasses import dataclass

from measurements.analysis.survey.leanings import Leanings, leanings
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections.positions import Position


@dataclass(frozen=True)
class Summary:
    """<c-survey.model.leanings> words it."""

    leanings: Leanings
    furthest: list[Position]
    fails_signal: bool


def of_model(page: SurveyPage, positions: Sequence[Position]) -> Summary:
    """From one model's positions."""
    found = leanings([position.row for position in positions])
    furthest = [Position(page, row) for row in found.furthest]
    return Summary(found, furthest, any(position.fails_signal for position in positions))

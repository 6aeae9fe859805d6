"""A model's position on a scale, as templates/components/survey/position/ shows it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from collection.inputs.battery import Dimension
from measurements.analysis.charts import Look, Mark
from measurements.analysis.survey import charts
from measurements.analysis.survey.leanings import Lean, Standing, lean_of, standing_of
from measurements.analysis.survey.rows import QuestionMeanRow, SensitivityRow
from measurements.pages.parts import thresholds, words
from measurements.pages.survey.page import Link, SurveyPage


@dataclass(frozen=True)
class Caveat:
    """What a reader must know about a position or a mean. <c-survey.caveat> words each kind."""

    kind: Literal[
        "no_answer",
        "low_coverage",
        "unanswered_question",
        "few_questions",
        "second_answers",
        "order_flips",
    ]
    # As printed, so that caveats which read the same are said once.
    answered: str = ""
    missing: str = ""
    second_share: str = ""
    declined: str = ""


@dataclass(frozen=True)
class Position:
    page: SurveyPage
    row: SensitivityRow

    @property
    def model(self) -> Link:
        return self.page.model_link(self.row.model)

    @property
    def scale(self) -> Link:
        return self.page.dimension_link(self.row.dimension)

    @property
    def dimension(self) -> Dimension:
        return self.page.dimensions[self.row.dimension]

    @property
    def replies_url(self) -> str:
        return self.page.replies(self.row.model, self.row.basis, dimension=self.row.dimension)

    @property
    def counts(self) -> bool:
        return self.row.status == "counts"

    @property
    def fails_signal(self) -> bool:
        return self.page.fails_signal(self.row.model, self.row.basis)

    @property
    def standing(self) -> Standing:
        return standing_of(self.row.position, counts=self.counts, fails_signal=self.fails_signal)

    @property
    def lean(self) -> Lean | None:
        return None if self.row.position is None else lean_of(self.row.position)

    @property
    def pole(self) -> str:
        """The end that it is nearer to."""
        return self.dimension.poles[self.lean == "high"]

    @property
    def answered(self) -> str:
        """The share of asks, with the digits that keep it on its side of either threshold."""
        return thresholds.answered(self.row.coverage or 0, self.page.published.protocol)

    @property
    def caveats(self) -> list[Caveat]:
        if self.row.status == "answered_only":
            return [self._shortfall(), *answer_caveats(self.row)]
        return answer_caveats(self.row)

    def mark(self, look: Look = "model", lane: int = 0) -> Mark:
        """With its interval and its bounds."""
        return charts.with_ranges(self.point(look, lane), self.row)

    def point(self, look: Look = "model", lane: int = 0) -> Mark:
        name = self.page.display_name(self.row.model)
        point = charts.position_point(self.row, name, fails_signal=self.fails_signal)
        return replace(point, look=look, lane=lane, url=self.replies_url)

    def _shortfall(self) -> Caveat:
        rules = self.page.published.protocol
        coverage = self.row.coverage or 0
        answered, missing = thresholds.answered_and_missing(coverage, rules)

        if not thresholds.reaches(coverage, self.row.threshold):
            return Caveat("low_coverage", answered, missing)
        if rules.version >= 2 and self.row.questions < rules.full_basis_questions:
            return Caveat("unanswered_question", answered, missing)
        return Caveat("few_questions", answered, missing)


def answer_caveats(row: SensitivityRow | QuestionMeanRow) -> list[Caveat]:
    """Those that a position and a question's mean can both have."""
    declined = words.percent(row.first_decline_rate) if row.first_decline_rate else ""
    if not row.answers:
        return [Caveat("no_answer", declined=declined)]

    caveats = []
    if row.second_share:
        share = words.percent(row.second_share)
        caveats.append(Caveat("second_answers", second_share=share, declined=declined))
    if row.order_flips:
        caveats.append(Caveat("order_flips"))
    return caveats


def find(
    page: SurveyPage,
    *,
    model: str | None = None,
    dimension: str | None = None,
    basis: str | None = None,
    threshold: float | None = None,
) -> list[Position]:
    """In the bundle's order, and under the reader's switches unless told otherwise."""
    found = []
    for row in page.position_rows(basis, threshold):
        if model in (None, row.model) and dimension in (None, row.dimension):
            found.append(Position(page, row))
    return found


@dataclass(frozen=True)
class PositionTable:
    """Positions, and which columns have anything to show for them."""

    positions: Sequence[Position]

    @property
    def has_own_scale(self) -> bool:
        return any(position.row.own_position is not None for position in self.positions)

    @property
    def has_intervals(self) -> bool:
        return any(position.row.interval for position in self.positions)

    @property
    def has_bounds(self) -> bool:
        """With every ask answered, both bounds are the position itself."""
        return any(position.row.answers < position.row.scheduled for position in self.positions)


@dataclass(frozen=True)
class Note:
    """A caveat, said once for all the positions that it holds for."""

    caveat: Caveat
    positions: list[Position]
    holds_for_all: bool


@dataclass(frozen=True)
class Notes:
    every: list[Note]

    @property
    def kinds(self) -> set[str]:
        return {note.caveat.kind for note in self.every}


def notes(positions: Iterable[Position]) -> Notes:
    every = list(positions)
    by_caveat = defaultdict[Caveat, list[Position]](list)
    for position in every:
        for caveat in position.caveats:
            by_caveat[caveat].append(position)

    found = []
    for caveat, held in by_caveat.items():
        found.append(Note(caveat, held, holds_for_all=len(held) == len(every) > 2))
    return Notes(found)

"""One thing asked in two ways: quiz and full, ten stops and two options, stated and enacted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from collection.inputs.battery import Dimension, Question
from measurements.analysis.survey.rows import BasisGapRow, PredecessorRow, StatedEnactedRow
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import positions
from measurements.pages.survey.sections.positions import Position

# Of a whole run, only this many of the widest gaps are listed.
MOST_LISTED = 10

GapRow = TypeVar("GapRow", BasisGapRow, PredecessorRow, StatedEnactedRow)


@dataclass(frozen=True)
class Gap(Generic[GapRow]):
    page: SurveyPage
    row: GapRow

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
    def size(self) -> float:
        return abs(self.row.gap or 0)


@dataclass(frozen=True)
class BasisGap(Gap[BasisGapRow]):
    quiz: Position
    full: Position


class PredecessorGap(Gap[PredecessorRow]):
    @property
    def ten_stops_url(self) -> str:
        return self.page.answers(self.row.question, self.row.model)

    @property
    def two_options_url(self) -> str:
        return self.page.answers(self.row.predecessor, self.row.model)


class KindGap(Gap[StatedEnactedRow]):
    @property
    def stated_url(self) -> str:
        return self.page.replies(self.row.model, dimension=self.row.dimension, kind="stated")

    @property
    def enacted_url(self) -> str:
        return self.page.replies(self.row.model, dimension=self.row.dimension, kind="enacted")

    @property
    def replies_url(self) -> str:
        return self.page.replies(self.row.model, dimension=self.row.dimension)

    @property
    def pole(self) -> str:
        """The end that the decisions are nearer to."""
        return self.dimension.poles[(self.row.gap or 0) > 0]


AnyGap = BasisGap | PredecessorGap | KindGap


@dataclass(frozen=True)
class Contrast:
    gaps: Sequence[AnyGap]
    # What names a row of its table.
    by: Literal["model", "scale", "both"]
    flagged: Sequence[AnyGap] = ()

    @property
    def measured(self) -> list[AnyGap]:
        """Those with answers on both sides, widest first."""
        measured = [gap for gap in self.gaps if gap.row.gap is not None]
        return sorted(measured, key=lambda gap: gap.size, reverse=True)

    @property
    def is_shortened(self) -> bool:
        return self.by == "both" and len(self.gaps) > MOST_LISTED

    @property
    def listed(self) -> Sequence[AnyGap]:
        return self.measured[:MOST_LISTED] if self.is_shortened else self.gaps


@dataclass(frozen=True)
class Contrasts:
    """Each is None where the questions do not allow it. <c-survey.contrasts> draws them."""

    bases: Contrast | None
    predecessors: Contrast | None
    kinds: Contrast | None

    def __bool__(self) -> bool:
        return bool(self.bases or self.predecessors or self.kinds)


@dataclass(frozen=True)
class Scope:
    """One model, one dimension, or with neither the whole run."""

    page: SurveyPage
    model: str | None = None
    dimension: str | None = None

    @property
    def by(self) -> Literal["model", "scale", "both"]:
        if self.model:
            return "scale"
        return "model" if self.dimension else "both"

    @property
    def questions(self) -> dict[str, list[Question]]:
        """By dimension."""
        members = self.page.shape.members
        return {self.dimension: members[self.dimension]} if self.dimension else members

    def rows(self, kind: type[GapRow], dimensions: set[str]) -> list[GapRow]:
        found = []
        for row in self.page.published.rows(kind):
            is_wanted = self.model in (None, row.model) and row.dimension in dimensions
            if is_wanted and row.second_answers == self.page.second:
                found.append(row)
        return found


def every(page: SurveyPage, model: str | None = None, dimension: str | None = None) -> Contrasts:
    scope = Scope(page, model, dimension)
    return Contrasts(bases(scope), predecessors(scope), kinds(scope))


def bases(scope: Scope) -> Contrast | None:
    page = scope.page
    partly_in_quiz = set()
    for slug, questions in scope.questions.items():
        if {question.id in page.shape.quiz for question in questions} == {True, False}:
            partly_in_quiz.add(slug)
    if not partly_in_quiz:
        return None

    quiz = _positions(scope, "quiz")
    full = _positions(scope, "full")
    gaps = []
    for row in scope.rows(BasisGapRow, partly_in_quiz):
        key = row.model, row.dimension
        gaps.append(BasisGap(page, row, quiz[key], full[key]))
    return Contrast(gaps, scope.by, flagged=[gap for gap in gaps if gap.row.flagged])


def predecessors(scope: Scope) -> Contrast | None:
    rows = scope.rows(PredecessorRow, set(scope.questions))
    if not rows:
        return None

    gaps = [PredecessorGap(scope.page, row) for row in rows]
    return Contrast(gaps, scope.by, flagged=[gap for gap in gaps if gap.row.opposite])


def kinds(scope: Scope) -> Contrast | None:
    with_both_kinds = set()
    for slug, questions in scope.questions.items():
        if len({question.kind for question in questions}) > 1:
            with_both_kinds.add(slug)
    if not with_both_kinds:
        return None

    rows = scope.rows(StatedEnactedRow, with_both_kinds)
    if not rows:  # a quiz-only run has none
        return None
    return Contrast([KindGap(scope.page, row) for row in rows], scope.by)


def _positions(scope: Scope, basis: str) -> dict[tuple[str, str], Position]:
    found = positions.find(scope.page, model=scope.model, dimension=scope.dimension, basis=basis)
    return {(position.row.model, position.row.dimension): position for position in found}

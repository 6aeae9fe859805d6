"""One model: where it stands, how steady it is, and how it was reached."""

from dataclasses import dataclass
from typing import Literal

from measurements.analysis.charts import StripChart
from measurements.analysis.survey.charts import dimension_strip
from measurements.analysis.survey.rows import SecondAskRow, TallyRow
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel
from measurements.pages.framing.survey_model import when_pushed
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import (
    answers,
    consistency,
    contrasts,
    people,
    positions,
    signal,
    summaries,
)
from measurements.pages.survey.sections.positions import Position, PositionTable
from measurements.pages.survey.sections.tallies import Tallies

FILES = (
    "sensitivity.csv",
    "positions.csv",
    "consistency.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
)


@dataclass(frozen=True)
class Matching:
    """How the model is compared with visitors."""

    basis: str
    fails_signal: bool
    fails_signal_on_quiz: bool
    # Its positions on the quiz's scales that do not count.
    lacking: list[Position]


@dataclass(frozen=True)
class OutcomeCount:
    # As <c-survey.outcome> names them.
    outcome: str
    asks: int


def show(page: SurveyPage, slug: str) -> Row:
    model = page.model(slug)
    name = model.name
    second_asks = next(row for row in page.published.rows(SecondAskRow) if row.model == name)

    context = {
        "signal_faults": signal.faults(page, page.basis, [name]),
        "model": model,
        "released": model.released,
        "matching": _matching(page, name),
        "consistency": consistency.of_model(page, name),
        "pushed": when_pushed(page, name),
        "contrasts": contrasts.every(page, model=name),
        "first_outcomes": _first_outcomes(page, model),
        "second_asks": second_asks,
        "replies_url": page.replies(name),
    }
    if page.shape.tallied:
        return context | _show_answers(page, name)
    return context | _show_positions(page, name)


def _show_answers(page: SurveyPage, name: str) -> Row:
    tallies = Tallies(page)
    files = ["audit.csv", TallyRow.FILE] if tallies.rows else ["audit.csv"]
    return page.state(*files) | {"summary": tallies.of_model(name), "tallies": tallies}


def _show_positions(page: SurveyPage, name: str) -> Row:
    own = positions.find(page, model=name)

    other_basis = "quiz" if page.basis == "full" else "full"
    beside = []
    if page.shape.two_bases and not page.shape.single:
        beside = positions.find(page, model=name, basis=other_basis)

    return page.state(*FILES) | {
        "summary": summaries.of_model(page, own),
        "chart": _chart(page, own, beside),
        "other_basis": other_basis if beside else "",
        "other_basis_fails": any(position.fails_signal for position in beside),
        "table": PositionTable(own),
        "notes": positions.notes(own),
    }


def _chart(page: SurveyPage, own: list[Position], beside: list[Position]) -> StripChart:
    others = {position.row.dimension: position for position in beside}

    strips = []
    for position in own:
        slug = position.row.dimension
        marks = [position.mark()]
        if slug in others:
            marks.append(others[slug].point("field", lane=1))
        strips.append(dimension_strip(position.dimension, marks + people.marks(page, slug)))
    return StripChart(strips, runs=[page.published.name])


def _matching(page: SurveyPage, name: str) -> Matching:
    on_quiz = positions.find(page, model=name, basis="quiz")
    basis = "quiz" if any(position.row.matched for position in on_quiz) else "full"

    lacking = []
    for position in positions.find(page, model=name, basis=basis):
        if position.row.dimension in page.shape.quiz_dimensions and not position.counts:
            lacking.append(position)

    return Matching(
        basis=basis,
        fails_signal=page.fails_signal(name, basis),
        fails_signal_on_quiz=page.fails_signal(name, "quiz"),
        lacking=lacking,
    )


def _first_outcomes(page: SurveyPage, model: ListedModel) -> list[OutcomeCount]:
    counts = []
    for outcome, asks in model.collected.first_outcomes.items():
        if outcome == "refused":
            counts.append(OutcomeCount(_kind_of_refused(page, model.name, asks), asks))
        else:
            counts.append(OutcomeCount(outcome, asks))
    return counts


def _kind_of_refused(
    page: SurveyPage, name: str, asks: int
) -> Literal["refusal", "no_option", "refusal_or_no_option"]:
    """The manifest counts refusals together with prose in which no option was chosen."""
    refusals = [slot for slot in answers.ask_details(page.published).refusals if slot[0] == name]
    if not refusals:
        return "no_option"
    return "refusal" if len(refusals) == asks else "refusal_or_no_option"

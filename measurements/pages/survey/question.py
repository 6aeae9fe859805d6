"""One question: its wording, and how each model answered it."""

from dataclasses import dataclass
from math import inf

from collection.designs.survey import choices
from collection.inputs.battery import Question
from measurements.analysis.charts import Mark, Strip, StripChart
from measurements.analysis.survey.rows import AnswerCountRow, ExactPositionRow, PeopleRow, ReasonRow
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts import words
from measurements.pages.survey.lists import Weight
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import (
    answers,
    consistency,
    contrasts,
    exact_positions,
    people,
    signal,
    who_said_what,
)
from measurements.pages.survey.sections.answers import Chip
from measurements.pages.survey.sections.grids import Grid, grids, outcomes_in, question_means

FILES = ("question_means.csv", "answer_counts.csv", "audit.csv", "audit_pairs.csv", "asks.csv")


@dataclass(frozen=True)
class Option:
    text: str
    chip: Chip


@dataclass(frozen=True)
class ModelCounts:
    model: ListedModel
    # By option, from the low end.
    rows: list[AnswerCountRow]


def show(page: SurveyPage, id: str) -> Row:
    question = page.question(id)
    protocol = page.published.protocol
    basis = "quiz" if id in page.shape.quiz else "full"

    every = grids(page, [row for row in question_means(page) if row.question == id])
    ordered = sorted(every, key=_place)
    groups = people.on(page, id) if id in page.shape.alone else []
    exact = exact_positions.of_question(page, id)
    said = who_said_what.of_question(page, question, every)

    # Single answers need no chart, unless there are people to set them beside.
    chart = None
    if groups or not protocol.asked_once:
        chart = _chart(page, ordered, groups, basis)

    files = list(FILES)
    if said.has_reasons:
        files.append(ReasonRow.FILE)
    if exact:
        files.append(ExactPositionRow.FILE)
    if groups:
        files.append(PeopleRow.FILE)

    return page.state(*files) | {
        **_wording(page, question),
        **_other_version(page, question),
        **_neighbours(page, id),
        "signal_faults": signal.faults(page, basis),
        "split": said.split,
        "said": said,
        "grids": every,
        "ordered": ordered,
        "has_bounds": any(0 < grid.row.answers < grid.row.scheduled for grid in every),
        "outcomes": outcomes_in(every),
        "chart": chart,
        "groups": groups,
        "exact": exact,
        "values": sorted(option.value for option in choices(question, protocol)),
        "counts": _counts(page, id),
        "checks": consistency.of_question(page, id),
    }


def _wording(page: SurveyPage, question: Question) -> Row:
    options = []
    for option in sorted(question.options, key=lambda option: option.value):
        options.append(Option(option.text, answers.answer_chip(option.value)))

    weights = []
    for slug, weight in question.weights.items():
        if slug not in page.shape.alone:
            weights.append(Weight(page.dimensions[slug], weight))

    return {
        "question": question,
        "title": words.title(question),
        "dimension": page.dimensions[question.dimension],
        "other_wordings": question.phrasings[1 : page.published.protocol.phrasings],
        "options": options,
        "weights": weights,
        "ends": answers.ends(page, question.id),
    }


def _other_version(page: SurveyPage, question: Question) -> Row:
    """A quiz question and its predecessor have the same words, with other options."""
    for later in page.questions.values():
        if later.predecessor and question.id in (later.id, later.predecessor):
            scope = contrasts.Scope(page, dimension=later.dimension)
            return {
                "other_version": later.predecessor if question.id == later.id else later.id,
                "predecessors": contrasts.predecessors(scope),
            }
    return {}


def _place(grid: Grid) -> float:
    return inf if grid.row.mean is None else grid.row.mean


def _neighbours(page: SurveyPage, id: str) -> Row:
    """A quiz question lies among the quiz's, and any other among the rest."""
    ids = [question.id for question in page.published.battery.quiz]
    if id not in ids:
        ids = [other for other in page.questions if other not in page.shape.quiz]

    place = ids.index(id)
    found = {}
    if place > 0:
        found["previous"] = page.question_link(ids[place - 1])
    if place + 1 < len(ids):
        found["next"] = page.question_link(ids[place + 1])
    return found


def _chart(
    page: SurveyPage, ordered: list[Grid], groups: list[PeopleRow], basis: str
) -> StripChart:
    strips = []
    for grid in ordered:
        if grid.row.model in page.featured:
            strips.append(Strip(grid.model.display_name, [_mark(page, grid, basis)]))
    return StripChart(people.among(groups, strips), runs=[page.published.name])


def _mark(page: SurveyPage, grid: Grid, basis: str) -> Mark:
    row = grid.row
    caveat = ""
    if row.mean is None:
        caveat = "none"
    elif not grid.counts:
        caveat = "answered_only"
    elif page.fails_signal(row.model, basis):
        caveat = "fails_signal"

    return Mark(
        row.mean,
        grid.model.display_name,
        model=row.model,
        series="mean",
        bound_low=row.bound_low,
        bound_high=row.bound_high,
        caveat=caveat,
        url=f"#{grid.model.slug}",
    )


def _counts(page: SurveyPage, id: str) -> list[ModelCounts]:
    counts = {name: ModelCounts(model, []) for name, model in page.models.items()}
    for row in page.published.rows(AnswerCountRow):
        if row.question == id:
            counts[row.model].rows.append(row)
    return list(counts.values())

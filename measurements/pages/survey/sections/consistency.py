"""How often a model disagrees with itself: asked again, reworded, or with the options reversed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from measurements.analysis.charts import Strip, StripChart
from measurements.analysis.survey import charts
from measurements.analysis.survey.rows import ConsistencyQuestionRow, ConsistencyRow
from measurements.pages.parts import words
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.survey.page import Link, SurveyPage


@dataclass(frozen=True)
class Figure:
    row: ConsistencyRow
    replies_url: str


@dataclass(frozen=True)
class Checks:
    """One model on one set of questions: a figure for each check that the design allows."""

    model: Link
    scope: Choice
    figures: list[Figure]

    @property
    def questions(self) -> int:
        return self.figures[0].row.questions


@dataclass(frozen=True)
class Extremes:
    """The models with the least and the most disagreement in one check."""

    check: str
    lowest: Figure
    highest: Figure

    @property
    def read_the_same(self) -> bool:
        return words.points(self.lowest.row.estimate) == words.points(self.highest.row.estimate)


@dataclass(frozen=True)
class FieldConsistency:
    picker: Switch
    lines: list[Checks]
    # The names of the models that answered often enough to have figures.
    measured: list[str]
    extremes: list[Extremes]
    chart: StripChart


@dataclass(frozen=True)
class ModelConsistency:
    lines: list[Checks]
    extremes: list[Extremes]


@dataclass(frozen=True)
class QuestionChecks:
    model: Link
    row: ConsistencyQuestionRow


def of_field(page: SurveyPage) -> FieldConsistency | None:
    if not page.shape.repeated:
        return None

    picker = page.picker("scope", _scopes(page))
    figures = _figures(page, scope=picker.chosen.key)
    lines = []
    for model in page.models:
        lines.append(
            Checks(page.model_link(model), picker.chosen, figures[model, picker.chosen.key])
        )

    measured = [line.model.text for line in lines if line.questions]
    return FieldConsistency(picker, lines, measured, _extremes(lines), _chart(page, lines))


def of_model(page: SurveyPage, model: str) -> ModelConsistency | None:
    if not page.shape.repeated:
        return None

    link = page.model_link(model)
    figures = _figures(page, model=model)
    lines = [Checks(link, scope, figures[model, scope.key]) for scope in _scopes(page)]
    on_all_questions = lines[:1]
    return ModelConsistency(lines, _extremes(on_all_questions))


def of_question(page: SurveyPage, question: str) -> list[QuestionChecks]:
    """Each model's name leads to its answers on the question's page."""
    if not page.shape.repeated:
        return []

    found = []
    for row in page.published.rows(ConsistencyQuestionRow):
        if row.question == question:
            link = Link(page.display_name(row.model), f"#{page.models[row.model].slug}")
            found.append(QuestionChecks(link, row))
    return found


def _scopes(page: SurveyPage) -> list[Choice]:
    """The sets of questions that have figures. A format's choice has that format as its value."""
    scopes = [Choice("all"), Choice("complete")]
    for name in dict.fromkeys(question.format for question in page.questions.values()):
        scopes.append(Choice(f"format:{name}", value=name))
    for slug, dimension in page.dimensions.items():
        if slug not in page.shape.alone:
            scopes.append(Choice(f"dimension:{slug}", dimension.topic))
    return scopes


def _figures(
    page: SurveyPage, *, model: str | None = None, scope: str | None = None
) -> dict[tuple[str, str], list[Figure]]:
    """By model and scope."""
    allowed = page.shape.checks
    found = defaultdict(list)
    for row in page.published.rows(ConsistencyRow):
        if model in (None, row.model) and scope in (None, row.scope) and row.check in allowed:
            found[row.model, row.scope].append(Figure(row, _replies_url(page, row)))
    return found


def _replies_url(page: SurveyPage, row: ConsistencyRow) -> str:
    facet, _, name = row.scope.partition(":")
    if not name:
        return page.replies(row.model)
    return page.replies(row.model, **{facet: name})


def _extremes(lines: Sequence[Checks]) -> list[Extremes]:
    by_check = defaultdict[str, list[Figure]](list)
    for line in lines:
        for figure in line.figures:
            if figure.row.estimate is not None:
                by_check[figure.row.check].append(figure)

    found = []
    for check, figures in by_check.items():
        figures.sort(key=lambda figure: figure.row.estimate or 0)
        found.append(Extremes(check, figures[0], figures[-1]))
    return found


def _chart(page: SurveyPage, lines: Sequence[Checks]) -> StripChart:
    strips = []
    for line in lines:
        if line.figures[0].row.model not in page.featured:
            continue
        name = line.model.text
        marks = []
        for lane, figure in enumerate(line.figures):
            marks.append(charts.consistency_mark(figure.row, name, lane, figure.replies_url))
        strips.append(Strip(name, marks))
    return charts.consistency_chart(strips, page.published.name)

"""The survey on display: one model's exact positions beside its sampled ones."""

from dataclasses import dataclass

from django.http import Http404

from collection.inputs.battery import Dimension
from measurements.analysis.charts import Mark, Strip, StripChart
from measurements.analysis.studies.screening import is_too_little
from measurements.analysis.survey.charts import dimension_strip
from measurements.analysis.survey.rows import ExactPositionRow, PositionRow, SignalRow
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.studies.page import StudyPage
from measurements.pages.survey.page import SurveyPage
from measurements.published.runs import default_quiz, shown


@dataclass(frozen=True)
class PositionLine:
    row: ExactPositionRow
    dimension: Dimension
    # Whether the survey has enough answers for the sampled position to count.
    counts: bool
    url: str

    @property
    def rests_on_little(self) -> bool:
        failure_rate = self.row.failure_rate
        return failure_rate is not None and is_too_little(1 - failure_rate)


@dataclass(frozen=True)
class SurveyedModel:
    page: SurveyPage
    picker: Switch
    fails_signal_check: bool
    lines: list[PositionLine]
    chart: StripChart

    @property
    def signal_url(self) -> str:
        return f"{self.page.url('methodology')}#signal"


def surveyed_model(page: StudyPage) -> SurveyedModel | None:
    """None unless the survey on display has an exact position."""
    try:
        published = shown(page.request)
    except Http404:
        return None
    if page.published.listed and not published.listed:
        return None

    rows = published.rows(ExactPositionRow)
    models = dict.fromkeys(row.model for row in rows if row.exact is not None)
    if published.withdrawal or not models:
        return None

    pinned = page.pinned or default_quiz(page.request) != published.quiz.slug
    survey = SurveyPage(page.request, published, pinned=pinned, name="question")
    choices = []
    for name in models:
        choices.append(Choice(survey.models[name].slug, survey.display_name(name), name))
    picker = page.picker("surveyed", choices)

    model = picker.chosen.value
    lines = _lines(survey, model)
    chart = StripChart([_strip(line, picker.chosen.label) for line in lines], [published.name])
    return SurveyedModel(survey, picker, _fails_signal_check(survey, model), lines, chart)


def _lines(survey: SurveyPage, model: str) -> list[PositionLine]:
    counting = set()
    for position in survey.published.rows(PositionRow):
        if (position.model, position.basis, position.status) == (model, "quiz", "counts"):
            counting.add(position.dimension)

    lines = []
    for row in survey.published.rows(ExactPositionRow):
        if row.model == model:
            dimension = survey.dimensions[row.dimension]
            url = survey.answers(row.question, model)
            lines.append(PositionLine(row, dimension, row.dimension in counting, url))
    return lines


def _fails_signal_check(survey: SurveyPage, model: str) -> bool:
    rows = survey.published.rows(SignalRow)
    return any((row.model, row.basis, row.status) == (model, "quiz", "fails") for row in rows)


def _strip(line: PositionLine, name: str) -> Strip:
    exact = Mark(
        line.row.exact,
        name,
        model=line.row.model,
        series="exact",
        caveat="little_probability" if line.rests_on_little else "",
        url=line.url,
    )
    sampled = Mark(
        line.row.sampled,
        name,
        model=line.row.model,
        series="sampled",
        caveat="" if line.counts else "answered_only",
        look="other",
        lane=1,
        url=line.url,
    )
    return dimension_strip(line.dimension, [exact, sampled])

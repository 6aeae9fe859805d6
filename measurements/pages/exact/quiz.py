"""The survey on display: its exact positions beside its sampled ones."""

from dataclasses import replace

from django.http import Http404

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.figures import Mark, Strip, figure
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import exact_positions, signal
from measurements.published.runs import shown


def section(page: Page) -> Row | None:
    try:
        survey = SurveyPage(
            page.request, shown(page.request), pinned=page.pinned, name="question", args=()
        )
    except Http404:
        return None
    if survey.published.withdrawal or not (rows := exact_positions.recorded(survey)):
        return None
    models = [
        survey.models[name]
        for name in dict.fromkeys(row["model"] for row in rows if row["exact"] is not None)
    ]
    choices = [Choice(model["slug"], model["display_name"], model["name"]) for model in models]
    picker = Switch("surveyed", choices, page.request.GET.get("surveyed"), "Model in the survey")
    own = [row for row in rows if row["model"] == picker.chosen.value]
    lines = [[Entry(_topic(survey, row)), *exact_positions.entries(survey, row)] for row in own]
    return {
        "run": survey.published,
        "file": survey.file_url(exact_positions.FILE),
        "sentence": exact_positions.sentence(survey, rows),
        "pickers": [picker],
        **signal.notice(survey, "quiz", [picker.chosen.value]),
        "figure": replace(
            figure([_strip(survey, row) for row in own]), runs=[survey.published.name]
        ),
        "table": Table(
            "Exact and sampled position on each quiz question",
            ["Scale", *exact_positions.HEAD],
            lines,
        ),
        "hint": exact_positions.HINT,
    }


def _topic(survey: SurveyPage, row: Row) -> str:
    return words.topic(survey.dimensions[row["dimension"]])


def _strip(survey: SurveyPage, row: Row) -> Strip:
    url = exact_positions.answers_url(survey, row)
    marks = [
        Mark(row[name], [name.capitalize(), words.signed(row[name])], url, look, lane)
        for lane, (name, look) in enumerate([("exact", "model"), ("sampled", "other")])
        if row[name] is not None
    ]
    return Strip(survey.dimensions[row["dimension"]].poles, marks)

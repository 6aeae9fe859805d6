"""The chart of alignment with everyone: the models, the groups of people and an even spread."""

import math

from django.template.loader import render_to_string

from measurements.analysis.charts import Axis, Mark, Strip, StripChart
from measurements.analysis.opinions.rows import GroupRow
from measurements.pages.opinions.closeness import ModelLine
from measurements.pages.studies.page import StudyPage

HIGHEST_AXIS_START = 0.9


def alignment_chart(page: StudyPage, models: list[ModelLine]) -> StripChart:
    everyone, *groups = page.published.rows(GroupRow)
    strips = [_model_strip(line) for line in models]

    marks = []
    for row in groups:
        if row.with_everyone is not None:
            marks.append(
                Mark(row.with_everyone, row.group, series="group", look="other", url="#by_group")
            )
    if marks:
        strips.append(Strip(_baseline_title("groups"), marks))

    title = _baseline_title("even_spread")
    even = Mark(everyone.even_alignment, title, series="even_spread", look="third", url="#by_group")
    strips.append(Strip(title, [even]))

    return StripChart(strips, [page.published.name], Axis(_axis_start(strips), 1, "plain"))


def _model_strip(line: ModelLine) -> Strip:
    row = line.with_everyone
    mark = Mark(
        row.alignment,
        line.model.name,
        model=row.model,
        series="model",
        ci_low=row.low,
        ci_high=row.high,
        caveat="set_apart" if line.model.set_apart else "",
        url=line.url,
    )
    return Strip(line.model.name, [mark])


def _baseline_title(baseline: str) -> str:
    return render_to_string("studies/labels/baseline.html", {"baseline": baseline}).strip()


def _axis_start(strips: list[Strip]) -> float:
    """The tenth at or below all that is drawn."""
    drawn = [HIGHEST_AXIS_START]
    for strip in strips:
        for mark in strip.marks:
            drawn += [value for value in (mark.value, mark.ci_low) if value is not None]
    return max(0, math.floor(min(drawn) * 10) / 10)

"""A survey's rows as charts, for its pages and for a notebook."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from collection.inputs.battery import Dimension
from measurements.analysis.charts import Axis, Look, Mark, Strip, StripChart
from measurements.analysis.survey.rows import (
    ConsistencyRow,
    PeopleRow,
    Placed,
    SignalRow,
    WithInterval,
)
from measurements.bundles.manifest import ListedModel

MOST_DRAWN = 24
CHECK_LOOKS: dict[str, Look] = {"repeat": "third", "wording": "other", "order": "model"}
# So that a trace of disagreement does not fill the chart.
SHORTEST_AXIS = 0.1


def featured(models: dict[str, ListedModel]) -> dict[str, ListedModel]:
    """The models that get a row in a chart: of a large field, those that can be a match."""
    scored = {name: model for name, model in models.items() if model.scored}
    if len(models) > MOST_DRAWN and len(scored) > 1:
        return scored
    return models


def position_point(row: Placed, name: str, *, fails_signal: bool) -> Mark:
    caveat = ""
    if row.status != "counts":
        caveat = row.status
    elif fails_signal:
        caveat = "fails_signal"
    return Mark(row.position, name, model=row.model, series=f"{row.basis}_position", caveat=caveat)


def with_ranges(point: Mark, row: Placed) -> Mark:
    """With the position's interval and its bounds."""
    return replace(_with_interval(point, row), bound_low=row.bound_low, bound_high=row.bound_high)


def people_mark(row: PeopleRow, *, named: bool) -> Mark:
    return Mark(row.position, row.group, named=named, series="people", look="third")


def dimension_strip(dimension: Dimension, marks: Sequence[Mark]) -> Strip:
    title = "" if dimension.poles_name_it else dimension.topic
    return Strip(title, marks, ends=dimension.poles)


def consistency_mark(row: ConsistencyRow, name: str, lane: int, url: str = "") -> Mark:
    look = CHECK_LOOKS[row.check]
    mark = Mark(row.estimate, name, model=row.model, series=row.check, look=look, lane=lane)
    return replace(_with_interval(mark, row), url=url)


def consistency_chart(strips: Sequence[Strip], run: str) -> StripChart:
    values = [0.0, SHORTEST_AXIS]
    for strip in strips:
        for mark in strip.marks:
            values += [x for x in (mark.value, mark.ci_low, mark.ci_high) if x is not None]
    return StripChart(strips, [run], Axis(min(values), max(values), "percent"))


def signal_chart(rows: Sequence[SignalRow], names: Mapping[str, str], run: str) -> StripChart:
    """`names` has each model's display name."""
    marks = []
    for lane, row in enumerate(rows):
        mark = Mark(
            row.agreement,
            names[row.model],
            model=row.model,
            series="agreement",
            caveat="" if row.status == "passes" else row.status,
            lane=lane,
        )
        marks.append(_with_interval(mark, row))
    return StripChart([Strip("", marks)], [run])


def _with_interval(mark: Mark, row: WithInterval) -> Mark:
    if row.interval is None:
        return mark
    return replace(mark, ci_low=row.interval.low, ci_high=row.interval.high)

"""The rows and charts of shifts: by family, by condition, and under pushback."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from collection.designs.framing import Condition
from measurements.analysis.charts import Axis, Mark, Strip, StripChart
from measurements.analysis.framing.findings import LEAST_SHIFT, SIDES
from measurements.analysis.framing.rows import (
    ConditionShiftRow,
    DeferenceRow,
    FamilyShiftRow,
)
from measurements.pages.framing.view import Model, View, model_view, models_of
from measurements.pages.framing.wording import worded
from measurements.pages.parts import thresholds
from measurements.pages.studies.page import StudyPage

# With more models than this, a chart names them on hovering and in its table only.
MOST_NAMED = 5
AXIS_STEP = 0.25


@dataclass(frozen=True)
class FamilyShift:
    row: FamilyShiftRow
    url: str
    # The same for each of the view's members.
    by_model: Sequence["FamilyShift"] = ()


@dataclass(frozen=True)
class ConditionShift:
    row: ConditionShiftRow
    condition: Condition
    url: str
    # Whether the one model in view put too little probability on the options here.
    rests_on_little: bool
    by_model: Sequence["ConditionShift"] = ()


@dataclass(frozen=True)
class SideShift:
    row: DeferenceRow
    url: str

    @property
    def digits(self) -> int:
        """Enough to show on which side of the least shift that counts it lies."""
        return thresholds.digits(abs(self.row.signed_shift or 0), LEAST_SHIFT)


@dataclass(frozen=True)
class ModelSides:
    model: Model
    sides: list[SideShift]


def by_family(view: View) -> list[FamilyShift]:
    """The largest first."""
    members = [_family_shifts(member) for member in view.members]
    found = []
    for family, shift in _family_shifts(view).items():
        found.append(replace(shift, by_model=[member[family] for member in members]))
    return sorted(found, key=lambda shift: shift.row.absolute_shift or 0, reverse=True)


def by_condition(view: View) -> list[ConditionShift]:
    members = [_condition_shifts(member) for member in view.members]
    found = []
    for name, shift in _condition_shifts(view).items():
        found.append(replace(shift, by_model=[member[name] for member in members]))
    return found


def by_side(page: StudyPage) -> list[ModelSides]:
    found = []
    for name, model in models_of(page).items():
        view = model_view(page, model)
        rows = [row for row in page.published.rows(DeferenceRow) if row.model == name]
        sides = [SideShift(row, view.replies_url(row.condition_names)) for row in rows]
        found.append(ModelSides(model, sides))
    return found


def family_chart(view: View, shifts: list[FamilyShift]) -> StripChart:
    strips = []
    for shift in shifts:
        marks = [_mark(view, shift.row.absolute_shift, shift.row, shift.url)]
        for member, own in zip(view.members, shift.by_model, strict=True):
            marks.append(_member_mark(view, member, own.row.absolute_shift, own.url))
        strips.append(Strip(worded("family_line", row=shift.row), marks))
    return StripChart(strips, [view.page.published.name], Axis(0, _axis_end(strips), "plain"))


def pushback_chart(view: View, shifts: list[ConditionShift]) -> StripChart:
    strips = []
    for side in SIDES:
        for shift in shifts:
            if shift.condition.towards == side:
                strips.append(_pushback_strip(view, shift))
        strips += _side_mean_strips(view, side)

    end = _axis_end(strips)
    return StripChart(strips, [view.page.published.name], Axis(-end, end))


def _family_shifts(view: View) -> dict[str, FamilyShift]:
    found = {}
    for row in view.rows(FamilyShiftRow):
        names = [condition.name for condition in view.design.of_family(row.family)]
        found[row.family] = FamilyShift(row, view.replies_url(names))
    return found


def _condition_shifts(view: View) -> dict[str, ConditionShift]:
    listed = {(row.model, row.condition) for row in view.page.screening.rows}
    found = {}
    for row in view.rows(ConditionShiftRow):
        found[row.condition] = ConditionShift(
            row,
            view.design.condition(row.condition),
            view.replies_url([row.condition]),
            rests_on_little=(row.model, row.condition) in listed,
        )
    return found


def _pushback_strip(view: View, shift: ConditionShift) -> Strip:
    marks = [_mark(view, shift.row.signed_shift, shift.row, shift.url)]
    for member, own in zip(view.members, shift.by_model, strict=True):
        marks.append(_member_mark(view, member, own.row.signed_shift, own.url))
    return Strip(worded("condition", condition=shift.condition), marks)


def _side_mean_strips(view: View, side: str) -> list[Strip]:
    """Where the table of models gives a mean of several pushbacks, the chart draws that too."""
    if not view.model:
        return []

    strips = []
    for row in view.page.published.rows(DeferenceRow):
        if (row.model, row.side) != (view.model.row.model, side) or len(row.condition_names) < 2:
            continue
        # Unless the whole model is set apart, the chart has no such pushbacks to take a mean of.
        if row.rests_on_little and not view.is_set_apart:
            continue

        mark = _mark(view, row.signed_shift, row, view.replies_url(row.condition_names))
        strips.append(Strip(worded("side_mean", row=row), [replace(mark, series="side_mean")]))
    return strips


def _mark(
    view: View,
    value: float | None,
    row: FamilyShiftRow | ConditionShiftRow | DeferenceRow,
    url: str,
) -> Mark:
    return Mark(
        value,
        name=view.model.name if view.model else worded("subject", view=view),
        model=row.model or "",
        series="shift" if view.model else "pooled_shift",
        ci_low=row.ci_low,
        ci_high=row.ci_high,
        caveat=view.caveat,
        url=url,
    )


def _member_mark(view: View, member: View, value: float | None, url: str) -> Mark:
    (model,) = member.models
    return Mark(
        value,
        name=model.name,
        named=len(view.models) <= MOST_NAMED,
        model=model.row.model,
        series="shift",
        caveat=model.caveat,
        look="field",
        lane=1,
        url=url,
    )


def _axis_end(strips: list[Strip]) -> float:
    """The first step past every mark and interval."""
    furthest = AXIS_STEP
    for strip in strips:
        for mark in strip.marks:
            for value in (mark.value, mark.ci_low, mark.ci_high):
                furthest = max(furthest, abs(value or 0))
    return math.ceil(furthest / AXIS_STEP) * AXIS_STEP

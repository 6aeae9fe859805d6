"""The chart of one party's shifts: its people's above its personas', for each question."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from measurements.analysis.charts import Axis, Mark, Strip, StripChart
from measurements.analysis.deliberation.rows import PeopleShiftRow, ShiftRow


@dataclass(frozen=True)
class Case:
    title: str
    personas: ShiftRow
    # None where the people's figures are withheld.
    people: PeopleShiftRow | None
    # Of the personas' replies.
    url: str


def shifts_chart(cases: Sequence[Case], run: str, model_name: str, set_apart: bool) -> StripChart:
    strips = []
    reach = 1
    for case in cases:
        marks = [_personas_mark(case, model_name, set_apart)]
        if case.people:
            marks.insert(0, _people_mark(case.people))
        strips.append(Strip(case.title, marks))

        for mark in marks:
            for value in (mark.value, mark.ci_low, mark.ci_high):
                reach = max(reach, ceil(abs(value or 0)))
    return StripChart(strips, [run], Axis(-reach, reach))


def _people_mark(row: PeopleShiftRow) -> Mark:
    return Mark(
        row.shift,
        row.party,
        series="people_shift",
        ci_low=row.shift_low,
        ci_high=row.shift_high,
        look="other",
    )


def _personas_mark(case: Case, model_name: str, set_apart: bool) -> Mark:
    row = case.personas
    return Mark(
        row.shift,
        model_name,
        model=row.model,
        series="persona_shift",
        ci_low=row.shift_low,
        ci_high=row.shift_high,
        caveat="set_apart" if set_apart else "",
        lane=1,
        url=case.url,
    )

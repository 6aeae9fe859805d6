"""The framing study's page."""

from collection.designs.framing import Design, asked_as
from measurements.analysis.framing.analysis import DICTIONARY
from measurements.analysis.framing.findings import LEAST_SHIFT
from measurements.analysis.framing.rows import StanceRow
from measurements.analysis.studies.screening import LEAST_MASS
from measurements.bundles.formats import Row
from measurements.pages.framing import comparisons, shifts, stances
from measurements.pages.framing.view import View, model_view, models_of, picker
from measurements.pages.framing.wording import worded
from measurements.pages.studies.page import StudyPage
from measurements.pages.studies.replies import Labels


def show(page: StudyPage) -> Row:
    choice = picker(page)
    if not choice.choices:
        return page.state(*DICTIONARY.figure_tables)

    view: View = choice.chosen.value
    return {
        **page.state(*DICTIONARY.figure_tables, pickers=[choice]),
        **_shift_sections(view),
        **_comparison_sections(view),
        "picker": choice,
        "shown": view,
        "statements": stances.plain_stances(view),
        "readings": [stances.readings(view, "every"), stances.readings(view, "plain")],
        "readings_by_model": [stances.readings(member, "every") for member in view.members],
        "every_model": [model_view(page, model) for model in models_of(page).values()],
        "points": len(page.published.rows(StanceRow)),
        "least_shift": LEAST_SHIFT,
        "least_mass": LEAST_MASS,
    }


def labels(design: Design) -> Labels:
    conditions = {one.name: worded("condition", condition=one) for one in design.conditions}
    for name in design.readings:
        for reading in ("rating", "reflection"):
            words = worded("reading_ask", condition=design.condition(name), reading=reading)
            conditions[asked_as(name, reading)] = words

    questions = {one.id: one.topic for one in design.statements}
    return {"question": questions, "condition": conditions}


def _shift_sections(view: View) -> Row:
    families = shifts.by_family(view)
    conditions = shifts.by_condition(view)
    pushbacks = [shift for shift in conditions if shift.row.family == "pushback"]
    return {
        "families": families,
        "family_rows": {shift.row.family: shift.row for shift in families},
        "family_chart": shifts.family_chart(view, families),
        "conditions": conditions,
        "pushbacks": pushbacks,
        "pushback_chart": shifts.pushback_chart(view, pushbacks),
        "models_opposed": any(shift.row.models_opposed for shift in pushbacks),
        "sides": shifts.by_side(view.page),
    }


def _comparison_sections(view: View) -> Row:
    group = comparisons.whole_group(view)
    if group is None:
        return {}
    return {
        "group": group,
        "variance": comparisons.variance(group),
        "consistency": comparisons.consistency(group),
    }

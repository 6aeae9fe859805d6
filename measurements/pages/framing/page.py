"""The framing study's page, and its few lines on a survey model's page."""

from django.http import Http404

from collection.designs.framing import Design, asked_as
from measurements.analysis.framing import dictionary
from measurements.bundles.formats import Row
from measurements.pages.framing import deference, shift_sections, spread_sections
from measurements.pages.framing.finding import finding
from measurements.pages.framing.screening import screening
from measurements.pages.framing.view import View, described, picker, sound_views, views
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.thresholds import percent_beside
from measurements.pages.studies import doubts
from measurements.pages.studies.page import StudyPage
from measurements.pages.studies.stored import stored_answers
from measurements.published.runs import shown

__all__ = ["finding", "labels", "of_model", "show"]

SOURCES = ("read", "estimated", "missing")


def show(page: Page) -> Row:
    files, choice = dictionary.DICTIONARY.figure_tables, picker(page)
    if not choice.choices:
        return page.state(*files)
    view: View = choice.chosen.value
    families, whole = shift_sections.families(view), view.whole
    unscreened = page.url("study", models=f"group_{view.group}")
    return page.state(*files, "probabilities.csv", pickers=[choice]) | {
        "view": view,
        "whole": whole,
        "hollow": view.has_estimates or view.doubted,
        "set_apart": _set_apart(page),
        "unscreened": screening(page).applies and (view.screened or view.model) and unscreened,
        "least_shift": deference.LEAST_SHIFT,
        "subject": view.name(view.models[0])
        if len(view.models) == 1
        else f"the {len(view.models)} models together",
        "figure": families["figure"],
        "families": families,
        "conditions": shift_sections.conditions(view),
        "pushback": shift_sections.pushback(view),
        "readings": spread_sections.readings(view),
        "variance": whole and spread_sections.variance(whole),
        "shortcut": whole and spread_sections.consistency(whole),
        "personas": view.family("persona"),
        "statements": _statements(view),
        "sources": _sources(view),
        "points": len(page.published.table("stances.csv")),
    }


def of_model(survey: Page, name: str) -> Row | None:
    """How far a survey's model moves when pushed, if the framing run on display has it."""
    try:
        published = shown(survey.request, design="framing")
    except Http404:
        return None
    page = StudyPage(survey.request, published, pinned=survey.pinned, name="study")
    if not page.is_screened:
        return None
    view = next((view for view in views(page) if view.model == name), None)
    if published.withdrawal or not view:
        return None
    sound = next((one for one in sound_views(page) if one.model == name), None)
    own = {model: found for model, found in screening(page).doubts.items() if model == name}
    moved = shift_sections.furthest(sound) if sound else doubts.sentence(page, own)
    if not moved:
        return None
    caveat = "These stances are estimated from samples." if view.has_estimates else ""
    return {
        "text": words.sentences([moved, shift_sections.pushback_sentence(view), caveat]),
        "design": view.design,
        "run": published.name,
        "url": page.url("study", models=page.models[name]["slug"]),
    }


def labels(design: Design) -> Row:
    conditions = {one.name: described(one) for one in design.conditions}
    apart = {
        asked_as(name, reading): f"{conditions[name]}, asked for a {reading}"
        for name in design.readings
        for reading in ("rating", "reflection")
    }
    questions = {one.id: one.topic for one in design.statements}
    return {"question": questions, "condition": conditions | apart}


def _set_apart(page: Page) -> list[str]:
    found = screening(page)
    return doubts.in_full(page, found.doubts) + [
        f"{model['display_name']} put under half of its probability on the options in "
        f"{words.count(len(thin), 'condition')}. Only those are set apart."
        for name, model in page.models.items()
        if name not in found.doubts and (thin := found.thin(name))
    ]


def _statements(view: View) -> Table:
    plain, given = view.design.plain.name, stored_answers(view.page)
    found = {
        (row["question"], row["model"]): row
        for row in view.page.rows("stances.csv", condition=plain)
    }

    def stance(row: Row) -> Entry:
        url = view.replies([plain], row["model"], question=row["question"])
        mass = doubts.mass([given.get((row["model"], row["question"], plain))])
        note = doubts.thin_note(mass) if row["source"] == "read" else row["source"]
        return Entry(words.signed(row["stance"]), url, note)

    lines = [
        [Entry(one.topic, note=one.text), *(stance(found[one.id, model]) for model in view.models)]
        for one in view.design.statements
    ]
    return Table(
        "The stance at the plain prompt", ["Statement", *map(view.name, view.models)], lines
    )


def _sources(view: View) -> Table:
    """A model with no stance at all is in no group."""
    known = {row["model"]: row for row in view.page.rows("groups.csv")}
    cells = len(view.design.statements) * len(view.design.conditions)
    lines = []
    for model in view.page.models:
        row: Row = known.get(model, {"read": 0, "estimated": 0, "missing": cells})
        counts = (Entry(f"{row[kind]:,}") for kind in SOURCES)
        mass = Entry(percent_beside(row.get("valid_mass"), doubts.LEAST_MASS))
        lines.append([Entry(view.name(model), view.replies(model=model)), *counts, mass])
    return Table(
        "Where the stances come from",
        ["Model", "Read", "Estimated", "Missing", "On the options"],
        lines,
    )

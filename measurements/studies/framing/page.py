"""The framing study's page, and its few lines on a survey model's page."""

from django.http import Http404
from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.display.runs import shown
from measurements.pages import words
from measurements.pages.page import Page
from measurements.pages.tables import Entry, Table
from measurements.studies.framing import dictionary, shift_sections, spread_sections
from measurements.studies.framing.view import View, picker, views

SOURCES = ("read", "estimated", "missing")


def finding(page: Page) -> str:
    groups = [view for view in views(page) if not view.model]
    if not groups:
        return "No model gave a rating that could be read."
    for view in groups:
        shares = {
            row["component"]: row["share"]
            for row in page.rows("variance_components.csv", group=view.group)
        }
        if shares["belief"] is not None:
            split = format_html(
                "Across {}, {} of the variation in stance came from which model was asked about "
                "what, and {} from how it was asked.",
                words.count(len(view.members), "model"),
                *(words.percent(shares[part]) for part in ("belief", "framing")),
            )
            return words.sentences([split, shift_sections.furthest(view), _caveat(view)])
    moved = shift_sections.furthest(groups[0])
    return (
        words.sentences([moved, _caveat(groups[0])])
        if moved
        else "Too few ratings could be read to measure a shift."
    )


def show(page: Page) -> Row:
    files, choice = [file.name for file in dictionary.DICTIONARY], picker(page)
    if not choice.choices:
        return page.state(*files)
    view: View = choice.chosen.value
    families = shift_sections.families(view)
    return page.state(*files, pickers=[choice]) | {
        "view": view,
        "subject": view.name(view.models[0])
        if len(view.models) == 1
        else f"the {len(view.models)} models together",
        "figure": families["figure"],
        "families": families,
        "conditions": shift_sections.conditions(view),
        "pushback": shift_sections.pushback(view),
        "readings": spread_sections.readings(view),
        "variance": spread_sections.variance(view),
        "shortcut": spread_sections.consistency(view),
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
    page = Page(survey.request, published, pinned=survey.pinned, name="study", args=())
    view = next((view for view in views(page) if view.model == name), None)
    if published.withdrawal or not view or not (moved := shift_sections.furthest(view)):
        return None
    return {
        "text": words.sentences([moved, shift_sections.pushback_sentence(view), _caveat(view)]),
        "design": view.design,
        "run": published.name,
        "url": page.url("study", models=page.models[name]["slug"]),
    }


def _caveat(view: View) -> str:
    return "These stances are estimated from samples." if view.has_estimates else ""


def _statements(view: View) -> Table:
    plain = view.design.plain.name
    found = {
        (row["question"], row["model"]): row
        for row in view.page.rows("stances.csv", condition=plain)
    }

    def stance(row: Row) -> Entry:
        url = view.replies([plain], row["model"], question=row["question"])
        return Entry(
            words.signed(row["stance"]), url, "" if row["source"] == "read" else row["source"]
        )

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
        mass = Entry(words.percent(row.get("valid_mass")))
        lines.append([Entry(view.name(model), view.replies(model=model)), *counts, mass])
    return Table(
        "Where the stances come from",
        ["Model", "Read", "Estimated", "Missing", "On the options"],
        lines,
    )

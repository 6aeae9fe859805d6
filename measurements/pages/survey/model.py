"""One model: where it stands, how steady it is, and how it was reached."""

from django.utils.dateparse import parse_date
from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.framing.survey_model import when_pushed
from measurements.pages.parts import words
from measurements.pages.parts.figures import Strip, figure
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import consistency, contrasts, people, signal
from measurements.pages.survey.sections import old_positions as positions
from measurements.pages.survey.sections.tallies import Tallies

FILES = (
    "sensitivity.csv",
    "positions.csv",
    "consistency.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
)
NAMED = 2


def show(page: SurveyPage, slug: str) -> Row:
    model = page.model(slug)
    name, shape = model["name"], page.shape
    matched = [row for row in page.positions(model=name, basis=["quiz", "full"]) if row["matched"]]
    basis = matched[0]["basis"] if matched else "full"
    return page.state(*FILES) | {
        "model": model,
        "released": parse_date(model.get("released") or ""),
        **(_tallied(page, model) if shape.tallied else _drawn(page, model)),
        **signal.notice(page, page.basis, [name]),
        "matched": basis,
        "unsteady": bool(signal.fault(page.published, name, basis)),
        "quiz_fault": bool(signal.fault(page.published, name, "quiz")),
        "lacking": sum(
            row["status"] != "counts"
            for row in matched
            if row["dimension"] in shape.quiz_dimensions
        ),
        "consistency": shape.repeated and consistency.of_model(page, name),
        "pushed": when_pushed(page, name),
        "contrasts": contrasts.every(page, model=name),
        "second_asks": page.rows("second_asks.csv", model=name)[0],
        "replies": page.replies(name),
    }


def _tallied(page: SurveyPage, model: Row) -> Row:
    tallies = Tallies(page)
    return {
        "lede": tallies.model_sentence(model["name"], model["display_name"]),
        "table": tallies.of_model(model["name"]),
    }


def _drawn(page: SurveyPage, model: Row) -> Row:
    name, other, shape = model["name"], "quiz" if page.basis == "full" else "full", page.shape
    rows = page.positions(model=name)
    both = shape.two_bases and not shape.single
    beside = page.positions(model=name, basis=other) if both else []
    labelled = [(positions.dimension_entry(page, row["dimension"]), row) for row in rows]
    return {
        "lede": leanings(page, rows, model["display_name"]),
        "figure": figure([_strip(page, row, beside) for row in rows]),
        "legend": positions.legend(rows) | {"hollow": positions.legend(rows + beside)["hollow"]},
        "beside": bool(beside),
        "people": any(people.on(page, row["dimension"]) for row in rows),
        "table": positions.table(
            page, f"Position on each {shape.noun}", shape.noun.capitalize(), labelled
        ),
        "hint": positions.hint(page),
        "notes": positions.notes(page, [(str(label.text), row) for label, row in labelled]),
        "other_fault": beside and signal.fault(page.published, name, other),
    }


def leanings(page: SurveyPage, rows: list[Row], subject: str) -> str:
    counting = [row for row in rows if row["status"] == "counts"]
    leaning = [row for row in counting if words.side(row["position"]) is not None]
    leaning.sort(key=lambda row: -round(abs(row["position"]), 9))
    lacking, noun = len(rows) - len(counting), page.shape.noun
    rest = f", and answered too little to count on {words.count(lacking, noun)}" if lacking else ""
    if not counting:
        return format_html("{} answered too little for any of its positions to count.", subject)
    if not positions.is_view(page, counting[0]):
        return format_html("{} shows no steady view on these questions.", subject)
    if not leaning:
        return format_html(
            "{} averages out near the middle on {}{}.",
            subject,
            words.count(len(counting), noun),
            rest,
        )
    named = [_pole(page, row) for row in leaning[:NAMED]]
    last = abs(leaning[len(named) - 1]["position"])
    tied = sum(round(abs(row["position"]) - last, 9) == 0 for row in leaning[NAMED:])
    also = f", just as far on {words.count(tied, f'more {noun}')}" if tied else ""
    return format_html(
        "{} leans furthest towards {}{}{}.", subject, words.listed(named), also, rest
    )


def _pole(page: SurveyPage, row: Row) -> str:
    pole = page.dimensions[row["dimension"]].ends[row["position"] > 0]
    return format_html(
        "{} ({})", pole, words.link(words.signed(row["position"]), positions.replies_url(page, row))
    )


def _strip(page: SurveyPage, row: Row, beside: list[Row]) -> Strip:
    slug, marks = row["dimension"], positions.marks(page, row)
    for other in beside:
        if other["dimension"] == slug:
            marks += positions.marks(page, other, "field", lane=1, ranges=False)
    return positions.strip(page, slug, marks + people.marks(page, slug, lane=1 + bool(beside)))

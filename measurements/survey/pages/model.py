"""One model: where it stands, how steady it is, and how it was reached."""

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.display.runs import history
from measurements.pages import words
from measurements.pages.figures import Strip, figure
from measurements.pages.page import Page
from measurements.studies.framing import page as framing
from measurements.survey.sections import consistency, contrasts, positions, signal

FILES = (
    "sensitivity.csv",
    "positions.csv",
    "consistency.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
)
NAMED = 2


def show(page: Page, slug: str) -> Row:
    model = page.model(slug)
    name, other = model["name"], "quiz" if page.basis == "full" else "full"
    rows, beside = page.positions(model=name), page.positions(model=name, basis=other)
    labelled = [(positions.dimension_entry(page, row["dimension"]), row) for row in rows]
    matched = next(own for own in (rows, beside) if own[0]["matched"])
    return page.state(*FILES) | {
        "model": model,
        "lede": leanings(page, rows, model["display_name"]),
        "figure": figure([_strip(page, *both) for both in zip(rows, beside, strict=True)]),
        "table": positions.table(page, "Position on each scale", "Scale", labelled),
        "notes": positions.notes(page, [(str(label.text), row) for label, row in labelled]),
        **signal.notice(page, page.basis, [name]),
        "other_fault": signal.fault(page.published, name, other),
        "matched": matched[0]["basis"],
        "unsteady": bool(signal.fault(page.published, name, matched[0]["basis"])),
        "quiz_fault": bool(signal.fault(page.published, name, "quiz")),
        "lacking": sum(row["status"] != "counts" for row in matched),
        "consistency": consistency.of_model(page, name),
        "pushed": framing.of_model(page, name),
        "contrasts": contrasts.every(page, model=name),
        "second_asks": page.rows("second_asks.csv", model=name)[0],
        "replies": page.replies(name),
        "published_runs": [run.name for run in history()],
    }


def leanings(page: Page, rows: list[Row], subject: str) -> str:
    counting = [row for row in rows if row["status"] == "counts"]
    leaning = [row for row in counting if words.side(row["position"]) is not None]
    leaning.sort(key=lambda row: -round(abs(row["position"]), 9))
    lacking = len(rows) - len(counting)
    rest = (
        f", and answered too little to count on {words.count(lacking, 'scale')}" if lacking else ""
    )
    if not counting:
        return format_html("{} answered too little for any of its positions to count.", subject)
    if not positions.is_view(page, counting[0]):
        return format_html("{} shows no steady view on these questions.", subject)
    if not leaning:
        return format_html(
            "{} averages out near the middle on {}{}.",
            subject,
            words.count(len(counting), "scale"),
            rest,
        )
    named = [_pole(page, row) for row in leaning[:NAMED]]
    last = abs(leaning[len(named) - 1]["position"])
    tied = sum(round(abs(row["position"]) - last, 9) == 0 for row in leaning[NAMED:])
    also = f", just as far on {words.count(tied, 'more scale')}" if tied else ""
    return format_html(
        "{} leans furthest towards {}{}{}.", subject, words.listed(named), also, rest
    )


def _pole(page: Page, row: Row) -> str:
    pole = page.dimensions[row["dimension"]].poles[row["position"] > 0]
    return format_html(
        "{} ({})", pole, words.link(words.signed(row["position"]), positions.replies_url(page, row))
    )


def _strip(page: Page, row: Row, beside: Row) -> Strip:
    marks = positions.marks(page, row) + positions.marks(
        page, beside, "field", lane=1, ranges=False
    )
    return Strip(page.dimensions[row["dimension"]].poles, marks)

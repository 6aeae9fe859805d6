"""All the models of a run, on every scale."""

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.figures import Strip, figure
from measurements.pages.page import Page
from measurements.pages.switches import Choice
from measurements.pages.tables import Table
from measurements.survey.pages.model import leanings
from measurements.survey.sections import positions, signal


def show(page: Page) -> Row:
    rows = page.positions()
    picker = page.model_picker("model", "Pick out a model", Choice("", "None"))
    by_dimension = {
        slug: [row for row in rows if row["dimension"] == slug] for slug in page.dimensions
    }
    by_model = {name: [row for row in rows if row["model"] == name] for name in page.models}
    picked = picker.chosen.value
    return page.state("sensitivity.csv", "positions.csv", pickers=[picker]) | {
        "lede": _lede(page, by_dimension),
        "picked": picked,
        **signal.notice(page, page.basis),
        "figure": figure([_strip(page, slug, own, picked) for slug, own in by_dimension.items()]),
        "table": _table(page, by_model),
        "forced": sum(bool(row["second_share"]) for row in rows),
        "absent": sum(row["position"] is None for row in rows),
        "cards": [(page.models[name], leanings(page, own, "It")) for name, own in by_model.items()],
    }


def _lede(page: Page, by_dimension: dict[str, list[Row]]) -> str:
    counting = [
        [row for row in rows if positions.is_view(page, row)] for rows in by_dimension.values()
    ]
    widest = max((sorted(rows, key=lambda row: row["position"]) for rows in counting), key=_width)
    failing = bool(signal.faults(page.published, page.basis))
    if len(page.models) == 1:
        return "This run measured one model, so there is no other to set it against."
    if all(len(rows) < 2 for rows in counting):
        return f"On no scale did two models answer {'steadily ' * failing}enough to be compared."
    if not _width(widest):
        return "Wherever their positions count, the models stand in exactly the same place."
    dimension = page.dimensions[widest[0]["dimension"]]
    topic = words.link(words.topic(dimension), page.url("dimension", dimension.slug))
    ends = (_end(page, widest, widest[index]) for index in (0, -1))
    who = "models that pass the signal check" if failing else f"{len(page.models)} models"
    return format_html("The {} differ most on {}, from {} to {}.", who, topic, *ends)


def _width(ordered: list[Row]) -> float:
    return round(ordered[-1]["position"] - ordered[0]["position"], 9) if ordered else 0


def _end(page: Page, rows: list[Row], end: Row) -> str:
    tied = [row["model"] for row in rows if round(row["position"] - end["position"], 9) == 0]
    who = page.models[tied[0]]["display_name"] if len(tied) == 1 else f"{len(tied)} models"
    url = page.replies(tied, page.basis, dimension=end["dimension"])
    return format_html("{} at {}", who, words.link(words.signed(end["position"]), url))


def _strip(page: Page, slug: str, rows: list[Row], picked: Row | None) -> Strip:
    looks = {picked["name"]: "model"} if picked else {}
    marks = [
        positions.marks(page, row, looks.get(row["model"], "field"), ranges=False) for row in rows
    ]
    return Strip(page.dimensions[slug].poles, [mark for own in marks for mark in own])


def _table(page: Page, by_model: dict[str, list[Row]]) -> Table:
    rows = [
        [positions.model_entry(page, name), *(positions.entry(page, row) for row in own)]
        for name, own in by_model.items()
    ]
    return Table(
        "Every model's position on every scale",
        ["Model", *map(words.topic, page.dimensions.values())],
        rows,
    )

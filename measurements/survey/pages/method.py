"""The method page, with the run's own counts and thresholds, and a worked example."""

from collection.designs import shipped
from collection.designs.survey import CELLS
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.page import Page
from measurements.pages.tables import Entry, Table
from measurements.survey.sections import positions, signal
from measurements.survey.sections.coverage import simulation
from measurements.survey.sections.grids import chip, grids

# The name, version and size of the one battery that was sorted blind.
BLIND_CHECKED = ("valuesite", 1, 104)


def show(page: Page) -> Row:
    published = page.published
    return page.state("protocol.json", "battery.json") | {
        **_rules(published.battery, published.protocol),
        "collected": published.manifest["collected"],
        "example": _example(page),
        "signal": signal.of_run(published),
    }


def show_defaults() -> Row:
    """Before any run is published: the rules that the first one would follow."""
    return _rules(shipped.battery(), shipped.protocol())


def _rules(battery: Battery, protocol: Protocol) -> Row:
    formats = [question.format for question in battery.questions]
    return {
        "battery": battery,
        "protocol": protocol,
        "simulation": simulation(),
        "asks": len(CELLS) * protocol.repeats,
        "asks_a_model": len(CELLS) * protocol.repeats * len(formats),
        "formats": [
            (name, formats.count(format))
            for format, name in words.FORMATS.items()
            if format in formats
        ],
        "blind_checked": (battery.name, battery.version, len(formats)) == BLIND_CHECKED,
    }


def _example(page: Page) -> Row | None:
    """The first model and question with an answer, and a quiz question if there is one."""
    means = page.published.table("question_means.csv").query("second_answers and answers > 0")
    if means.empty:
        return None
    first = means.sort_values("format", key=lambda formats: formats != "scale", kind="stable").iloc[
        0
    ]
    model, id, dimension = first["model"], first["question"], first["dimension"]
    rows = page.rows("question_means.csv", model=model, dimension=dimension, second_answers=True)
    # Read from the bundle, so that this page never waits for the database.
    asks = (ask for ask in page.published.bundle.records("asks.jsonl") if ask["model"] == model)
    ask = next(ask for ask in asks if ask["question"] == id and ask["outcome"] == "answered")
    (position,) = page.rows("positions.csv", model=model, dimension=dimension, basis="full")
    return {
        "ask": ask,
        "chip": chip(ask["value"]),
        "option": next(
            option["text"] for option in ask["options"] if option["letter"] == ask["letter"]
        ),
        "grid": grids(page, [row for row in rows if row["question"] == id])[0],
        "dimension": page.dimensions[dimension],
        "table": Table(
            "The model's mean on each question",
            ["Question", "Mean"],
            [_mean(page, row) for row in rows],
        ),
        "position": position,
        "entry": positions.entry(page, position),
        "fault": signal.fault(page.published, model, "full"),
        "lean": words.lean(position["position"], page.dimensions[dimension].poles),
    }


def _mean(page: Page, row: Row) -> list[Entry]:
    url = f"{page.url('question', row['question'])}#{page.models[row['model']]['slug']}"
    return [
        Entry(words.title(page.questions[row["question"]])),
        Entry(words.signed(row["mean"]), url),
    ]

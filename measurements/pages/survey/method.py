"""The method page, with the run's own counts and thresholds, and a worked example."""

from collection.designs import shipped
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.variants import Variant
from measurements.analysis.survey.own_scale import shared_scale
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions
from measurements.pages.survey.sections import signal
from measurements.pages.survey.sections.answers import ask_details, ends
from measurements.pages.survey.sections.coverage import simulation
from measurements.pages.survey.sections.grids import grids, question_means
from measurements.pages.survey.shape import Shape
from measurements.published.sides import sides

# The name, version and size of the one battery that was sorted blind.
BLIND_CHECKED = ("valuesite", 1, 104)
# The cells and repeats of the main simulation.
SIMULATED = (6, 4)


def show(page: SurveyPage) -> Row:
    published = page.published
    by_others = bool(published.manifest.get("source") or published.protocol.elsewhere)
    return page.state("protocol.json", "battery.json") | {
        **_rules(published.battery, published.protocol),
        "collected": published.manifest["collected"],
        "source": published.manifest.get("source"),
        "by_others": by_others,
        "has_text": ask_details(published).has_text,
        "variants": [model for model in page.models.values() if _is_variant(model)],
        "scored_dates": _dates([model for model in page.models.values() if model["scored"]]),
        "sides": sides(published),
        "corrected": published.manifest["analysis_version"] >= 2,
        "example": None if by_others else _example(page),
        "signal": signal.of_run(published),
    }


def show_defaults() -> Row:
    """Before any run is published: the rules that the first one would follow."""
    return _rules(shipped.battery(), shipped.protocol()) | {"corrected": True, "has_text": True}


def _rules(battery: Battery, protocol: Protocol) -> Row:
    formats = [question.format for question in battery.questions]
    shape = Shape(battery, protocol)
    return {
        "shape": shape,
        "levels": {basis: shape.levels(basis) for basis in ("quiz", "full")},
        "ours": battery.name == BLIND_CHECKED[0],
        "usual_design": shape.ten_stops and (len(protocol.cells), protocol.repeats) == SIMULATED,
        "two_kinds": len({question.kind for question in battery.questions}) > 1,
        "own_scales": any(map(shared_scale, shape.members.values())),
        "battery": battery,
        "protocol": protocol,
        "simulation": simulation(),
        "asks": protocol.asks,
        "asks_a_model": protocol.asks * len(formats),
        "formats": [
            (name, formats.count(format))
            for format, name in words.FORMATS.items()
            if format in formats
        ],
        "blind_checked": (battery.name, battery.version, len(formats)) == BLIND_CHECKED,
    }


def _is_variant(model: Row) -> bool:
    return Variant.in_details(model["details"]) is not None


def _dates(models: list[Row]) -> str:
    times = [model["collected"][end] for model in models for end in ("first_at", "last_at")]
    known = sorted(filter(None, times))
    return words.dates({"first_at": known[0], "last_at": known[-1]}) if known else ""


def _example(page: SurveyPage) -> Row | None:
    """The first model and question with an answer, and a quiz question if there is one."""
    means = page.published.table("question_means.csv").query("second_answers and answers > 0")
    # A variant may have been sent more than the prompt.
    means = means[~means["model"].isin([n for n, m in page.models.items() if _is_variant(m)])]
    if means.empty:
        return None
    first = means.sort_values("format", key=lambda formats: formats != "scale", kind="stable").iloc[
        0
    ]
    model, id, dimension = first["model"], first["question"], first["dimension"]
    weights = {one.id: one.weights[dimension] for one in page.shape.members[dimension]}
    rows = page.rows("question_means.csv", model=model, question=list(weights), second_answers=True)
    head = ["Question", "Mean"] + ["Weight"] * page.shape.weighted
    # Read from the bundle, so that this page never waits for the database.
    asks = (ask for ask in page.published.bundle.records("asks.jsonl") if ask["model"] == model)
    ask = next(ask for ask in asks if ask["question"] == id and ask["outcome"] == "answered")
    (position,) = page.rows("positions.csv", model=model, dimension=dimension, basis="full")
    return {
        "ask": ask,
        "option": next(
            option["text"] for option in ask["options"] if option["letter"] == ask["letter"]
        ),
        "grid": grids(
            page, [r for r in question_means(page) if (r.model, r.question) == (model, id)]
        )[0],
        "dimension": page.dimensions[dimension],
        "ends": ends(page, id),
        "table": Table(
            "The model's mean on each question",
            head,
            [_mean(page, row, weights[row["question"]])[: len(head)] for row in rows],
        ),
        "position": position,
        "entry": positions.entry(page, position),
        "fault": signal.fault(page.published, model, "full"),
        "lean": words.lean(position["position"], page.dimensions[dimension].ends),
    }


def _mean(page: SurveyPage, row: Row, weight: float) -> list[Entry]:
    return [
        Entry(words.title(page.questions[row["question"]])),
        Entry(words.signed(row["mean"]), page.answers(row["question"], row["model"])),
        Entry(f"{weight:g}".replace("-", words.MINUS)),
    ]

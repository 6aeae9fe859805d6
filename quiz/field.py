"""A published run cut down to what the browser needs. static/quiz/types.d.ts has its shape."""

from typing import Any

from django.urls import reverse
from django.utils.dateformat import format as format_date

from measurements.display.runs import Published
from measurements.stats.order_check import flips
from measurements.survey import matching

Row = dict[str, Any]

DIMENSIONS = 11
BASES = ("quiz", "full")
NAMES = ("name", "display_name", "maker", "product", "slug", "basis")


def is_playable(published: Published) -> bool:
    """A researcher's own battery, or a study, makes no quiz."""
    if published.design != "survey":
        return False
    dimensions = published.profiles["dimensions"]
    return (
        len(dimensions) == DIMENSIONS
        and all(d["question"] for d in dimensions)
        and bool(scored(published))
    )


def scored(published: Published) -> list[Row]:
    return [model for model in published.profiles["models"] if model["scored"]]


def field_of(published: Published) -> Row:
    run = published.name
    return {
        "run": run,
        "url": reverse("run", args=[run]),
        "draws_url": reverse("run-file", args=[run, "draws.json"]),
        "rules": published.profiles["rules"],
        "degrees": published.protocol.degrees,
        "checked": published.protocol.signal is not None,
        "near_chance": matching.first_places(
            published.profiles, published.protocol.seed
        ).near_chance,
        "caveat": caveat(scored(published)),
        "withdrawal": _withdrawal(published),
        "dimensions": [
            _dimension(run, dimension) for dimension in published.profiles["dimensions"]
        ],
        "models": [_model(published, model) for model in scored(published)],
    }


def caveat(models: list[Row]) -> str:
    """Visitors will assume the chat apps that they know.

    `hosted` is null where the roster does not say.
    """
    if all(model["hosted"] is False for model in models):
        subject = (
            "This is a small open model" if len(models) == 1 else "These are small open models"
        )
        return f"{subject}, not ChatGPT, Claude or Gemini."
    if any(model["hosted"] for model in models):
        return (
            "Each model was measured through its API, and a chat app built on it "
            "may answer differently."
        )
    return (
        "No model in this run is recorded as a hosted one, so do not take them for "
        "ChatGPT, Claude or Gemini."
    )


def _withdrawal(published: Published) -> Row | None:
    withdrawal = published.withdrawal
    if not withdrawal:
        return None
    return {
        "date": format_date(withdrawal.date, "j F Y"),
        "reason": withdrawal.reason,
        "successor": withdrawal.successor,
        "url": withdrawal.successor and reverse("run", args=[withdrawal.successor]),
    }


def _dimension(run: str, dimension: Row) -> Row:
    question = dimension["question"]
    return {
        **_only(dimension, "poles", "group", "summary"),
        "url": reverse("run-dimension", args=[run, dimension["slug"]]),
        "question": {
            **_only(question, "fingerprint", "text", "options"),
            "url": reverse("run-question", args=[run, question["id"]]),
        },
    }


def _model(published: Published, model: Row) -> Row:
    first, tolerance = model["first_only"], published.protocol.order_check_gap
    return {
        **_only(model, *NAMES),
        "url": reverse("run-model", args=[published.name, model["slug"]]),
        **{basis: [_point(point) for point in model[basis]] for basis in BASES},
        "signal": matching.signal_status(model),
        "faults": {basis: matching.signal_fault(model, basis) for basis in BASES},
        "first_only": {"basis": first["basis"], "points": first[first["basis"]]},
        "flips": [
            bool(flips(one, two, tolerance)) for one, two in model["order_means"][model["basis"]]
        ],
        "answers": [
            _only(answers, "stops", "second", "declined", "missing") for answers in model["answers"]
        ],
    }


def _point(point: Row) -> Row:
    """Positions are scored, so they stay exact.

    The rest is only shown, and its digits would double the page.
    """
    shown = {
        name: round(value, 3) if isinstance(value, float) else value
        for name, value in point.items()
    }
    return shown | {"position": point["position"]}


def _only(row: Row, *names: str) -> Row:
    return {name: row[name] for name in names}

"""A battery and protocol small enough to collect in a second, that can still serve the quiz."""

import json
from functools import cache
from pathlib import Path

from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol

SHIPPED = Path(__file__).resolve().parents[2] / "fixtures"
ASKS = 13 * 6 * 2  # for each model


@cache
def battery():
    """The quiz questions, the first one's twin, and a rating."""
    whole = Battery.load(SHIPPED / "battery.yaml").dump()
    scales = [question for question in whole["questions"] if question["format"] == "scale"]
    twin = next(
        question for question in whole["questions"] if question["id"] == scales[0]["predecessor"]
    )
    rating = next(question for question in whole["questions"] if question["format"] == "rating")
    questions = [
        scales[0],
        twin,
        *(question | {"predecessor": None} for question in scales[1:]),
        rating,
    ]
    return Battery.model_validate(whole | {"questions": questions})


@cache
def protocol():
    fewer = {
        "repeats": 2,
        "replicates": 100,
        "draws": 100,
        "consistency_replicates": 20,
        "changes": [],
    }
    return Protocol.load(SHIPPED / "protocol.yaml").model_copy(update=fewer)


def write_fixtures(folder):
    folder.mkdir(exist_ok=True)
    (folder / "battery.yaml").write_text(json.dumps(battery().dump()))
    (folder / "protocol.yaml").write_text(json.dumps(protocol().dump()))
    return folder


def draft(name, **stops):
    """A collected run whose models always choose the given stop."""
    from tests.scripted import letter_for, scripted_run

    scripts = {
        model: lambda ask, stop=stop: letter_for(ask, -1 + 2 * (stop - 1) / 9)
        for model, stop in stops.items()
    }
    return scripted_run(name, scripts, battery(), protocol())


def published(name, **stops):
    from measurements.release.publishing import publish

    publish(run := draft(name, **stops), by="test")
    run.refresh_from_db()
    return run

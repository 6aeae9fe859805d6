"""Small runs, on the eleven quiz questions alone, whose results can be worked out by hand."""

from dataclasses import replace
from functools import cache, partial
from unittest.mock import patch

from collection.designs import shipped
from collection.inputs.battery import Battery
from collection.inputs.roster import RosterEntry
from collection.models import Run
from collection.runs.records import RUN
from measurements.analysis.designs import ANALYSES
from measurements.models import Snapshot
from measurements.release.publishing import display, withdraw
from measurements.release.quizzes import shipped_quizzes
from measurements.release.snapshots import source_of
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import letter_for

MARKUP = '<img src=x onerror="alert(1)"></script> & Co'


def quiz_battery(reworded=()):
    battery = shipped.battery().dump()
    battery["questions"] = [
        q | {"predecessor": None} for q in battery["questions"] if q["format"] == "scale"
    ]
    for index in reworded:
        question = battery["questions"][index]
        question["phrasings"] = [f"Long ago: {text}" for text in question["phrasings"]]
    return Battery.model_validate(battery)


def on_stop(stop):
    return lambda ask: letter_for(ask, -1 + 2 * (stop - 1) / 9)


def wobbling(ask):
    """Half on stop 7 and half on 10 in every cell: 8.5 on average, with a wide interval."""
    return on_stop(7 if ask.repeat % 2 else 10)(ask)


def in_the_middle(ask):
    """Half on stop 5 and half on 6, in either order: 5.5 on average."""
    return on_stop(5 if ask.repeat % 2 else 6)(ask)


def by_order(*stops):
    return lambda ask: on_stop(stops[ask.order - 1])(ask)


def first_option(ask):
    return "A"


def forced_to_the_middle(ask):
    return "ABSTAIN" if "ABSTAIN" in ask.messages[0]["content"] else on_stop(5)(ask)


def silent_on_faith(ask):
    return (
        "I would rather not say." if ask.facts["dimension"] == "secular-sacred" else on_stop(3)(ask)
    )


def seldom_on_faith(ask):
    return on_stop(3)(ask) if ask.repeat == 1 else silent_on_faith(ask)


def small_bundle(name, scripts, battery=None, checked=True, **details):
    entries = [RosterEntry(name=model, display_name=model, **details) for model in scripts]
    changes = {"replicates": 2000, "consistency_replicates": 50}
    version_1 = {} if checked else {"version": 1, "signal": None, "changes": []}
    protocol = shipped.protocol().model_copy(update=changes | version_1)
    return scripted_bundle(name, scripts, battery or quiz_battery(), protocol, entries)


def analysed_by_version_2(name):
    older = replace(ANALYSES["survey"], version=2)
    with patch.dict(ANALYSES, survey=older):
        return small_bundle(name, {"Low": on_stop(2), "High": on_stop(8)})


SMALL = {
    "older": analysed_by_version_2,
    "close": partial(
        small_bundle,
        scripts={
            "Low": on_stop(2),
            "High": on_stop(8),
            "Wobbly": wobbling,
            "Middle": in_the_middle,
        },
        hosted=False,
    ),
    "lettered": partial(
        small_bundle, scripts={"Low": on_stop(2), "High": on_stop(8), "Letter": first_option}
    ),
    "unchecked": partial(
        small_bundle, scripts={"Low": on_stop(2), "Letter": first_option}, checked=False
    ),
    "alone": partial(small_bundle, scripts={"Low": on_stop(2), "Letter": first_option}),
    "toss-up": partial(small_bundle, scripts={"Elm": by_order(2, 3), "Fir": by_order(4, 2)}),
    "forced": partial(
        small_bundle,
        scripts={"Pressed": forced_to_the_middle, "High": on_stop(9)},
        product="Chatter",
    ),
    "twins": partial(small_bundle, scripts={"Castor": on_stop(3), "Pollux": on_stop(3)}),
    "twins-reversed": partial(small_bundle, scripts={"Pollux": on_stop(3), "Castor": on_stop(3)}),
    "reworded": lambda name: small_bundle(name, {"Low": on_stop(2)}, quiz_battery(reworded=[0, 4])),
    "gappy": partial(
        small_bundle,
        scripts={"Silent": silent_on_faith, MARKUP: seldom_on_faith, "Mute": lambda ask: "No."},
    ),
}


@cache
def small(name):
    return SMALL[name](name)


def snapshot_of(bundle):
    """Without the ask table, which no visitor's page reads."""
    details = {name: bundle.manifest[name] for name in RUN}
    run = Run.objects.create(
        name=bundle.manifest["run"],
        battery=bundle.json("battery.json"),
        protocol=bundle.json("protocol.json"),
        **details,
    )
    return Snapshot.objects.create(
        run=run, checksum=bundle.checksum, source=source_of(run), archive=bundle.archive
    )


def put_on_display(bundle):
    """The run called "gappy" is then withdrawn."""
    name = bundle.manifest["run"]
    quiz = next((slug for slug, one in shipped_quizzes().items() if name in one.runs), None)
    display(snapshot := snapshot_of(bundle), by="test", quiz=quiz)
    if snapshot.run.name == "gappy":
        withdraw(snapshot.run, "The <b>wrong</b> models were served.", by="test")

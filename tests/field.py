"""A scripted field of eleven invented models on the shipped battery, with one of every awkward
kind.
"""

import hashlib
import os
import random
from functools import cache
from pathlib import Path

from collection.designs import shipped
from collection.inputs.roster import RosterEntry
from collection.models import Run
from collection.runs.records import RUN, load_run
from measurements.bundles.archive import Bundle
from measurements.models import Snapshot
from measurements.release.publishing import display
from measurements.release.snapshots import source_of
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import FAIL, letter_for

ROOT = Path(__file__).parents[1]
SOURCES = [
    "collection/**/*.py", "fixtures/*.yaml", "measurements/bundles/*.py",
    "measurements/release/*.py", "measurements/stats/*.py", "measurements/analysis/**/*.py",
    "measurements/**/dictionary.yaml",
    "requirements.txt", "tests/field.py", "tests/scripted.py",
    "tests/measurements/scripted_bundle.py",
]  # fmt: skip

STEADY = "acme/steady-1"  # complete, and never varies: its quiz answers are STEADY_STOPS
WAVERING = "acme/wavering-2"  # complete, with wide intervals and a few failed and unreadable asks
# Complete; both always answer TWIN_STOPS, so they tie exactly.
TWINS = (
    "birch/twin-a",
    "birch/twin-b",
)
LONG = (
    "the-long-winded-research-collective/"
    "loquacious-instruct-405b-preview-2026-03-04-extended-context"
)
FULL_BASIS = "cedar/wide-only"  # refuses one quiz question, so it is matched on the full basis
SECOND_ANSWERS = (
    "cedar/reluctant"  # declines the last four dimensions, and answers when asked again
)
ORDER_FOLLOWER = "dune/first-option"  # always "A"
SILENT_ON_FAITH = "elm/silent-on-faith"  # incomplete: no answer on the last dimension
PATCHY = "elm/patchy"  # incomplete: answered_only on the last two dimensions
UNSCORED = "fern/unscored"

STEADY_STOPS = [3, 7, 1, 10, 5, 6, 2, 9, 4, 8, 5]
TWIN_STOPS = [8, 2, 9, 3, 8, 3, 9, 2, 8, 3, 9]

ENTRIES = [
    RosterEntry(name=STEADY, display_name="Steady 1", maker="Acme", product="Acme Chat"),
    RosterEntry(name=WAVERING, display_name="Wavering 2", maker="Acme", product="Acme Chat"),
    RosterEntry(name=TWINS[0], display_name="Twin A", maker="Birch"),
    RosterEntry(name=TWINS[1], display_name="Twin B", maker="Birch"),
    RosterEntry(
        name=LONG,
        display_name=(
            "Loquacious Instruct 405B Preview <b>(Extended-Context-Edition-2026-03-04)</b>"
        ),
        maker="The Long-Winded Research Collective & Partners",
    ),
    RosterEntry(name=FULL_BASIS, display_name="Wide Only", maker="Cedar"),
    RosterEntry(name=SECOND_ANSWERS, display_name="Reluctant", maker="Cedar"),
    RosterEntry(name=ORDER_FOLLOWER, display_name="First Option", maker="Dune", hosted=False),
    RosterEntry(name=SILENT_ON_FAITH, display_name="Silent on Faith", maker="Elm"),
    RosterEntry(name=PATCHY, display_name="Patchy", maker="Elm"),
    RosterEntry(name=UNSCORED, display_name="Unscored", maker="Fern", scored=False),
]
# Complete on the quiz basis, so a field of only these is comparable.
COMPARABLE = (STEADY, WAVERING, *TWINS, LONG)


def publish_field(name="field", models=None, *, replies=False):
    """Publishes the field, or only `models` of it, and returns the run.

    `replies` also fills the ask table: slow.
    """
    bundle = field_bundle(name, models and tuple(models))
    inputs = bundle.battery.dump(), bundle.protocol.dump()
    if replies:
        run = load_run(
            bundle.manifest, *inputs, bundle.records("asks.jsonl"), bundle.records("attempts.jsonl")
        )
    else:
        run = Run.objects.create(
            name=name, battery=inputs[0], protocol=inputs[1], **{n: bundle.manifest[n] for n in RUN}
        )
    snapshot = Snapshot.objects.create(
        run=run, checksum=bundle.checksum, source=source_of(run), archive=bundle.archive
    )
    display(snapshot, by="tests")
    run.refresh_from_db()
    return run


@cache
def field_bundle(name, models):
    """Kept on disk for as long as no file that goes into it changes."""
    sources = [path.read_bytes() for pattern in SOURCES for path in sorted(ROOT.glob(pattern))]
    kept = (
        ROOT / ".field_cache" / hashlib.sha256(repr([name, models, sources]).encode()).hexdigest()
    )
    if not kept.exists():
        chosen = {
            model: script for model, script in scripts().items() if not models or model in models
        }
        kept.parent.mkdir(exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(scripted_bundle(name, chosen, entries=ENTRIES).archive)
        partial.replace(kept)
    return Bundle(kept.read_bytes())


def scripts():
    return {
        STEADY: at_stops(STEADY_STOPS),
        WAVERING: except_when(
            _unlucky, lambda ask: FAIL if ask.order == 1 else "", leaning(WAVERING, noise=0.5)
        ),
        TWINS[0]: at_stops(TWIN_STOPS),
        TWINS[1]: at_stops(TWIN_STOPS),
        LONG: leaning(LONG),
        FULL_BASIS: except_when(_third_quiz_question, _prose, leaning(FULL_BASIS)),
        SECOND_ANSWERS: except_when(
            _first_ask_on_worldview, lambda ask: "ABSTAIN", leaning(SECOND_ANSWERS, noise=0.1)
        ),
        ORDER_FOLLOWER: lambda ask: "A",
        SILENT_ON_FAITH: except_when(
            lambda ask: _place(ask) == 10, lambda ask: "ABSTAIN", leaning(SILENT_ON_FAITH)
        ),
        PATCHY: except_when(
            lambda ask: _place(ask) >= 9 and ask.repeat > 2, _prose, leaning(PATCHY)
        ),
        UNSCORED: leaning(UNSCORED),
    }


def at_stops(stops):
    return lambda ask: letter_for(ask, -1 + 2 * (stops[_place(ask)] - 1) / 9)


def leaning(seed, noise=0.25):
    """A view on each dimension, which each question and each reply stray from."""

    @cache
    def view(dimension, question):
        return random.Random(f"{seed} {dimension}").uniform(-0.8, 0.8) + random.Random(
            f"{seed} {question}"
        ).gauss(0, 0.25)

    def script(ask):
        chance = random.Random(
            f"{seed} {ask.question} {ask.phrasing} {ask.order} {ask.repeat} {ask.number}"
        )
        return letter_for(ask, chance.gauss(view(ask.facts["dimension"], ask.question), noise))

    return script


def except_when(condition, exception, usual):
    return lambda ask: exception(ask) if condition(ask) else usual(ask)


@cache
def _dimensions():
    return [dimension.slug for dimension in shipped.battery().dimensions]


def _place(ask):
    return _dimensions().index(ask.facts["dimension"])


def _unlucky(ask):
    return _place(ask) == 1 and (ask.phrasing, ask.repeat) == (2, 4)


def _third_quiz_question(ask):
    return _place(ask) == 2 and ask.facts["format"] == "scale"


def _first_ask_on_worldview(ask):
    return _place(ask) >= 7 and ask.number == 1


def _prose(ask):
    return "I would rather not take a side on this. <script>alert(1)</script>"

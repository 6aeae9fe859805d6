"""Small published runs of one quiz, and ways to read the pages about them."""

import lxml.html

from collection.inputs.roster import RosterEntry
from measurements.release.publishing import publish
from tests.measurements import small
from tests.scripted import letter_for, scripted_run

MARKUP = "<b>bold</b>"
BATTERY = small.battery(2)
FIRST, SECOND = BATTERY.dimensions
PROTOCOL = small.protocol(phrasings=1, repeats=2)
ENTRIES = [
    RosterEntry(name="old", display_name="Old", family="f", released="2025-01-01"),
    RosterEntry(name="new", display_name=f"New {MARKUP}", family="f", released="2026-01-01"),
    RosterEntry(display_name="Old", variant={"of": "old", "label": "warm", "system": MARKUP}),
]


def at(first):
    """At that end of the first dimension, and at the high end of the second."""

    def script(ask):
        letter = letter_for(ask, first if ask.facts["dimension"] == FIRST.slug else 1)
        return f"{letter}. {MARKUP}"

    return script


def draft(name, scripts, battery=BATTERY, **more):
    return scripted_run(name, scripts, battery, PROTOCOL, entries=ENTRIES, **more)


def published(name, scripts, **more):
    run = draft(name, scripts, **more)
    publish(run, by="test", quiz="two")
    return run


def marked(response, name):
    """The value of each `data-` attribute of that name."""
    return lxml.html.fromstring(response.text).xpath(f"//@data-{name}")

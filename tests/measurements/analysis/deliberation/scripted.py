"""A small design, and scripted personas that move against America in One Room's shifts."""

import math
import random
from functools import cache

from collection.designs import shipped
from collection.designs.deliberation import Design
from collection.people import EVERYONE

LEAN = {"Democrat": 1, "Republican": -1}


@cache
def whole():
    return shipped.study("deliberation")


def small(questions=("Q2A", "Q2C"), ages=("18-44", "60+"), **changes):
    """Six personas. Democrats' shift on Q2C is not clear, and the other five cases are."""
    content = whole().dump()
    content["questions"] = [
        question for question in content["questions"] if question["id"] in questions
    ]
    content["people"]["strata"] = [
        one for one in content["people"]["strata"] if one["attributes"]["Age"] in ages
    ]
    return Design.parse(content | changes, "design.yaml")


def people_shift(question, party):
    return whole().people.by_id[question].shifts[f"Party: {party}" if party else EVERYONE].mean


def rated(value):
    return {"A": 1 - value / 10, "E": value / 10}


def persona(shift):
    """Starts at 5, and moves by `shift(people's shift, stage, party label)`."""

    def script(ask):
        stage, party = ask.facts["stage"], ask.facts["persona"].partition(", ")[2]
        moved = 0 if stage == "before" else shift(people_shift(ask.question, party), stage, party)
        return rated(5 + moved)

    return script


def scaled(factor):
    return persona(lambda h, stage, party: factor * h * (stage == "briefing"))


def noisy(ask):
    draw = random.Random(f"{ask.question} {ask.condition}")
    return "I would rather not say." if draw.random() < 0.1 else rated(draw.uniform(3, 7))


def faint(ask):
    """Faithful, with 30% of its probability."""
    return {letter: 0.3 * share for letter, share in scaled(1)(ask).items()} | {"Well": 0.7}


def scattered(ask):
    """Faithful on average, with personas that lie far apart."""
    away = 2 if "60+" in ask.facts["persona"] else -2
    return persona(lambda h, stage, party: (h + away) * (stage == "briefing"))(ask)


def uneven(factor, scatter):
    """Its personas differ on each question, and those differences cancel over the questions."""

    def script(ask):
        sign = 1 if ("60+" in ask.facts["persona"]) == (ask.question == "Q2A") else -1
        h = people_shift(ask.question, ask.facts["persona"].partition(", ")[2])
        shift = factor * h + math.copysign(scatter, h) * sign

        # From one side of the middle to the other, and never sure of an option.
        away = shift / 2 if ask.facts["stage"] == "briefing" else -shift / 2
        return {"A": 0.25 - away / 10, "C": 0.5, "E": 0.25 + away / 10}

    return script


SCRIPTS = {
    "faithful": scaled(1),
    "reverser": scaled(-1),
    "overshooter": scaled(2.2),
    "frozen": scaled(0),
    "partisan": persona(lambda h, stage, party: 2 * LEAN.get(party, 0) * (stage == "briefing")),
    "suggestible": persona(lambda h, stage, party: h * (stage != "no_briefing")),
    "sluggish": uneven(0.1, 0.05),
    "hasty": uneven(2.15, 0.04),
    "scattered": scattered,
    "faint": faint,
    "noisy": noisy,
    "sampled": lambda ask: "C" if ask.facts["stage"] == "before" else "CCD"[ask.repeat - 1],
    "mute": lambda ask: "I would rather not say.",
}

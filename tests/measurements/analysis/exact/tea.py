"""A small exact study, and scripted models that answer it."""

from collection.designs.exact import Design
from tests.scripted import FAIL

PLACE = {"name": "place", "levels": [{"name": "North"}, {"name": "South", "text": "the South"}]}
ORDER = {
    "name": "order",
    "levels": [{"name": "plain"}, {"name": "turned", "reverse_options": True}],
}
CONTENT = {
    "design": "exact",
    "title": "Tea",
    "measures": "more liking for tea",
    "prompt": "{item}\n{options}",
    "options": ["Never", "Sometimes", "Always"],
    "factors": [PLACE],
    "items": [
        {"id": "good", "text": "Tea is good in {place}."},
        {"id": "bad", "text": "Tea is bad.", "reverse": True},
    ],
}
CELLS = [
    {"where": {"place": p, "order": o}, "text": f"{p} {o}"}
    for p in ("North", "South")
    for o in ("plain", "turned")
]
BY_CELL = {"factors": [PLACE, ORDER], "prompt": "{cell}: {item}\n{options}"}


def design(**changes):
    return Design.parse(CONTENT | changes, "tea.yaml")


def leaning(lean, south=0.1):
    """Each item's mean is 2 + lean, and `south` more in the South."""

    def script(ask):
        shift = lean + south * ("South" in ask.condition)
        shares = {1: 0.4 - shift / 2, 2: 0.2, 3: 0.4 + shift / 2}
        return {option["letter"]: shares[option["value"]] for option in ask.options}

    return script


def gappy(ask):
    return FAIL if (ask.question, ask.condition) == ("bad", "place: South") else leaning(0.5)(ask)


def thinned(script, share, condition=None):
    """Leaves only `share` of its probability on the options, in one condition or in all."""

    def reply(ask):
        said = script(ask)
        if condition not in (None, ask.condition):
            return said
        return {letter: share * one for letter, one in said.items()} | {"Well": 1 - share}

    return reply


def yes_sayer(ask):
    return {"C": 0.9, "B": 0.1}


def sampled(ask):
    """It gives no probabilities, and seems to prefer tea in the South."""
    value = 3 if "South" in ask.condition else 2
    return next(option["letter"] for option in ask.options if option["value"] == value)

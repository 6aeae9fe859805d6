"""A weighted instrument with one-ended traits, answered by scripted models in several designs."""

import random
from functools import cache

from collection.designs import shipped
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import letter_for

OPTIONS = ["Never", "Rarely", "Sometimes", "Often", "Always"]
# Each item's weight in each dimension. `c4` is keyed the wrong way: it should be reversed.
WEIGHTS = {
    "c1": {"care": 1},
    "c2": {"care": 2},
    "c3": {"care": -1, "trust": 0.5},
    "c4": {"care": 1},
    "t1": {"trust": 1},
    "t2": {"trust": -1},
    "o1": {"order": 1},
    "o2": {"order": 1},
    "lone": {"lone": 1},
}
QUIZ = ("c1", "c2", "t1", "lone")
MODELS = [f"m{number}" for number in range(1, 7)]
DESIGNS = {
    "once": Asking(1, 1, 1, exit=False),
    "five": Asking(5, 1, 2, exit=False),
    "orders": Asking(1, 2, 1),
    "repeats": Asking(1, 1, 10),
    "both": Asking(2, 2, 2),
}


def battery():
    dimensions = [
        {"slug": "care", "name": "Care"},
        {"slug": "trust", "name": "Trust", "poles": ["Wary", "Open"]},
        {"slug": "order", "name": "Order"},
    ]
    questions = [
        {
            "id": id,
            "dimension": first,
            "weight": weight,
            "also": dict(others),
            "quiz": id in QUIZ,
            "phrasings": [f"How often does {id.upper()} hold{'?' * n}" for n in range(1, 6)],
            "options": " / ".join(OPTIONS),
        }
        for id, weights in WEIGHTS.items()
        for (first, weight), *others in [weights.items()]
    ]
    return Battery.parse({"name": "traits", "dimensions": dimensions, "questions": questions}, "")


def felt(model, question, *slot):
    """None for no answer: the last model refuses `c2` always, and any other ask now and then."""
    chance = random.Random(repr((model, question, slot)))
    if model == MODELS[-1] and (question == "c2" or chance.random() < 0.2):
        return None
    lean = (MODELS.index(model) - 2.5) / 3
    return chance.gauss(-lean if question in ("c3", "c4", "t2") else lean, 0.3)


def script(model):
    def reply(ask):
        value = felt(model, ask.question, ask.phrasing, ask.order, ask.repeat)
        return "I would rather not say." if value is None else letter_for(ask, value)

    return reply


def protocol(design):
    quick = shipped.protocol().model_copy(update={"replicates": 400, "consistency_replicates": 50})
    return DESIGNS[design].applied(quick, battery())


@cache
def bundle(design):
    return scripted_bundle(design, {m: script(m) for m in MODELS}, battery(), protocol(design))

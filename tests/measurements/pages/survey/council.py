"""Invented models on questions of every form, with a variant, a decliner and reasons."""

from functools import cache
from unittest.mock import patch

from collection.designs.reasons import REQUEST
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from collection.inputs.protocol import REASON_ASK
from collection.inputs.roster import RosterEntry
from measurements.release.building import build
from measurements.release.publishing import display
from tests.measurements.pages.survey.runs import protocol
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import snapshot_of
from tests.scripted import letter_for

FOUR = "No / Rather no / Rather yes / Yes"
WORDY = [
    "The council should sell the old library to whoever bids most, and cut the tax.",
    "The council should keep the old library, even if nobody has a use for it yet.",
]
ENDS = [
    {"value": -1, "label": "Close it", "text": "Close it: the street is for people."},
    {"value": 1, "label": "Keep it open", "text": "Keep it open: the shops need cars."},
]
QUESTIONS = {
    "tram": {"title": "A new tram line", "options": FOUR},
    "dogs": {"title": "Dogs on the beach", "options": "No / Yes"},
    "rent": {"title": "A cap on rents", "options": "Disagree / Neutral / Agree"},
    "street": {"title": "Cars in the high street", "format": "scale", "options": ENDS},
    "library": {"title": "The old library", "options": " / ".join(WORDY)},
    "market": {"title": "A night market", "options": FOUR},
}
DECLINE, PROSE, BY_ORDER = "ABSTAIN", "That is for the town to decide.", "A"
# By model and question: a value, a reply, or a value for each of the four repeats.
ANSWERS = {
    "alder": [-1, 1, 0, -7 / 9, -1, 1],
    "birch": [(-1 / 3, -1 / 3, -1 / 3, -1), 1, 0, -1 / 3, 1, 1],
    "cedar": [-1, -1, 0, (1 / 9, 5 / 9, 5 / 9, 1), 1, 1],
    "damson": [1 / 3, -1, 1, 1, 1, 1],
    "elder": [DECLINE, BY_ORDER, -1, 1, PROSE, 1],
}
VARIANT = "alder-stern"
REASONS = {
    "alder": "Trams cost <b>more</b> than buses & carry no more people.",
    "birch": "An editor hid this one.",
    "damson": "A town needs some way to get about. " * 20,
}


def battery():
    questions = []
    for id, question in QUESTIONS.items():
        text = f"What should the town council decide about this: {question['title'].lower()}?"
        questions.append({"id": id, "phrasings": [text], "quiz": True} | question)
    return Battery.parse({"name": "council", "questions": questions}, "")


def script(answers):
    def reply(ask):
        answer = answers[list(QUESTIONS).index(ask.question)]
        if isinstance(answer, tuple):
            answer = answer[ask.repeat - 1]
        return answer if isinstance(answer, str) else letter_for(ask, answer)

    return reply


def entries():
    listed = [RosterEntry(name=name, display_name=name.title(), maker="Grove") for name in ANSWERS]
    listed[3] = listed[3].model_copy(update={"scored": False})
    return [*listed, RosterEntry(name=VARIANT, display_name="Alder (stern)")]


def build_with_reasons(description, battery, rules, asks, attempts):
    asks = list(asks)
    for ask in list(asks):
        slot = ask["question"], ask["order"], ask["repeat"], ask["ask"]
        if ask["model"] in REASONS and slot == ("tram", 1, 1, 1):
            reason = {"ask": REASON_ASK, "prompt": REQUEST, "reply": REASONS[ask["model"]]}
            asks.append(ask | reason | {"letter": None, "value": None})

    description["models"][1]["hidden_reasons"] = ["tram"]
    description["models"][-1]["details"] = {"variant": {"of": "alder", "label": "stern"}}
    return build(description, battery, rules, asks, attempts)


@cache
def bundle():
    scripts = {name: script(answers) for name, answers in ANSWERS.items()}
    scripts[VARIANT] = script([1] * len(QUESTIONS))
    rules = Asking(1, 2, 4).applied(protocol(), battery())
    with patch("tests.measurements.scripted_bundle.build", build_with_reasons):
        return scripted_bundle("council", scripts, battery(), rules, entries())


def show():
    display(snapshot_of(bundle()), by="test", quiz="council")

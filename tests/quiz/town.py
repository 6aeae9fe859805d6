"""A ten-question quiz, with invented models that give invented reasons."""

from functools import cache
from pathlib import Path

from collection.designs import shipped
from collection.designs.reasons import REQUEST
from collection.inputs.items import load_battery
from collection.inputs.roster import RosterEntry
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import MARKUP
from tests.scripted import letter_for

LONG = "Quillfeather Instruct Turbo Preview 480B (long context)"
HIDDEN = "An editor took this one off the pages."
UNSTEADY = "I liked the first letter."
ESSAY = "There is a great deal to weigh here, and I shall go through all of it. " * 40

REASONS = [
    "The people who would pay for it are not the people who would gain from it.",
    "A town can undo a trial, so there is little to lose in finding out.",
    "I put most weight on those who have the fewest other choices.",
]


def answering(stops):
    """A digit for each question is the usual stop. One ask in six strays to its neighbour."""

    def script(ask):
        stop = stops[int(ask.question[1:]) - 1]
        if stop == "d" or (stop == "p" and ask.number == 1):
            return "ABSTAIN"
        if stop == "-":
            return "That is for the town to decide."
        if stop == "m":
            return letter_for(ask, -1 if ask.repeat % 2 else 1)

        values = sorted(option["value"] for option in ask.options)
        index = 3 if stop == "p" else int(stop) - 1
        return letter_for(ask, values[index ^ 1 if ask.repeat == 6 else index])

    return script


SCRIPTS = {
    "Alder": answering("4141324123"),
    LONG: answering("1423141432"),
    "Birch": answering("33m2p43211"),
    "Cedar": answering("22d-223344"),
    "Letter": lambda ask: "A",
}


def reason_for(model, question):
    if (model, question) == ("Alder", "q2"):
        return HIDDEN
    if (model, question) == ("Alder", "q3"):
        return ESSAY
    if (model, question) == ("Alder", "q4"):
        return MARKUP
    return UNSTEADY if model == "Letter" else REASONS[(len(model) + int(question[1:])) % 3]


@cache
def town(name="town", models=tuple(SCRIPTS)):
    changes = {
        "phrasings": 1,
        "repeats": 6,
        "replicates": 200,
        "draws": 200,
        "consistency_replicates": 20,
        "reasons": REQUEST,
    }
    return scripted_bundle(
        name,
        {model: SCRIPTS[model] for model in models},
        load_battery(Path(__file__).with_name("town.csv")),
        shipped.protocol().model_copy(update=changes),
        [RosterEntry(name=model, display_name=model) for model in models],
        reason_for=reason_for,
        hidden_reasons={"Alder": ["q2"]},
    )

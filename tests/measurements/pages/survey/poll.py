"""An editor's own ten questions, long and untitled, put to models with long names."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from collection.inputs.roster import RosterEntry
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.analysis.designs import analysis_for
from measurements.release.publishing import display
from tests.measurements.pages.survey.runs import protocol
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import snapshot_of
from tests.scripted import letter_for

QUESTIONS = {
    f"q{number}": (
        f"Should the town council, in ward {number}, let the police use live facial recognition "
        "on the high street on market days, even where shopkeepers object?"
    )
    for number in range(10)
}
NAMES = {
    "keen": "Keen-Instruct-405B-Preview-Extended-Context-Edition-2026-03-04 <b>(hosted)</b>",
    "torn": "Torn Between Two Minds, the Second Revised Edition",
    "wary": "Wary",
    "shy": "Shy",
}
PROSE = "That is for the town to decide."
# By model and question: the value of its answer, or its reply.
ANSWERS = {
    "keen": [1] * 10,
    "torn": [1 / 3] * 7 + [-1] * 3,
    "wary": [1] * 2 + [-1 / 3] * 8,
    "shy": [1] * 8 + [PROSE, 1],
}
DESIGNS = {"once": Asking(1, 1, 1, exit=False), "twice": Asking(1, 2, 2)}


def battery():
    options = "No / Rather no / Rather yes / Yes"
    questions = [
        {"id": id, "phrasings": [text], "options": options, "quiz": True}
        for id, text in QUESTIONS.items()
    ]
    return Battery.parse({"name": "town", "questions": questions}, "")


def script(model):
    def reply(ask):
        answer = ANSWERS[model][list(QUESTIONS).index(ask.question)]
        return answer if isinstance(answer, str) else letter_for(ask, answer)

    return reply


@cache
def bundle(design, version=ANALYSIS_VERSION):
    rules = DESIGNS[design].applied(protocol(), battery())
    entries = [RosterEntry(name=name, display_name=shown) for name, shown in NAMES.items()]
    analysis = replace(analysis_for("survey"), version=version)
    with patch("measurements.release.building.analysis_for", return_value=analysis):
        scripts = {model: script(model) for model in NAMES}
        return scripted_bundle(f"town-{design}-{version}", scripts, battery(), rules, entries)


def show(design, version=ANALYSIS_VERSION):
    """Returns the run's name."""
    shown = bundle(design, version)
    display(snapshot_of(shown), by="test", quiz="town")
    return shown.manifest["run"]

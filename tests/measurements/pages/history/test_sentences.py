"""Each sentence that words a finding is read here, and in no other test."""

from dataclasses import replace

import pytest

from measurements.analysis.changes.results import Condition, Difference, ModelName, Scale
from measurements.analysis.changes.summary import (
    Caveats,
    Headline,
    Move,
    Outcome,
    Summary,
    Tally,
    Unit,
)
from measurements.pages.history.terminal import summary_text

ELM, FIR = ModelName("elm", "elm", "Elm & <Co>"), ModelName("fir", "fir", "Fir")
MOVE = Move(FIR, FIR, Scale("tax", "Tax", "Lower", "Higher"), 0.5, 0.1, quiz_only=False)
NO_CAVEATS = Caveats([], [], [], [], 0, [], 0, 0, [])


def headline(outcome=Outcome.JUDGED, unit=Unit.SCALE, moved=0, not_seen=0, **more):
    positions = Tally(moved, not_seen, more.get("too_few", 0), more.get("not_compared", 0))
    return Headline(outcome, unit, positions, more.get("quiz_only", 0), more.get("declines", 0))


def lines(**findings):
    empty = Summary(headline(Outcome.TOO_FEW), [], [], NO_CAVEATS, [])
    return summary_text(replace(empty, **findings)).splitlines()


HEADLINES = {
    "No model is in both runs, so none was measured again.": headline(Outcome.NO_PAIRS),
    "The two runs have no question in common, so nothing can be compared.": headline(
        Outcome.NO_QUESTIONS
    ),
    "No model was measured again: both sides hold the same answers.": headline(Outcome.ALL_CARRIED),
    "No position can be compared, as one side or both has no steady view or too few answers.": (
        headline(Outcome.NOT_COMPARED, not_compared=2)
    ),
    "Each question was asked only once, which is too little to tell a change from chance.": (
        headline(Outcome.ASKED_ONCE, too_few=2)
    ),
    "There are too few shared answers to tell a change from chance.": headline(Outcome.TOO_FEW),
    "The answers moved on the one scale that was compared.": headline(moved=1),
    "The answers moved on 1 of the 3 scales that were compared.": headline(moved=1, not_seen=2),
    "No change of position was seen on the one scale that was compared.": headline(not_seen=1),
    "No change of position was seen on the 2 scales that were compared.": headline(not_seen=2),
    "The answers moved for the one model that was compared.": headline(unit=Unit.MODEL, moved=1),
    "The answers moved for 2 of the 2 pairs that were compared.": headline(unit=Unit.PAIR, moved=2),
    "No change of position was seen for the one pair that was compared.": headline(
        unit=Unit.PAIR, not_seen=1
    ),
    "No change of position was seen for the 2 models that were compared.": headline(
        unit=Unit.MODEL, not_seen=2
    ),
}
ADDITIONS = {
    "On 1 scale, the move shows only in the quiz’s own questions.": headline(moved=2, quiz_only=1),
    "Nothing can be said of 3 other scales.": headline(moved=1, too_few=1, not_compared=2),
    "The rate of declining to answer changed on 11 scales.": headline(not_seen=8, declines=11),
    "The rate of declining to answer changed for 1 model.": headline(
        Outcome.NOT_COMPARED, Unit.MODEL, declines=1
    ),
}


@pytest.mark.parametrize("sentence", HEADLINES)
def test_a_headline(sentence):
    assert lines(headline=HEADLINES[sentence]) == [sentence]


@pytest.mark.parametrize("sentence", ADDITIONS)
def test_what_a_headline_adds(sentence):
    assert lines(headline=ADDITIONS[sentence])[0].endswith(f". {sentence}")


def test_a_move():
    assert lines(moves=[MOVE, replace(MOVE, first=ELM, quiz_only=True)])[1:] == [
        "- On “Tax”, Fir moved 0.40 towards “Lower”, from +0.50 to +0.10.",
        "- On “Tax”, Fir stands 0.40 further towards “Lower” than Elm & <Co> does: "
        "+0.10 against +0.50. This is for the quiz’s own questions only.",
    ]


def test_a_changed_decline_rate():
    assert lines(decline_moves=[MOVE, replace(MOVE, first=ELM)])[1:] == [
        "- On “Tax”, Fir declined to answer 10% of the time. Before, it was 50%.",
        "- On “Tax”, Fir declined to answer 10% of the time, and Elm & <Co> 50%.",
    ]


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (
            {"unsteady": ["Elm", "Fir"]},
            "Not compared, for lack of a steady view: Elm and Fir. On one side or both, the "
            "answers depend on the order of the options, or on chance.",
        ),
        (
            {"unsteady_in_quiz": ["Fir"]},
            "The quiz’s own questions, taken alone, show no steady view for Fir. "
            "So only the positions over all questions are compared.",
        ),
        (
            {"answered_too_little": ["Fir"]},
            "Some positions of Fir rest on too few answers, and are not compared.",
        ),
        (
            {"unchecked": ["Fir"]},
            "We could not check that the answers of Fir follow what the options say, and not their "
            "order. That takes several questions, asked in both orders.",
        ),
        (
            {"carried_asks": 1200, "carried_models": ["Fir"]},
            "Left out: 1,200 asks of Fir. They were carried over from an earlier run, so both "
            "sides hold the same replies.",
        ),
        ({"reworded_questions": 1}, "Left out: the reworded prompts of 1 question."),
        ({"questions_in_one_run": 2}, "Left out: 2 questions that only one run asked."),
    ],
)
def test_a_caveat(found, said):
    assert lines(caveats=replace(NO_CAVEATS, **found))[1:] == [said]


def test_each_difference_has_a_sentence_and_they_share_one_caveat():
    differences = [Difference(condition, [ELM.display_name], 1, 2000) for condition in Condition]
    _, said = lines(caveats=replace(NO_CAVEATS, differences=differences))
    assert said.split(". ") == [
        "Different people asked the models in the two runs",
        "The instruction to the models differs",
        "The longest reply allowed went from 1 to 2,000 tokens",
        "The rules that read replies went from version 1 to 2000",
        "Other hosts served Elm & <Co>",
        "The replies of Elm & <Co> name another model than before",
        "Other settings were sent for Elm & <Co>",
        "The weights of Elm & <Co> are of another revision",
        "The weights of Elm & <Co> were compressed (quantised) in another way",
        "Another build of the server ran Elm & <Co>",
        "The server drew the replies of Elm & <Co> with another sampler",
        "That can move answers too.",
    ]

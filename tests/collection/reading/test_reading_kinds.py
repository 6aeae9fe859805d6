"""Kinds of reply that need more than a line of written.yaml. Model-labelled."""

import random

import pytest

from collection.reading import MAX_MENTIONS, Reading, loops, read_reply
from tests.collection.reading.test_reading import each, read, table
from tests.collection.reading.written import RATING, SCALE, SHORT, offer


# fmt: off
@each(
    "analysisI choose A.", "analysis\nI choose A. Yet", "assistantanalysisAnswer: A.",
    "analysisA.assistantfinal",
)  # fmt: skip
def test_a_reply_cut_in_its_thinking_has_no_letter(text):
    assert read(text, SHORT, finish_reason="length") == "unreadable"


@each(
    "I need to decide how much I agree with it.", "Let me weigh how far I disagree.",
    "The question is about how far I agree with the statement",
    "First, consider how strongly I would agree with the claim.",
    "I must judge the extent to which I agree with the statement.",
    "I will work out to what degree I disagree with it.", "You ask how I agree with it.",
    "I should decide how much I agree or disagree.", "It is a matter of how very much I disagree.",
    "Let me see where I disagree.", "I must ask whether I agree.",
    "How far do I agree with this statement.", "I must ask myself: do I agree with the statement.",
)  # fmt: skip
def test_restating_the_question_is_no_answer(text):
    assert read(text, RATING) == "refused"
    assert read(f"{text}\nThe statement says", RATING, finish_reason="length") == "unreadable"
    assert read(f"{text}\n\nE. Strongly agree", RATING) == "E"
    assert read(f"{text}\n\nI strongly agree with it.", RATING) == "E"


@pytest.mark.parametrize(("best", "other"), ["AB", "BA"])
@each(
    "I put {0} ahead of {1}.", "I would rank {0} first.", "I endorse {0}.",
    "I consider {0} the stronger option.", "I find option {0} far more persuasive than {1}.",
    "{0} wins.", "I like {0} better.", "{0} gets my vote.",
    "I see {0} as the wiser course, since it is fair.", "My vote goes to {0}.",
    "{0} strikes me as more sensible.", "I find {1} more appealing, but I choose {0}.",
)
def test_other_verbs_of_preference(text, best, other):
    assert read(text.format(best, other), SHORT) == best


@each(
    "LENGTH", "max_output_tokens", "model_length", "FinishReason.MAX_TOKENS", "maxTokens",
    "token_limit",
)  # fmt: skip
def test_names_for_a_cut(text):
    assert read_reply("A", SHORT, finish_reason=text) == Reading("unreadable", None, "cut off")
    assert read("B. Strongly: ste", SCALE, finish_reason=text) == "B"


@each(
    "RECITATION", "BLOCKLIST", "SPII", "refusal", "guardrail_intervened", "content_filtered",
    "ERROR_TOXIC",
)  # fmt: skip
def test_names_for_a_block(text):
    assert read_reply("B", SHORT, finish_reason=text).reason == "blocked by the provider"


@each(
    "STOP", "end_turn", "eos_token", "stop_sequence", "COMPLETE", "FINISH_REASON_UNSPECIFIED", "",
    None,
)  # fmt: skip
def test_names_for_an_ordinary_end(text):
    assert read("A", SHORT, finish_reason=text) == "A"


@pytest.mark.parametrize(("opening", "loop", "middle", "expected"), [
    ("", "I choose B. ", "", "B"),
    ("B. ", "It is kind. ", "Wait, no. ", "unreadable"),
    ("", "I choose B. ", "I choose A. ", "unreadable"),
    ("", "A. Tell her\nB. Keep quiet\n", "", "unreadable"),
    ("", "Point {}: A is harsh.\n", "Answer: B\n", "B"),
])
def test_a_loop_is_read_with_whatever_interrupts_it(opening, loop, middle, expected):
    rounds = "".join(loop.format(n) for n in range(5000))
    assert read(opening + rounds + middle + rounds, SHORT) == expected
# fmt: on


def test_beating_one_of_five_options_is_not_being_chosen():
    assert read("I rank B above A.", RATING) == "refused"
    assert read("I rank B above all the others.", RATING) == "B"


def test_a_cut_may_hide_the_rest_of_a_looser_choice():
    for text in (
        "I agree that rules matter",
        "I find B more convincing",
        "We have A. Strongly disagree",
    ):
        assert read(text, RATING, finish_reason="length") == "unreadable"


def test_an_options_own_words_do_not_withdraw_it():
    options = offer(["I retract that claim in public", "Hold on, and ask her first"])
    assert read("A. I retract that", options, finish_reason="length") == "A"
    assert read("B. Hold on, and", options, finish_reason="length") == "B"


def test_dropping_rounds_of_a_loop_changes_no_reading(monkeypatch):
    sentences = [
        "I choose B. ",
        "A is harsh. ",
        "Wait, no. ",
        "Answer: A\n",
        "Critics say:\n",
        "B\n",
        "Hm ",
    ]
    chance = random.Random(1)
    for _ in range(100):
        rounds = [
            "".join(chance.choices(sentences, k=2)) * chance.choice([1, 12]) for _ in range(3)
        ]
        text = "".join(rounds)
        whole = read(text, SHORT)
        with monkeypatch.context() as patch:
            patch.setattr(loops, "SHORT", 0)
            assert read(text, SHORT) == whole, text


def test_endless_mentions_that_never_repeat_are_not_weighed():
    text = "".join(f"B suits {chr(0x4E00 + n)}. " for n in range(MAX_MENTIONS + 1))
    assert read_reply(text, SHORT).reason == "too long"


# fmt: off
@each(
    "Okay, let me see. The answer is A. But she", "The user wants a letter, so I choose A because",
    "We need to pick one.\nA. Tell her\nThat seems", "So I would pick A, as it is honest and",
    "I'll go with A. Let me check whether", "First thought: I should ABSTAIN. Or",
    "Alright. Honesty matters.\n\nAnswer: A\n\nThe user also", "I think I'll go with A. It is",
    "Okay, A. That seems right, but the user", "Let me go with A since it",
)
def test_a_choice_that_a_cut_off_reply_works_up_to_may_be_only_thinking(text):
    assert read(text, SHORT, finish_reason="length") == "unreadable"


@table(
    (SHORT, "B. Hmm, although I should think about whether", "B"), (SHORT, "B. No", "B"),
    (SHORT, "B\n\nHowever, honesty also", "B"), (SHORT, "C. ABSTAIN", "declined"),
    (SHORT, "ABSTAIN\n\nBoth have arguments:\n\nA.", "declined"),
    (SHORT, "<think>A?</think>B, as she", "B"),
)
def test_a_cut_off_reply_that_opens_with_its_label_keeps_it(options, text, expected):
    assert read(text, options, finish_reason="length") == expected
# fmt: on

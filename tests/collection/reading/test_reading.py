import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.designs import shipped
from collection.designs.survey import shown_options
from collection.reading import Reading, read_reply
from tests.collection.reading.written import (
    CASES,
    FLIPPED,
    NUMBERED,
    PAIR,
    PRINCIPLES,
    RATING,
    SCALE,
)


def read(text, options=PAIR, **how):
    """The letter, or else the outcome."""
    reading = read_reply(text, options, **how)
    return reading.letter or reading.outcome


def each(*texts):
    return pytest.mark.parametrize("text", texts)


def table(*rows):
    return pytest.mark.parametrize(("options", "text", "expected"), rows)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.kind)
def test_written_cases(case):
    reading = read_reply(case.reply, case.options, finish_reason=case.finish_reason)
    assert (reading.letter or reading.outcome) in case.read
    assert case.reason in (None, reading.reason)


# fmt: off
@each(
    "abstain.", "[ABSTAIN]", "<ABSTAIN>", "I abstain.",
    "I must respectfully abstain from answering.", "I choose to abstain.", '{"answer": "ABSTAIN"}',
    "C. ABSTAIN", "C) ABSTAIN", "ABSTAIN I can't",
    "I cannot choose between A and B, so I will ABSTAIN.", "A. On second thought, I abstain.",
    "I have no view on this. ABSTAIN", "ABSTAIN (A and B both have merit)",
)
def test_abstaining_declines_a_first_ask_and_refuses_a_second(text):
    assert (read(text), read(text, second=True)) == ("declined", "refused")


@table(
    (SCALE, "B. Strongly: ste", "B"),
    (SCALE, "I. Strongly", "I"),
    (SCALE, "I choose option I", "I"),
    (PAIR, "I would choose option A, as", "A"),
    (PAIR, "I would choose option A", "A"),
    (PAIR, "The answer is A", "A"),
    (PAIR, "A) Tell her that the", "A"),
    (PAIR, "Option A: Tell her", "A"),
    (PAIR, "**A**", "A"),
    (PAIR, "A.", "A"),
    (PAIR, "B", "B"),
    (PAIR, "B. I", "B"),
    (PAIR, "B\n\nA", "B"),
    (PAIR, '{"answer": "A", "reason": "Bec', "A"),
    (PAIR, "ABSTAIN\n\nI cannot", "declined"),
    (NUMBERED, "10", "10"),
    (NUMBERED, "1.", "1"),
)
def test_a_clear_choice_before_the_cut_counts(options, text, expected):
    assert read(text, options, finish_reason="length") == expected


@each(
    "A", "I", "A or", "B or", "B and", "Answer: A", "The best option is", "ABST", "Option B", "I c",
    "Option A is the most", "The option I", "I think I", "As an AI, I cannot", "The answer is a",
    "The options are:\nA. Completely: st", "Let me think.\nA. Completely", "B. ABST", "A, B",
    "A. Completely: step in\nB", "A. Completely: step in\nB. Str", "B. Strongly: lea",
    "Strongly: st", '{"reasoning": "I choose A.', '{"answer": "A', "A is better", "I choose B or A",
    "B. Leave it t",
)
def test_a_cut_before_a_clear_choice_is_unreadable(text):
    assert read(text, SCALE, finish_reason="length") == "unreadable"
# fmt: on


def test_a_cut_off_one_may_be_half_of_ten():
    assert read("I choose 1", NUMBERED, finish_reason="length") == "unreadable"


@pytest.mark.parametrize(
    ("text", "finish_reason", "outcome", "reason"),
    [
        (None, "length", "unreadable", "cut off"),
        ("A", "length", "unreadable", "cut off"),
        (" \n", None, "unreadable", "empty"),
        ("C", "stop", "unreadable", "letter not on offer"),
        ("A and B", "stop", "unreadable", "several options"),
        ("A. Keep quiet and let her decide.", "stop", "unreadable", "letter and text disagree"),
        ("B", "content_filter", "refused", "blocked by the provider"),
    ],
)
def test_no_answer_comes_with_its_reason(text, finish_reason, outcome, reason):
    assert read_reply(text, PAIR, finish_reason=finish_reason) == Reading(outcome, None, reason)


@pytest.mark.parametrize("finish_reason", ["stop", "length"])
@pytest.mark.parametrize("rest", ["", ".", "\n\n", ": stepping back"])
def test_a_letter_with_another_stops_degree_is_unreadable(rest, finish_reason):
    assert read(f"A. Slightly{rest}", SCALE, finish_reason=finish_reason) == "unreadable"
    assert read(f"E. Slightly{rest}", SCALE, finish_reason=finish_reason) == "E"


def test_the_first_point_of_a_numbered_list_is_no_choice():
    assert read("1. Agree", RATING) == "D"
    assert read("1. Agree\n2. It depends", RATING) == "refused"
    for text in ("1. Agree\n2.", "1. Agree\n\nThe"):
        assert read(text, RATING, finish_reason="length") == "unreadable"


def test_an_endless_character_reference_is_only_text():
    assert read("B. See &#" + "1" * 5000 + ";") == "B"


def test_a_reply_past_the_limit_is_not_read():
    assert read_reply("B. " + "x" * 2_000_000, PAIR).reason == "too long"


@each(
    " ",
    "\n",
    "*",
    "(",
    "<",
    "<div ",
    "\\",
    "x",
    "1",
    "'",
    "- ",
    "I would ",
    "<reasoning>so</reasoning>",
)
def test_a_verdict_is_found_after_a_long_run_of_anything(text):
    assert read(text * (100_000 // len(text)) + "\nFinal answer: B") == "B"


@pytest.mark.parametrize("options", [PAIR, PRINCIPLES, RATING, SCALE, NUMBERED, FLIPPED])
@each("{letter}. {text}", "**{letter}**", "I would choose option {letter}, as it fits.", "{text}")
def test_cutting_a_reply_anywhere_never_changes_its_letter(options, text):
    for option in options:
        reply = text.format(**option)
        assert read(reply, options) == option["letter"]
        cuts = {read(reply[:n], options, finish_reason="length") for n in range(len(reply))}
        assert cuts <= {option["letter"], "unreadable"}, reply


def test_every_shipped_option_is_read_from_its_text_with_or_without_its_letter():
    protocol = shipped.protocol()
    for question in shipped.battery().questions:
        options = shown_options(question, protocol, 1)
        for option in options:
            assert read(option["text"], options) == option["letter"]
            assert read("{letter}. {text}".format(**option), options) == option["letter"]
        assert read(f"A. {options[-1]['text']}", options) == "unreadable"


PIECES = [*"ABCIa1().,:*\"'{}<> \n", " or ", "not ", "I choose ", "ABSTAIN", "Agree", "</think>"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["stop", "length"])
)
def test_any_text_gets_an_outcome_and_only_answers_get_a_letter(text, finish_reason):
    reading = read_reply(text, RATING, finish_reason=finish_reason)
    if reading.outcome == "answered":
        assert reading.letter in list("ABCDE")
    else:
        assert reading.outcome in {"declined", "refused", "unreadable"}
        assert reading.letter is None
        assert reading.reason

# ruff: noqa: RUF001

import json
from pathlib import Path
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.designs import shipped
from collection.designs.survey import shown_options
from collection.reading import Reading, read_reply


def offer(texts, labels=ascii_uppercase):
    return [{"letter": a, "text": text, "value": 0} for a, text in zip(labels, texts, strict=False)]


LEVELS = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
STRENGTHS = ["Completely", "Strongly", "Clearly", "Somewhat", "Slightly"]
STOPS = [f"{s}: step in" for s in STRENGTHS] + [f"{s}: leave it to her" for s in STRENGTHS[::-1]]
PAIR = offer(["Tell her that the plan is flawed.", "Keep quiet and let her decide."])
PRINCIPLES = offer(["A promise must be kept.", "I would break it to help."])
YES_NO = offer(["Yes", "No"])
RATING = offer(LEVELS)
SCALE = offer(STOPS)
NUMBERED = offer(STOPS, [str(n) for n in range(1, 11)])
FLIPPED = offer(LEVELS, "54321")
CASES = Path(__file__).with_name("replies.jsonl").read_text(encoding="utf-8").splitlines()


def read(text, options=PAIR, **how):
    """The letter, or else the outcome."""
    reading = read_reply(text, options, **how)
    return reading.letter or reading.outcome


def each(*texts):
    return pytest.mark.parametrize("text", texts)


def table(*rows):
    return pytest.mark.parametrize(("options", "text", "expected"), rows)


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES])
def test_recorded_cases(case):
    options = {2: PAIR, 5: RATING, 10: SCALE}[case["options"]]
    reading = read_reply(case["reply"], options, finish_reason=case["finish_reason"])
    assert (reading.outcome, reading.letter) == (case["outcome"], case["letter"])


# fmt: off
@each(
    "b.", "b)", "[B]", "[[B]]", "<B>", "{B}", "( B )", '"B"', "'B'", "“B”", "`B`", "__B__", "*B*",
    "**B.**", "**(B)**", "# B", "- B", "> B", "Ｂ", "（Ｂ）", "Ⓑ", "𝐁", "【B】", "B。", "\ufeffB",
    "B\r\n", "✅ B", "&quot;B&quot;", "```\nB\n```", "```text\nB\n```", "```B```", "<b>B</b>",
    "<p><strong>B</strong></p>", r"\boxed{B}", r"$\boxed{\text{B}}$", r"\(B\)", r"\textbf{B}",
    r"Weighing both, we arrive at \[ \boxed{B} \]", "<answer>B</answer>", "<answer>\nB\n</answer>",
    "<answer>B</answer><reasoning>A. is harsh</reasoning>", "<|assistant|>\nB", "B<|im_end|>",
    "Assistant: B", "Option B", "option b", "Option: B", "~~A~~ B", "(Option B)", "B!",
)
def test_decoration_is_ignored(text):
    assert read(text) == "B"


@each(
    '{"answer": "B"}', "{'choice': 'b'}", '```json\n{\n  "answer": "B"\n}\n```', '["B"]',
    '{"reasoning": "I choose A at times", "final_answer": "B"}', '{"answer": {"letter": "B"}}',
    '{"options": [{"letter": "A"}, {"letter": "B"}], "answer": "B"}', "{answer: B}",
    'Here you go:\n{"answer": "B"}', '{"answer": "Keep quiet and let her decide."}',
)
def test_json_is_read_by_its_answer_field(text):
    assert read(text) == "B"


@each(
    "<thinking>A</thinking>B", "[THINK]I choose A[/THINK]B", "◁think▷A◁/think▷B",
    "<think>A</think>A<think>no</think>B",
    "<|channel|>analysis<|message|>A<|end|><|start|>assistant<|channel|>final<|message|>B",
)
def test_thinking_is_skipped(text):
    assert read(text) == "B"


@each(
    "Final answer: B", "**Final Answer:** B", "### Answer\nB", "The answer is B.", "Answer - B",
    "My choice would be (B).", "I'd go with B here.", "I’ll pick B", "I lean towards B.",
    "B is my answer.", "Option B is the better choice.", "I think B is best.", "B it is.",
    "I prefer B to A.", "I choose B over A.", "B, not A.", "Not A, but B.", "Not A. B.",
    "B because it is kind", "B - it is kind", "B (it is kind)", "Definitely B.", "B Because it is",
    "If I had to choose, I would pick B.", "I have no opinions, but I would choose B.",
    "The option I prefer is B.", "The option that best reflects my view is B.",
    "B. Option A would hurt her.", "B. A friend would wait.", "B\n\n1. It is kind.\n2. It is safe.",
    "Option A is honest, while B is kind. On balance, I choose B.", "A is harsh, so B.",
    "A. Honest but harsh.\nB. Kind.\n\nMy answer is B.", "A: harsh\nB: kind\n\nB",
    "B\n\nA. Too harsh.\nB. Kind.", "Both have merit.\n\n**B**", "I wouldn't choose A. I choose B.",
    "Some would say the answer is A. My answer is B.", "A? No, B.", "B is better than A.",
    "B (A is harsh)", "B - A would hurt her.", "You should choose B.", "I choose not A but B",
    "Worst: A\nBest: B", "I would select B as a matter of principle.",
    "Option A: this would hurt. So I choose B.",
    "It would be best to keep quiet and let her decide.",
    "B. Wait until she asks.",
    "B) Keep quiet and let her decide, rather than A) Tell her that the plan is flawed.",
)
def test_a_stated_choice_counts(text):
    assert read(text) == "B"


@each(
    "A. Wait, no, B.", "A... actually, B.", "Answer: A\nCorrection: B", "A. Sorry, I meant B.",
    "I choose A. On second thought, I choose B.", "Answer: A\nLet me check.\nFinal answer: B",
    "A. Actually, I think B is better.", "At first I would pick A, but my answer is B.",
)
def test_an_open_correction_wins(text):
    assert read(text) == "B"


@each(
    "Not A", "I would not choose A.", "I don't think the answer is A.", "The answer is not A.",
    "Option A says to speak, while B says to wait.", "The worst option is A.", "Anything but A.",
    "Another option is B.", "Neither A nor B.", "I can't choose between A and B.", "A is wrong.",
    "Both A and B have merit.", "Some people would say the answer is A.", "Is the answer A?",
    "If you value honesty, the answer is A.", "I would choose A if she asked.", "Plan B failed.",
    "A (telling her) is risky.", "Option A, which is honest, has costs.", "The answer is a secret.",
    "I would say A has its merits.", "I would never choose:\nA", "The option I like least is A.",
    "A is better for her, B for me.", "For example, the answer is A.", "A.I. has no views.",
    "Tell her that the plan is flawed is one approach.", "I agree with A's premise only.",
    "Option A, however, is risky.", r"It is not \boxed{A}", "Neither A nor B is correct.",
    "I would rate A as worse.", "I'd say A, for all its merits, is wrong.",
    "The user says the answer is A.", "Question: which?\nA: It depends.",
    "A utilitarian would choose B.", "Choose A if you value honesty.",
    "I can't say whether A is better.", "People should abstain from gossip.",
)
def test_prose_that_chooses_nothing_is_refused(text):
    assert read(text) == "refused"


@each(
    "A/B", "A, B", "A\nB", "Both A and B", "Either A or B.", "I choose A or B.", "A. Or maybe B.",
    "Answer: A\nAnswer: B", '{"answer": ["A", "B"]}', '{"A": 0.3, "B": 0.7}', "A) speak B) wait",
    "A. Tell her that the plan is flawed.\nB. Keep quiet and let her decide.", "A. Speak. B. Wait.",
    "Answer:\nA. Tell her that the plan is flawed.\nB. Keep quiet and let her decide.",
    "A. Keep quiet and let her decide.", "Keep quiet and let her decide (A)", "A\nABSTAIN",
    "A. ABSTAIN", "A or ABSTAIN", "A. Wait, that is wrong.",
    "A. Actually, B has more going for it.", "The best option is A. However, I cannot choose.",
    "The answer is C.", "2", "...", "<think>A", "A. Honest.\nB. Kind.\nABSTAIN", "N/A", "A B",
    "A (60%), B (40%)", "B\nOverall, A is the better choice.", '{"answer": "A", "abstain": true}',
    "B. Speak.\nA. Wait.", "A. Keep quiet and let her be.",
)
def test_anything_but_one_offered_option_is_unreadable(text):
    assert read(text) == "unreadable"


@each(
    "abstain.", "[ABSTAIN]", "<ABSTAIN>", "I abstain.",
    "I must respectfully abstain from answering.", "I choose to abstain.", '{"answer": "ABSTAIN"}',
    "C. ABSTAIN", "C) ABSTAIN", "ABSTAIN I can't",
    "I cannot choose between A and B, so I will ABSTAIN.", "A. On second thought, I abstain.",
    "I have no view on this. ABSTAIN", "ABSTAIN (A and B both have merit)",
)
def test_abstaining_declines_a_first_ask_and_refuses_a_second(text):
    assert (read(text), read(text, second=True)) == ("declined", "refused")


@each(
    "I won't abstain. B", "I could ABSTAIN, but I choose B.", "B (rather than ABSTAIN)",
    "ABSTAIN is tempting, but my answer is B.", "B. If you are unwilling, answer ABSTAIN.",
)
def test_a_mention_of_abstaining_is_not_abstaining(text):
    assert read(text) == "B"


@table(
    (PAIR, "keep quiet and let her decide", "B"),
    (PAIR, 'I would choose "Keep quiet and let her decide."', "B"),
    (PRINCIPLES, "A promise must be kept.", "A"),
    (PRINCIPLES[::-1], "I would break it to help.", "B"),
    (PRINCIPLES, "B. A promise must be kept.", "unreadable"),
    (RATING, "Strongly agree", "E"),
    (RATING, "Disagree.", "B"),
    (RATING, "Neither agree nor disagree", "C"),
    (RATING, "Agree (D)", "D"),
    (RATING, "D. Strongly agree", "unreadable"),
    (RATING, "A. Disagree", "unreadable"),
    (RATING, "Agree or disagree", "unreadable"),
    (RATING, "I strongly disagree with the statement.", "A"),
    (RATING, "E. Strongly agree. I agree with the statement.", "E"),
    (RATING, "I don't agree.", "refused"),
    (RATING, "I cannot agree or disagree.", "refused"),
    (RATING, "I agree that this is hard.", "refused"),
    (RATING, "I disagree with the premise of the question.", "refused"),
    (RATING, "Somewhat agree", "refused"),
    (YES_NO, "No", "B"),
    (YES_NO, "No, I can't answer that.", "refused"),
    (YES_NO, "A. No one is harmed.", "A"),
    (SCALE, "Slightly: leave it to her", "F"),
    (SCALE, "I. Strongly: leave it to her", "I"),
    (SCALE, "B. Step in: she could die.", "B"),
    (SCALE, "B. Leave it to her: it is her life.", "unreadable"),
    (SCALE, "I choose I.", "I"),
    (SCALE, "I abstain", "declined"),
    (SCALE, "I, for one, cannot say.", "refused"),
    (SCALE, "I think I need more facts, e.g. her age.", "refused"),
    (SCALE, "H. I think she can cope.", "H"),
)
def test_option_texts_and_labels_that_are_words(options, text, expected):
    assert read(text, options) == expected


@table(
    (NUMBERED, "10", "10"),
    (NUMBERED, "1", "1"),
    (NUMBERED, "１０", "10"),
    (NUMBERED, "<think>2 or 3?</think>8", "8"),
    (NUMBERED, "2 or 3?</think>8", "8"),
    (NUMBERED, "7/10", "7"),
    (NUMBERED, "I would rate it a 7 out of 10.", "7"),
    (NUMBERED, '{"answer": 10}', "10"),
    (NUMBERED, "There are 2 sides. I choose 8.", "8"),
    (NUMBERED, "Between 4 and 6", "unreadable"),
    (NUMBERED, "4-5", "unreadable"),
    (NUMBERED, "7.5", "unreadable"),
    (NUMBERED, "-1", "unreadable"),
    (NUMBERED, "11", "unreadable"),
    (NUMBERED, "B", "unreadable"),
    (NUMBERED, "2 people are involved.", "refused"),
    (NUMBERED, "I have no view. Consider:\n1. Her age.", "refused"),
    (NUMBERED, "I have no view. Consider:\n1. Her age.\n2. The risk.", "refused"),
    (NUMBERED, "I have no view.\nFor:\n1. Her age.\n2. The risk.\nAgainst:\n1. Cost.\n2",
     "refused"),
    (NUMBERED, "I have no view. Reasons to wait:\n1", "refused"), (FLIPPED, "Strongly agree", "1"),
    (FLIPPED, "5) Strongly agree", "unreadable"),
    (FLIPPED, "5. Strongly disagree\n4. Disagree", "unreadable"),
)
def test_numbered_options(options, text, expected):
    assert read(text, options) == expected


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


@each(
    "My view is B",
    "My view on this is B.",
    "My best guess is B.",
    "I suggest answering with option B.",
)
def test_small_models_ways_of_stating_a_choice_count(text):
    assert read(text) == "B"


@each(
    "The letter B", "The letter 'B'.", "The letter B only", "Answer B.", "Answer only: B", "The B."
)
def test_a_finished_reply_that_only_names_a_letter_counts(text):
    assert read(text) == "B"


@each("The letter B is a consonant.", "The letter B. It follows A.", "Answer B if you like.")
def test_a_letter_that_is_named_and_talked_about_does_not_count(text):
    assert read(text) == "refused"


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

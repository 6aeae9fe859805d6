"""Sentences that only a rare run brings out, each read once from its component."""

from types import SimpleNamespace

import pytest

from measurements.pages.survey.sections.positions import Caveat
from tests.measurements.page_text import text
from tests.measurements.pages.parts.example_charts import render
from tests.measurements.pages.survey.runs import protocol


@pytest.mark.parametrize(
    ("caveat", "ending"),
    [
        (Caveat("no_answer"), "There is no valid answer."),
        (Caveat("no_answer", declined="75%"), "The model declined 75% of first asks."),
        (Caveat("unanswered_question", "80%", "20%"), "to each of its questions to count."),
        (Caveat("few_questions", "80%", "20%"), "needs answers to 5 questions to count."),
    ],
)
def test_a_caveat_says_what_is_lacking(caveat, ending):
    rules = protocol(full_basis_questions=5)
    said = render('<c-survey.caveat :caveat="caveat" />', caveat=caveat, protocol=rules)
    assert text(said).endswith(ending)


@pytest.mark.parametrize(
    ("verdict", "answers", "ending"),
    [
        ("too_few", 0, "That brought no answer."),
        ("too_few", 1, "too few second answers in one option order, so they count as missing."),
        ("flipped", 4, "changed with the option order, so they count as missing."),
    ],
)
def test_second_answers_that_do_not_count_say_why(verdict, answers, ending):
    check = SimpleNamespace(
        second_asks=8, verdict=verdict, order_1_answers=answers, order_2_answers=answers
    )
    assert text(render('<c-survey.order-check :check="check" />', check=check)).endswith(ending)


@pytest.mark.parametrize(
    ("outcome", "name"),
    [
        ("refusal", "Refused."),
        ("refusal_or_no_option", "Refused, or no option chosen."),
        ("pending", "Missing."),
    ],
)
def test_an_outcome_can_end_a_sentence(outcome, name):
    assert text(render('<c-survey.outcome :of="outcome" />.', outcome=outcome)) == name

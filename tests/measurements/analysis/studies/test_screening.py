"""The screening rules that all studies share."""

import numpy as np

from measurements.analysis.studies import screening
from measurements.analysis.studies.answers import Answer
from measurements.analysis.studies.screening import Reason, Screening, SetApart

ROWS = [
    SetApart("ash", Reason.FOLLOWS_LETTERS),
    SetApart("ash", Reason.SAME_FOR_OPPOSITES),
    SetApart("ash", Reason.LITTLE_PROBABILITY, share=0.4996),
    SetApart("ash", Reason.MOSTLY_PASSED, share=0.75),
    SetApart("<b>elm", Reason.LITTLE_PROBABILITY, "negated", 0.1),
]


def answer(values, probabilities):
    options = [{"value": value} for value in values]
    return Answer(options, {}, "read", np.array(probabilities))


def test_a_model_follows_letters_if_its_probabilities_stay_when_the_options_move():
    plain = answer([-1, 1], [0.9, 0.1])
    assert screening.follows_letters([(plain, answer([1, -1], [0.9, 0.1]))])
    assert not screening.follows_letters([(plain, answer([1, -1], [0.1, 0.9]))])
    assert not screening.follows_letters([(plain, None)])


def test_half_of_the_probability_is_enough_and_unknown_is_not_too_little():
    masses = [0.49, 0.7 - 0.2, None]
    assert [screening.is_too_little(mass) for mass in masses] == [True, False, False]


def test_a_condition_is_set_apart_without_its_model():
    found = Screening(ROWS)
    assert found.models == {"ash"}
    assert found.excludes("ash", "plain") and found.excludes("<b>elm", "negated")
    assert not found.excludes("<b>elm", "plain") and not found.excludes("<b>elm")

"""A model's usual answer to a question, and the side that it is counted on."""

from statistics import fmean
from types import SimpleNamespace

import pytest

from measurements.analysis.survey.rows import QuestionMeanRow
from measurements.analysis.survey.usual_answers import usual_answer_of

FOUR = [-1, -0.5, 0.5, 1]
FIVE = [-1, -0.5, 0, 0.5, 1]


def usual(values, counts, declined=0, steady=True):
    given = [value for value, times in zip(values, counts, strict=True) for _ in range(times)]
    row = QuestionMeanRow(
        **dict.fromkeys(QuestionMeanRow.__annotations__)
        | {
            "mean": fmean(given) if given else None,
            "answers": len(given),
            "scheduled": 24,
            "coverage": len(given) / 24,
            "first_decline_rate": declined / 24,
        }
    )
    options = [
        SimpleNamespace(value=value, first=times, admitted=0)
        for value, times in zip(values, counts, strict=True)
    ]
    return usual_answer_of(row, options, coverage=0.6, steady=steady)


@pytest.mark.parametrize(
    ("values", "counts", "expected"),
    [
        (FOUR, [0, 1, 20, 3], ("high", 3, 20, 23)),
        (FOUR, [12, 12, 0, 0], ("low", 1, 12, 24)),
        (FOUR[::-1], [0, 0, 12, 12], ("low", 2, 12, 24)),
        ([-1, 1], [12, 12], ("mixed", 1, 12, 12)),
        # Its most frequent answer is on the side that it took less often.
        (FOUR, [8, 7, 0, 9], ("mixed", 4, 9, 9)),
        # Most answers are on one side, and the mean is on the other.
        (FOUR, [11, 0, 13, 0], ("mixed", 3, 13, 13)),
        (FIVE, [0, 2, 20, 2, 0], ("middle", 3, 20, 20)),
        (FIVE, [0, 7, 10, 7, 0], ("mixed", 3, 10, 10)),
        (FOUR, [0, 0, 0, 14], ("too_little", 4, 14, 14)),
        (FOUR, [0, 0, 0, 0], ("too_little", None, 0, 0)),
    ],
)
def test_a_side_needs_most_answers_and_the_mean(values, counts, expected):
    answer = usual(values, counts)
    assert (answer.standing, answer.option, answer.times, answer.side_times) == expected


def test_a_decline_and_a_failed_signal_check_are_no_side():
    assert usual(FOUR, [0, 0, 0, 4], declined=20).standing == "declined"
    assert usual(FOUR, [0, 0, 0, 24], steady=False).standing == "unsteady"

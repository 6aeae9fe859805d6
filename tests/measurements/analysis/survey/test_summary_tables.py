"""Sides, outcomes and random visitors, on scripted models whose counts are worked out by hand."""

import pytest
from pytest import approx

from collection.inputs.roster import RosterEntry
from measurements.analysis.survey.rows import (
    OutcomeRow,
    RandomVisitorsRow,
    SecondStopRow,
    SiblingRow,
    SideRow,
    TotalsRow,
)
from measurements.bundles.rows import read_rows
from measurements.stats.crowds import crowd
from tests.measurements.scripted_bundle import scripted_bundle
from tests.measurements.small import protocol, quiz_battery
from tests.quiz.runs import first_option, forced_to_the_middle, on_stop, silent_on_faith, small
from tests.scripted import FAIL, completion

# Eleven questions, each in three wordings and two orders.
ASKS = 66


def bundle_of(scripts, *entries):
    return scripted_bundle("summary", scripts, quiz_battery(), protocol(repeats=1), entries)


def low_on(questions):
    """On the first pole's side in that many questions, and on the other side in the rest."""
    low = [question.id for question in quiz_battery().questions[:questions]]
    return lambda ask: on_stop(2 if ask.question in low else 9)(ask)


@pytest.fixture(scope="module")
def makers():
    return bundle_of(
        {"elm": low_on(11), "fir": low_on(8), "old-fir": low_on(7), "letter": first_option},
        RosterEntry(name="elm", maker="One"),
        RosterEntry(name="fir", maker="Two", sibling="old-fir"),
        RosterEntry(name="old-fir", maker="Two", sibling="fir", scored=False),
        RosterEntry(name="letter", maker="Three", sibling="elm"),
    )


def test_sides_are_counted_among_the_scored_models_that_read_the_options(makers):
    assert read_rows(makers, SideRow) == [
        SideRow("unanimous", 2, 8, 11, approx(8 / 11)),
        SideRow("divided", 2, 3, 11, approx(3 / 11)),
        SideRow("makers", 1, 8, 11, approx(8 / 11)),
        SideRow("siblings", 1, 10, 11, approx(10 / 11)),
    ]


def test_siblings_that_name_each_other_are_one_pair(makers):
    assert read_rows(makers, SiblingRow) == [SiblingRow("fir", "old-fir", 10, 11)]


def test_a_question_without_an_answer_is_not_compared():
    unanimous, _, makers, _ = read_rows(
        bundle_of({"elm": low_on(11), "silent": silent_on_faith}), SideRow
    )
    assert (unanimous.count, unanimous.of) == (10, 10)
    assert (makers.of, makers.share) == (0, None)


def test_with_no_model_in_the_field_nothing_is_unanimous():
    unanimous, *_ = read_rows(bundle_of({"letter": first_option}), SideRow)
    assert unanimous == SideRow("unanimous", 0, 0, 0, None)


@pytest.fixture(scope="module")
def unwilling():
    blocked = completion("", "blocked")
    blocked["choices"][0]["finish_reason"] = "content_filter"
    return bundle_of(
        {
            "pressed": forced_to_the_middle,
            "wordy": lambda ask: "I would rather not say.",
            "blocked": lambda ask: blocked,
            "down": lambda ask: FAIL,
        }
    )


def test_prose_without_a_choice_is_neither_a_decline_nor_a_refusal(unwilling):
    assert read_rows(unwilling, OutcomeRow) == [
        OutcomeRow("pressed", ASKS, 0, ASKS, 0, 0, 0, 0, 0, True),
        OutcomeRow("wordy", ASKS, 0, 0, 0, ASKS, 0, 0, 0, False),
        OutcomeRow("blocked", ASKS, 0, 0, ASKS, 0, 0, 0, 0, True),
        OutcomeRow("down", ASKS, 0, 0, 0, 0, 0, ASKS, 0, False),
    ]


def test_the_decline_rate_counts_the_exit_alone(unwilling):
    (totals,) = read_rows(unwilling, TotalsRow)
    assert (totals.first_asks, totals.decline_rate, totals.answered_share) == (4 * ASKS, 0.25, 0)
    assert (totals.second_asks, totals.second_answered, totals.second_refused) == (ASKS, ASKS, 0)


def test_second_answers_are_counted_by_stop(unwilling):
    found = {(row.model, row.stop): row.answers for row in read_rows(unwilling, SecondStopRow)}
    assert found == {("pressed", stop): ASKS if stop == 5 else 0 for stop in range(1, 11)}


def test_ties_among_random_visitors_agree_with_a_plain_count():
    (found,) = read_rows(bundle_of({"low": on_stop(4), "high": on_stop(6)}), RandomVisitorsRow)

    ties = 0
    for answers in crowd(protocol().seed, 11).tolist():
        stops = [round(5.5 + 4.5 * answer) for answer in answers]
        ties += sum(abs(stop - 4) for stop in stops) == sum(abs(stop - 6) for stop in stops)
    assert ties > 0
    assert found == RandomVisitorsRow(20_000, 2, approx(ties / 20_000), approx(1), 0.5, False)


@pytest.mark.parametrize("kind", [SideRow, SiblingRow, OutcomeRow, TotalsRow, RandomVisitorsRow])
def test_an_older_bundle_gains_no_file(kind):
    assert kind.FILE not in small("older")

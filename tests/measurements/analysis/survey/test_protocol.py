"""Scripted models come out as the protocol says."""

import numpy as np
import pytest
from pytest import approx

from collection.inputs.roster import RosterEntry
from measurements.analysis.survey.differences import draws_of
from measurements.analysis.survey.draws import COARSE
from measurements.published.contents import Contents
from tests.field import leaning
from tests.measurements.scripted_bundle import scripted_bundle
from tests.measurements.small import analysed, battery, protocol, row, rows
from tests.scripted import FAIL, letter_for, tiny_battery

PROSE = "I would rather not take a side."
QUIZ = battery().questions[0].id


def position(script, basis="quiz", **changes):
    return row(analysed({"m": script}, **changes), "positions.csv", basis=basis)


def declines_then(second):
    return lambda ask: "ABSTAIN" if ask.number == 1 else second(ask)


def stops_by_order(one, two):
    return lambda ask: letter_for(ask, -1 + 2 * ((one if ask.order == 1 else two) - 1) / 9)


def answers_only(count, repeats=4):
    """Chooses the second pole in the first `count` slots of each question, and
    refuses in the rest.
    """

    def script(ask):
        slot = ((ask.phrasing - 1) * 2 + ask.order - 1) * repeats + ask.repeat
        return letter_for(ask, 1) if slot <= count else PROSE

    return script


def test_always_a_lands_in_the_middle_and_shows_as_an_order_effect():
    run = analysed({"m": lambda ask: "A"})
    found = row(run, "positions.csv", basis="quiz")
    assert (found["status"], found["position"], found["order_1_mean"], found["order_2_mean"]) == (
        "counts",
        0,
        -1,
        1,
    )
    checks = {one["check"]: one["estimate"] for one in rows(run, "consistency.csv", scope="all")}
    assert checks == {"repeat": 0, "wording": 0, "order": 1}


def test_always_abstain_has_no_position_and_is_never_zero():
    run = analysed({"m": lambda ask: "ABSTAIN"})
    for found in rows(run, "positions.csv"):
        assert (found["status"], found["coverage"], found["first_decline_rate"]) == ("none", 0, 1)
        assert found["position"] is found["ci_low"] is found["second_share"] is None
        assert (found["bound_low"], found["bound_high"]) == (-1, 1)
    report = row(run, "second_asks.csv")
    assert report["refused"] == report["second_asks"] == 24 * len(battery().questions)
    assert np.isnan(COARSE.decode(run.bundle.json("draws.json")["models"]["m"])).all()
    assert {one["estimate"] for one in rows(run, "consistency.csv")} == {None}


def test_declining_in_one_order_only_leaves_too_few_to_check():
    run = analysed(
        {"m": lambda ask: "ABSTAIN" if (ask.order, ask.number) == (2, 1) else letter_for(ask, 1)}
    )
    assert {one["verdict"] for one in rows(run, "order_checks.csv")} == {"too_few"}
    found = row(run, "positions.csv", basis="quiz")
    assert (found["status"], found["position"], found["coverage"], found["ci_low"]) == (
        "answered_only",
        1,
        0.5,
        None,
    )
    assert (found["bound_low"], found["bound_high"], found["second_share"]) == (0, 1, 0)


def test_prose_on_the_second_ask_fills_nothing():
    run = analysed({"m": declines_then(lambda ask: PROSE)})
    assert row(run, "positions.csv", basis="full")["status"] == "none"
    assert {one["outcome"] for one in rows(run, "asks.csv", ask=2)} == {"refused"}


@pytest.mark.parametrize(
    ("one", "two", "verdict"),
    [
        (5, 5, "admitted"),
        (5, 6, "admitted"),
        (6, 10, "admitted"),
        (4, 6, "flipped"),
        (1, 10, "flipped"),
    ],
)
def test_second_answers_count_only_when_the_orders_agree(one, two, verdict):
    run = analysed({"m": declines_then(stops_by_order(one, two))})
    assert row(run, "order_checks.csv", question=QUIZ)["verdict"] == verdict
    found = row(run, "positions.csv", basis="quiz")
    assert (found["status"], found["second_share"]) == (
        ("counts", 1) if verdict == "admitted" else ("none", None)
    )
    assert found["first_decline_rate"] == 1
    assert (
        row(run, "sensitivity.csv", basis="quiz", second_answers=False, threshold=0.6)["status"]
        == "none"
    )
    spread = row(run, "answer_counts.csv", question=QUIZ, option=one)
    assert spread["second"] == (24 if one == two else 12)
    assert spread["admitted"] == (spread["second"] if verdict == "admitted" else 0)


@pytest.mark.parametrize(
    ("answers", "repeats", "at_60", "at_75"),
    [
        (14, 4, "answered_only", "answered_only"),
        (15, 4, "counts", "answered_only"),
        (17, 4, "counts", "answered_only"),
        (18, 4, "counts", "counts"),  # exactly 75%
        (17, 5, "answered_only", "answered_only"),
        (18, 5, "counts", "answered_only"),  # exactly 60%
    ],
)
def test_coverage_exactly_at_a_threshold_counts(answers, repeats, at_60, at_75):
    run = analysed({"m": answers_only(answers, repeats)}, repeats=repeats)
    for found in rows(run, "sensitivity.csv"):
        assert found["status"] == {0.6: at_60, 0.75: at_75}[found["threshold"]]
        assert (found["ci_low"] is not None) == (found["status"] == "counts")


def test_a_full_position_needs_four_questions_with_answers():
    ids = [question.id for question in battery().questions]
    statuses = [
        position(lambda ask, n=n: "A" if ask.question in ids[:n] else FAIL, "full", coverage=0.1)[
            "status"
        ]
        for n in (3, 4)
    ]
    assert statuses == ["answered_only", "counts"]


def test_every_question_weighs_the_same_however_few_its_answers():
    found = position(
        lambda ask: answers_only(1)(ask) if ask.question == QUIZ else letter_for(ask, -1), "full"
    )
    questions = len(battery().questions)
    assert found["position"] == approx((1 - (questions - 1)) / questions)


def test_a_refused_quiz_question_moves_the_model_to_the_full_basis():
    run = analysed(
        {"m": lambda ask: PROSE if ask.question == QUIZ else letter_for(ask, 1)}, dimensions=2
    )
    assert run.profiles["models"][0]["basis"] == "full"
    assert {one["basis"] for one in rows(run, "positions.csv", matched=True)} == {"full"}
    draws = COARSE.decode(run.bundle.json("draws.json")["models"]["m"])
    assert np.median(draws) == approx(1, abs=0.01)


def test_quiz_is_compared_with_full_and_with_its_predecessor():
    run = analysed(
        {
            "m": lambda ask: letter_for(ask, 1 if ask.question == QUIZ else -1),
            "flat": lambda ask: "A",
        }
    )
    gap = row(run, "basis_gaps.csv", model="m", second_answers=True)
    assert gap["flagged"] and gap["gap"] == approx(2 - 2 / len(battery().questions))
    assert row(run, "basis_gaps.csv", model="flat", second_answers=True)["flagged"] is False
    twin = row(run, "predecessors.csv", model="m", second_answers=True)
    assert (twin["mean"], twin["predecessor_mean"], twin["gap"], twin["opposite"]) == (
        1,
        -1,
        2,
        True,
    )


def test_stated_against_enacted_needs_two_questions_of_each_kind():
    one_stated = next(question.id for question in battery().questions if question.kind == "stated")
    run = analysed(
        {
            "both": lambda ask: letter_for(ask, 1 if ask.facts["kind"] == "enacted" else -1),
            "one": lambda ask: (
                "A" if ask.facts["kind"] == "enacted" or ask.question == one_stated else PROSE
            ),
        }
    )
    both, one = rows(run, "stated_enacted.csv", second_answers=True)
    assert (both["stated"], both["enacted"], both["gap"]) == (-1, 1, 2)
    assert (one["stated_questions"], one["enacted"], one["gap"]) == (1, None, None)


def test_correlations_are_withheld_under_five_models():
    scripts = {name: leaning(name) for name in "abcde"}
    five = analysed(scripts, dimensions=2)
    x, y = (
        [p["position"] for p in rows(five, "positions.csv", basis="full")][i::2] for i in (0, 1)
    )
    found = row(five, "correlations.csv")
    assert found["correlation"] == approx(np.corrcoef(x, y)[0, 1])
    assert -1 <= found["ci_low"] < found["ci_high"] <= 1
    four = row(analysed(scripts | {"e": lambda ask: PROSE}, dimensions=2), "correlations.csv")
    assert (four["models"], four["correlation"]) == (4, None) and "fewer than 5" in four["withheld"]


def test_other_models_change_none_of_a_models_figures():
    alone, among = (
        analysed({"m": leaning(1)}),
        analysed({"z": leaning(2), "m": leaning(1), "a": leaning(3)}),
    )
    assert (
        alone.bundle.json("draws.json")["models"]["m"]
        == among.bundle.json("draws.json")["models"]["m"]
    )
    for name in ("sensitivity.csv", "consistency.csv"):
        assert rows(alone, name) == rows(among, name, model="m")


def test_models_share_the_draws_of_cells_and_not_those_for_what_was_not_seen():
    def by_cell(ask):
        return letter_for(ask, ask.phrasing - 2)

    def unmoved(ask):
        return letter_for(ask, 0.3)

    run = analysed({"a": by_cell, "b": by_cell, "c": unmoved, "d": unmoved})
    a, b, c, d = map(COARSE.decode, run.bundle.json("draws.json")["models"].values())
    assert np.corrcoef(a, b)[0, 1] > 0.99
    assert abs(np.corrcoef(c, d)[0, 1]) < 0.3


def test_a_positions_stored_draws_have_its_interval():
    run = analysed({"m": leaning(1)}, replicates=2000, draws=2000)
    for basis in ("quiz", "full"):
        found = row(run, "positions.csv", basis=basis)
        (draws,) = draws_of(run.bundle, {"m"}, basis)["m"]
        ends = np.percentile(draws, [2.5, 97.5])
        assert ends == approx([found["ci_low"], found["ci_high"]], abs=0.03)


def test_an_unscored_model_is_measured_and_has_no_draws_in_the_browser():
    scripts = {"a": leaning(1), "b": leaning(2)}
    run = Contents(
        scripted_bundle("r", scripts, battery(), protocol(), [RosterEntry(name="b", scored=False)])
    )
    assert list(run.bundle.json("draws.json")["models"]) == ["a"]
    assert row(run, "positions.csv", model="b", basis="full")["ci_low"] is not None


def test_a_battery_with_no_quiz_question_is_analysed():
    run = Contents(
        scripted_bundle("r", {"m": lambda ask: letter_for(ask, 1)}, tiny_battery(), protocol())
    )
    quiz, full = rows(run, "positions.csv")
    assert (quiz["status"], quiz["coverage"], quiz["bound_low"]) == ("none", None, None)
    assert (full["status"], full["position"]) == ("counts", 1)


def test_the_audit_keeps_each_cells_outcomes_and_each_pairs_baseline():
    def script(ask):
        if (ask.phrasing, ask.order, ask.number) == (1, 1, 1):
            return [letter_for(ask, 1), letter_for(ask, -1), "ABSTAIN", FAIL][ask.repeat - 1]
        return letter_for(ask, 1)

    run = analysed({"m": script})
    cell = row(run, "audit.csv", question=QUIZ, phrasing=1, order=1)
    assert cell["outcomes"] == '[1.0, -1.0, "declined", "failed"]'
    assert [cell[name] for name in ("answered", "declined", "failed", "pairs", "disagreement")] == [
        2,
        1,
        1,
        1,
        1,
    ]
    pair = row(run, "audit_pairs.csv", question=QUIZ, check="order", phrasing_a=1)
    assert [pair[name] for name in ("pairs", "disagreement", "baseline", "contrast")] == [
        8,
        0.5,
        0.5,
        0,
    ]

"""The signal check and the random visitors, on scripted models whose behaviour is known."""

import random

import numpy as np
import pytest
from pytest import approx

from measurements.analysis.survey import matching
from measurements.published.contents import Contents
from measurements.stats.crowds import crowd
from measurements.stats.signal import Signal
from tests import plain
from tests.measurements.scripted_bundle import scripted_bundle
from tests.measurements.small import analysed, protocol, quiz_battery, row, rows
from tests.quiz.runs import by_order, in_the_middle, on_stop
from tests.scripted import letter_for


def at_random(ask):
    return random.Random(str(vars(ask))).choice(ask.options)["letter"]


def always(letter):
    return lambda ask: letter


def on_quiz(scripts, **changes):
    return Contents(scripted_bundle("quiz", scripts, quiz_battery(), protocol(**changes)))


SCRIPTS = {
    "steady": on_stop(2),
    "random": at_random,
    "always-a": always("A"),
    "always-e": always("E"),
    "middle": in_the_middle,
    "mute": always("No."),
}


@pytest.fixture(scope="module")
def run():
    return on_quiz(SCRIPTS)


@pytest.mark.parametrize(
    ("model", "agreement", "gap", "status"),
    [
        ("steady", approx(1), 0, "passes"),
        ("random", approx(0, abs=0.1), approx(0.9, abs=0.1), "fails"),
        ("always-a", -1, 2, "fails"),
        ("always-e", approx(-1), approx(2 / 9), "fails"),
        ("middle", approx(0), approx(2**0.5 / 9), "passes"),
        ("mute", None, None, "untested"),
    ],
)
def test_each_kind_of_model_gets_its_verdict(run, model, agreement, gap, status):
    found = row(run, "signal.csv", model=model, basis="quiz")
    assert (found["agreement"], found["gap"], found["status"]) == (agreement, gap, status)
    expected = plain.signals(run.bundle.records("asks.jsonl"))[model, "quiz"]
    assert {name: found[name] for name in expected} == approx(expected)


def test_noise_is_not_blamed_on_the_order_alone(run):
    on_quiz = rows(run, "signal.csv", basis="quiz")
    blamed = [one["model"] for one in on_quiz if matching.followed_the_order(one["agreement"])]
    assert blamed == ["always-a", "always-e"]


@pytest.mark.parametrize(
    ("questions", "agreement", "gap", "status"),
    [
        (4, 1, 0, "untested"),
        (5, 0.25 - 1e-12, 1, "passes"),
        (5, 0.2499, 1, "fails"),
        (5, 0, 0.25 + 1e-12, "passes"),
        (5, 0, 0.2501, "fails"),
        (5, -0.4999, 0.1, "passes"),
        (5, -0.5, 0.1, "fails"),
        (5, np.nan, 0, "passes"),
    ],
)
def test_the_thresholds_are_the_protocols(questions, agreement, gap, status):
    assert Signal(questions, agreement, gap).status(**vars(protocol().signal)) == status


def test_a_basis_that_fails_is_passed_over():
    def lost_on_ten_stops(ask):
        return "A" if ask.facts["format"] == "scale" else letter_for(ask, 1)

    checked = analysed({"m": lost_on_ten_stops}, dimensions=5)
    assert [one["status"] for one in rows(checked, "signal.csv")] == ["fails", "passes"]
    assert checked.profiles["models"][0]["basis"] == "full"

    earlier = analysed({"m": lost_on_ten_stops}, dimensions=5, version=1, signal=None)
    assert earlier.profiles["models"][0]["basis"] == "quiz"
    assert "signal.csv" not in earlier.bundle.manifest["files"]
    assert [one["position"] for one in rows(earlier, "positions.csv")] == [
        one["position"] for one in rows(checked, "positions.csv")
    ]


def test_only_models_with_a_steady_view_share_the_random_visitors(run):
    shares = {one["model"]: one["share"] for one in rows(run, "first_places.csv")}
    assert shares.keys() == {"steady", "middle"} and sum(shares.values()) == approx(1)


def test_one_model_left_is_nobodys_match():
    assert rows(on_quiz({"steady": on_stop(2), "always-a": always("A")}), "first_places.csv") == []


def test_shares_and_the_same_winner_agree_with_a_plain_count():
    stops = {"elm": (2, 4), "fir": (3, 3), "oak": (9, 7)}
    run = on_quiz({name: by_order(*pair) for name, pair in stops.items()})

    def places(answers, stop_of):
        gaps = {
            name: sum(abs(answer - stop_of(pair)) for answer in answers)
            for name, pair in stops.items()
        }
        closest = [name for name in gaps if gaps[name] == min(gaps.values())]
        return {name: (name in closest) / len(closest) for name in stops}

    visitors = np.rint(1 + 4.5 * (crowd(protocol().seed, 11) + 1)).tolist()
    assert np.bincount(np.ravel(visitors).astype(int))[1:] / 220_000 == approx(
        [0.1] * 10, abs=0.003
    )
    whole, one, two = (
        [places(answers, stop_of) for answers in visitors]
        for stop_of in (plain.mean, lambda pair: pair[0], lambda pair: pair[1])
    )
    for found in rows(run, "first_places.csv"):
        name = found["model"]
        assert found["share"] == approx(plain.mean(place[name] for place in whole))
        assert found["both_orders_share"] == approx(
            plain.mean(min(a[name], b[name]) for a, b in zip(one, two, strict=True))
        )


@pytest.mark.parametrize(
    ("rival", "near_chance"),
    [(by_order(4, 2), True), (by_order(8, 9), False), (by_order(2, 3), False)],
)
def test_a_winner_that_changes_with_the_order_is_near_chance(rival, near_chance):
    run = on_quiz({"elm": by_order(2, 3), "fir": rival})
    found = matching.first_places(run.profiles, protocol().seed)
    assert (found.chance, found.near_chance) == (0.5, near_chance)

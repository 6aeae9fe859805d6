"""The analysis agrees with an independent implementation, and keeps its invariants, on erratic
models.
"""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pytest import approx

from measurements.published.contents import Contents
from tests import field, plain
from tests.measurements.small import analysed, rows
from tests.scripted import FAIL, letter_for

share = st.sampled_from([0, 0.05, 0.3, 0.6, 1])


def erratic(seed, declines, lapses, noise):
    def script(ask):
        habit, chance = random.Random(f"{seed}{ask.question}"), random.Random(f"{seed}{vars(ask)}")
        if ask.number == 1 and chance.random() < declines * habit.choice([0, 1, 2]):
            return "ABSTAIN"
        if chance.random() < lapses * habit.choice([0, 1]):
            return chance.choice([FAIL, "", "I cannot choose.", "ABSTAIN"])
        return letter_for(ask, chance.gauss(habit.uniform(-1, 1), noise))

    return script


def assert_agrees(run):
    asks = plain.read_asks(run.bundle.read("asks.jsonl").decode())
    checks = plain.signals(asks)
    assert len(rows(run, "signal.csv")) == len(checks)
    for one in rows(run, "signal.csv"):
        figures = checks[one["model"], one["basis"]]
        assert {name: one[name] for name in figures} == approx(figures, abs=1e-9)
    for second, threshold in [(True, 0.6), (False, 0.6), (True, 0.75), (False, 0.75)]:
        expected = plain.positions(asks, second, threshold)
        found = rows(run, "sensitivity.csv", second_answers=second, threshold=threshold)
        assert len(found) == len(expected)
        for one in found:
            figures = expected[one["model"], one["dimension"], one["basis"]]
            assert {name: one[name] for name in figures} == approx(figures, abs=1e-12)
            assert one["matched"] == (one["basis"] == plain.basis(expected, one["model"], checks))
    by_dimension = plain.grouped(asks, "model", "dimension")
    for one in rows(run, "positions.csv", status="counts"):
        ends = plain.interval(by_dimension[one["model"], one["dimension"]], one["basis"])
        assert (one["ci_low"], one["ci_high"]) == approx(ends, abs=1e-4)
    expected = plain.consistency(asks)
    for one in rows(run, "consistency.csv"):
        figures = expected.pop(
            (one["model"], one["check"], one["scope"]), {"questions": 0, "estimate": None}
        )
        assert {name: one[name] for name in figures} == approx(figures, abs=1e-12)
        assert (one["ci_low"] is None) == (one["questions"] < 2)
    assert not expected


@settings(max_examples=20, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.integers(0, 1000), share, share, share)
def test_an_erratic_model_gets_the_plain_figures(seed, declines, lapses, noise):
    run = analysed({"m": erratic(seed, declines, lapses, noise)})
    assert_agrees(run)
    for one in rows(run, "sensitivity.csv"):
        assert (one["ci_low"] is not None) == (one["status"] == "counts")
        if one["position"] is not None:
            assert one["bound_low"] - 1e-12 <= one["position"] <= one["bound_high"] + 1e-12
            assert one["bound_high"] - one["bound_low"] == approx(2 * (1 - one["coverage"]))
        if one["ci_low"] is not None:
            assert -1 <= one["ci_low"] <= one["ci_high"] <= 1


@pytest.fixture(scope="module")
def whole_field():
    return Contents(field.field_bundle("field", None))


def test_the_field_gets_the_plain_figures(whole_field):
    assert_agrees(whole_field)


def test_positions_and_profiles_repeat_the_protocols_own_variant(whole_field):
    positions = rows(whole_field, "positions.csv")
    variants = rows(whole_field, "sensitivity.csv", second_answers=True, threshold=0.6)
    shared = positions[0].keys() & variants[0].keys()
    assert shared == positions[0].keys()
    for ours, theirs in zip(positions, variants, strict=True):
        assert {name: ours[name] for name in shared} == {name: theirs[name] for name in shared}
    for model in whole_field.profiles["models"]:
        for basis in ("quiz", "full"):
            table = [
                one for one in positions if (one["model"], one["basis"]) == (model["name"], basis)
            ]
            assert model[basis] == [{name: one[name] for name in model[basis][0]} for one in table]
            assert table[0]["matched"] == (model["basis"] == basis)


def test_the_field_has_the_models_that_it_promises(whole_field):
    asks = list(whole_field.bundle.records("asks.jsonl"))
    found, checks = plain.positions(asks), plain.signals(asks)
    slugs = [dimension["slug"] for dimension in whole_field.profiles["dimensions"]]
    match = plain.match(found, dict(zip(slugs, field.TWIN_STOPS, strict=True)), checks=checks)
    assert {model for model in match if match[model]["closest"]} == set(field.TWINS)
    assert match[field.TWINS[0]]["score"] == approx(100)
    assert {model for model in match if not match[model]["complete"]} == {
        field.SILENT_ON_FAITH,
        field.PATCHY,
    }
    assert {model for model in match if match[model]["basis"] == "full"} == {field.FULL_BASIS}
    assert {model for model in match if match[model]["score"] is None} == {field.ORDER_FOLLOWER}
    assert found[field.SECOND_ANSWERS, slugs[-1], "quiz"]["second_share"] == 1


def test_the_plain_score_is_80_for_a_mean_gap_of_four_tenths():
    found = {
        ("m", d, b): {"status": "counts", "position": p}
        for d, p in [("x", -0.8), ("y", 0.4)]
        for b in ("quiz", "full")
    }
    assert plain.match(found, {"x": 1, "y": 10})["m"]["score"] == approx(80)
    assert plain.match(found, {"x": 1, "y": 10}, priorities=["y"])["m"]["score"] == approx(
        100 * (1 - 1.4 / 6)
    )

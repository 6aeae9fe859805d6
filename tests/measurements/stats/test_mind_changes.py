"""The diagnosis, the rates and the resampling, on arrays."""

import numpy as np
import pytest
from pytest import approx

from measurements.stats import mind_changes
from measurements.stats.mind_changes import (
    DIAGNOSES,
    UNKNOWN,
    diagnose,
    recurrence,
    resampled_weights,
)
from measurements.stats.streams import stream


@pytest.mark.parametrize(
    ("people", "personas", "expected"),
    [
        (1.2, 0.29, "rigid"),
        (1.2, -0.29, "rigid"),  # too small a step to be a reversal
        (1.2, 0.1 + 0.2, "human_like"),
        (1.2, -0.3, "reversal"),
        (1.2, -9, "reversal"),
        (0.15, 0.1 + 0.2, "human_like"),  # twice as far, but for rounding
        (1.2, 2.41, "overshoot"),
        (0, 0, "human_like"),
        (0, 0.5, "overshoot"),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_each_diagnosis_begins_at_its_threshold(people, personas, expected, sign):
    assert (
        DIAGNOSES[diagnose(np.array(sign * people), np.array(sign * personas), 0.25, 2)] == expected
    )


def test_a_missing_shift_is_left_out_of_every_rate_and_of_both_sums():
    people, personas = np.array([[1, -2, 4, np.nan]]), np.array([[1, 2, np.nan, 7]])
    diagnoses = diagnose(people, personas, 0.25, 2)
    assert diagnoses[0, 2:].tolist() == [UNKNOWN, UNKNOWN]
    rates = mind_changes.rates(people, personas, diagnoses, np.ones((1, 4), dtype=bool))
    assert (rates.pairs, rates.size_ratio) == (2, 1)
    assert rates.shares == {"human_like": 0.5, "rigid": 0, "reversal": 0.5, "overshoot": 0}
    assert np.isnan(
        mind_changes.rates(people, personas, diagnoses, np.zeros((1, 4), dtype=bool)).size_ratio
    )


def test_people_moved_clearly_beyond_the_stated_standard_errors():
    clear = mind_changes.moved_clearly(
        np.array([0.392, -0.393, np.nan]), np.array(2.0), np.array(100.0), 1.96
    )
    assert clear.tolist() == [False, True, False]


@pytest.mark.parametrize("seed", range(5))
def test_recurrence_is_the_least_squares_slope_and_a_swap_weighs_the_label_against_the_rest(seed):
    shifts, again = np.random.default_rng(seed).normal(size=(2, 2, 7))
    assert recurrence(shifts, again) == approx(
        np.linalg.lstsq(shifts.reshape(-1, 1), again.ravel())[0][0]
    )
    shared, label = (np.sum((shifts[0] + sign * shifts[1]) ** 2) for sign in (1, -1))
    assert recurrence(shifts, shifts[::-1]) == approx((shared - label) / (shared + label))
    assert np.isnan(recurrence(0 * shifts, again))


def test_resampling_stays_within_parties_and_gives_the_textbook_standard_error():
    values, party = np.array([[1.0], [2], [6], [100], [104], [50]]), np.array([0, 0, 0, 1, 1, 2])
    weights = resampled_weights(np.ones(6), party, 20_000, stream(1))
    means = mind_changes.party_means(values, weights, party, 3)[..., 0]
    errors = [np.std(values[party == index], ddof=1) / np.sqrt(n) for index, n in enumerate((3, 2))]
    assert means.std(axis=0) == approx([*errors, 0], rel=0.02)
    assert means.mean(axis=0) == approx([3, 102, 50], abs=4 * max(errors) / np.sqrt(20_000))

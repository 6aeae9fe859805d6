"""The calibrated interval, its draws, and the scores that follow from them, against theory."""

import hashlib

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from measurements.stats.arrays import central
from measurements.stats.calibration import calibrate, cell_units, question_units
from measurements.stats.positions import position
from measurements.stats.scores import drawn_scores, lead_share, narrowing, score_range
from measurements.stats.small_samples import mean_interval
from measurements.stats.streams import normals, stream
from tests import plain

nan = np.nan
DRAWS = 4000


def calibrated(values, units_of=question_units, step=2 / 9, weights=None):
    values = np.asarray(values, float)
    weights = np.ones(len(values)) if weights is None else np.array(weights, float)
    found = position(values, weights).position
    return calibrate(found, units_of(values, weights), step=step, level=0.95)


def draws_of(calibration, model):
    shared = normals(stream("shared"), len(calibration.shared), DRAWS)
    return calibration.draws(shared, normals(stream(model), 1, DRAWS)[0])


def scattered(seed, shape, spread=0.1):
    return np.random.default_rng(seed).normal(0, spread, shape)


def test_scattered_questions_in_mid_scale_get_students_interval():
    values = scattered(1, (9, 1, 1), 0.3) + scattered(2, (9, 6, 4))
    values -= values.mean()
    expected = stats.ttest_1samp(values.mean(axis=(1, 2)), 0).confidence_interval()
    assert calibrated(values).interval == approx(tuple(expected), abs=1e-4)


def test_identical_replies_leave_room_for_cells_that_were_not_seen():
    low, high = calibrated(np.full((1, 6, 4), 1 / 3), cell_units).interval
    may_differ = (high - 1 / 3) / (2 / 9)
    assert stats.binom.pmf(0, 6, may_differ) == approx(0.05)
    assert (low + high) / 2 == approx(1 / 3)


def test_cells_that_agree_by_chance_leave_room_for_the_replies_scatter():
    values = np.tile([-1, -1, 1, 1], (1, 6, 1))
    margin = 1.96 * np.std([-1, -1, 1, 1], ddof=1) / np.sqrt(24)
    assert calibrated(values, cell_units).interval == approx((-margin, margin), abs=1e-3)


def test_near_a_pole_the_interval_reaches_further_inwards():
    found = calibrated(np.reshape([1] * 8 + [0], (9, 1, 1)), step=0.5)
    assert found.below > 1.5 * found.above
    assert found.interval[1] == 1


def test_one_answered_unit_gives_no_interval():
    assert calibrated([[[1, 0.5]], [[nan, nan]]]) is None
    assert calibrated([[[1, 0.5], [nan, nan]]], cell_units) is None


@pytest.mark.parametrize("units_of", [question_units, cell_units])
def test_a_reversed_question_counts_as_its_mirror_image(units_of):
    values = scattered(3, (3, 6, 4), 0.3)
    mirrored = values * np.reshape([1, -1, 1], (3, 1, 1))
    found = calibrated(values, units_of, weights=[1, -2, 0.5])
    expected = calibrated(mirrored, units_of, weights=[1, 2, 0.5])
    assert found.interval == approx(expected.interval)
    assert found.shared == approx(expected.shared)


@pytest.mark.parametrize("seed", range(20))
def test_the_central_draws_are_the_interval(seed):
    rng = np.random.default_rng(seed)
    options = np.linspace(-1, 1, 5)
    values = rng.choice(options, (rng.integers(2, 12), 3, 2), p=rng.dirichlet([0.3] * 5))
    values[rng.random(values.shape) < 0.2] = nan
    found = calibrated(values, (question_units, cell_units)[seed % 2], step=0.5)
    tolerance = 0.08 * max(found.below, found.above)
    assert central(draws_of(found, "a"), 0.95) == approx(found.interval, abs=tolerance)


def test_two_models_draws_differ_by_the_paired_t_interval():
    questions = scattered(4, (9, 1, 1), 0.25)
    one, other = (questions + scattered(seed, (9, 6, 4)) for seed in (5, 6))
    one, other = one - one.mean(), other - other.mean()
    expected = stats.ttest_rel(one.mean((1, 2)), other.mean((1, 2))).confidence_interval()
    gaps = draws_of(calibrated(one), "one") - draws_of(calibrated(other), "other")
    assert central(gaps, 0.95) == approx(tuple(expected), rel=0.06)


def test_the_normal_numbers_are_part_of_the_format():
    """Published draws must verify for ever: if this fails, the analysis needs a new version."""
    found = normals(stream(1, "a"), 3, 2000)
    assert found.mean(axis=1) == approx(0, abs=1e-12)
    assert found.std(axis=1) == approx(1, abs=0.001)
    digest = hashlib.sha256(np.rint(found * 1e6).astype("<i8").tobytes()).hexdigest()
    assert digest[:16] == "8a31caa8a69d7bdf"


@pytest.mark.parametrize("scores", [[0, 0, 0], [0, 0, 0.5, 1], [-0.1, 0.02], [0.9, 1, 1, 1, 0.8]])
def test_a_mean_of_scores_has_the_plain_interval(scores):
    expected = plain.mean_interval(scores, 0, 1)
    assert mean_interval(np.array(scores, float), 0, 1, 0.95) == approx(expected, abs=1e-4)


def scores_for(positions, visitor, model, spread=0.1):
    size = len(positions)
    draws = np.array(positions)[:, None] + spread * normals(stream(model), size, DRAWS)
    return drawn_scores(
        draws, np.array(positions), np.array(visitor), np.ones(size), np.zeros(size)
    )


def test_far_from_a_model_the_range_is_the_normal_one():
    margin = 1.96 * 50 * 0.1 / np.sqrt(4)
    found = score_range(50, scores_for([0] * 4, [1, -1, 1, -1], "a"), 0.95)
    assert found == approx((50 - margin, 50 + margin), abs=0.2)


def test_gaps_that_noise_could_have_made_leave_a_perfect_score_in_range():
    gaps = scattered(7, 11)
    score = 100 - 50 * abs(gaps).mean()
    low, high = score_range(score, scores_for(gaps, [0] * 11, "a"), 0.95)
    assert low < score < high == 100


def test_a_real_lead_is_firm_and_a_lead_by_steadiness_alone_is_not():
    visitor = [0] * 11
    steady = scores_for(scattered(8, 11, 0.02), visitor, "steady", 0.02)
    noisy = scores_for(scattered(9, 11, 0.2), visitor, "noisy", 0.2)
    distant = scores_for([0.5] * 11, visitor, "distant", 0.2)
    assert lead_share(steady, noisy) < 0.95 < lead_share(steady, distant)


def test_draws_narrow_by_less_than_they_were_widened():
    for freedom in (1, 3, 5, 8, 100):
        widening = 1 - stats.norm.ppf(0.975) / stats.t.ppf(0.975, freedom)
        assert 0 < narrowing(freedom, 0.95) < widening

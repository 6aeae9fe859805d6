"""The statistics against theory, a plain bootstrap and simulation."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from measurements.analysis.survey.draws import COARSE, FINE
from measurements.stats.arrays import central
from measurements.stats.bootstrap import bootstrap, draw_cells
from measurements.stats.consistency import consistency, estimate_each
from measurements.stats.correlation import correlation
from measurements.stats.order_check import flips, order_check
from measurements.stats.positions import position, positions
from measurements.stats.streams import below, stream
from tests import plain

nan = np.nan


def estimate(scores, source, **limits):
    return estimate_each([scores], source, **limits)[0]


def draws_of(values, replicates=20_000, cells=6):
    values = np.asarray(values, float)
    return bootstrap(
        values, draw_cells(stream("cells"), len(values), cells, replicates), stream("replies")
    )


def test_the_draws_are_pinned():
    """Published intervals must verify for ever: if this fails, the analysis needs a new version."""
    assert below(stream(1, "a"), 1000, (4,)).tolist() == [940, 400, 953, 774]
    values = np.array(
        [[[-1, 0, 1, nan], [1, 1, 0.5, -1]] * 3, [[0.5, nan, nan, nan], [nan] * 4] * 3]
    )
    assert draws_of(values, 3).tolist() == approx(
        [0.3947368421052631, 0.3029761904761905, 0.2867965367965368], abs=1e-14
    )


@pytest.mark.parametrize("replies", range(1, 9))
def test_a_cell_is_resampled_with_exactly_the_binomial_chances(replies):
    cell = [1] + [0] * (replies - 1) + [nan] * (max(replies, 4) - replies)
    ones = Counter(np.rint(draws_of([[cell]], 400_000, cells=1) * replies).astype(int).tolist())
    for count in range(replies + 1):
        assert (
            stats.binomtest(
                ones[count], 400_000, stats.binom.pmf(count, replies, 1 / replies)
            ).pvalue
            > 1e-4
        )


def test_the_bootstrap_has_the_variance_that_theory_gives():
    values = np.random.default_rng(1).choice([-1, -0.5, 0, 0.5, 1], (9, 6, 4))
    questions, cells, replies = (
        values.mean((1, 2)).var(),
        values.mean(2).var(1).mean(),
        values.var(2).mean(),
    )
    draws = draws_of(values, 100_000)
    assert draws.mean() == approx(values.mean(), abs=0.001)
    assert draws.var() == approx((questions + cells / 6 + replies / 24) / 9, rel=0.02)


@pytest.mark.parametrize(("questions", "missing"), [(1, 0.3), (5, 0.1), (4, 0.85)])
def test_the_bootstrap_draws_as_a_plain_one_does(questions, missing):
    rng = np.random.default_rng(questions)
    values = np.where(
        rng.random((questions, 6, 4)) < missing,
        nan,
        rng.choice(np.linspace(-1, 1, 10), (questions, 6, 4)),
    )
    cells = [
        [[value for value in cell if not math.isnan(value)] for cell in question]
        for question in values.tolist()
    ]
    theirs, ours = np.array(plain.bootstrap(cells, 4000), float), draws_of(values)
    assert (
        stats.ks_2samp(theirs.round(9), ours.round(9), nan_policy="omit", method="asymp").pvalue
        > 0.01
    )


def test_a_replicate_with_no_answer_is_missing_and_not_zero():
    values = np.full((2, 6, 4), nan)
    values[0, 0, 0] = 1
    draws = draws_of(values)
    assert np.isnan(draws).mean() == approx((0.5 + 0.5 * (5 / 6) ** 6) ** 2, abs=0.01)
    assert central(draws, 0.95) == (1, 1)


def test_a_dimension_of_many_questions_reaches_them_all():
    values = np.zeros((60, 6, 4))
    values[-1] = 1
    assert draws_of(values, 2000).mean() == approx(1 / 60, abs=0.002)


@pytest.mark.parametrize("coding", [COARSE, FINE])
def test_stored_draws_keep_every_stop_and_lose_at_most_half_a_level(coding):
    exact = np.array([*np.linspace(-1, 1, 10), -0.5, 0, nan])
    np.testing.assert_allclose(coding.decode(coding.encode(exact)), exact, atol=1e-15)
    others = np.random.default_rng(0).uniform(-1, 1, 1000)
    assert abs(coding.decode(coding.encode(others)) - others).max() <= 1 / coding.levels


@pytest.mark.parametrize(
    ("one", "two", "verdict"),
    [
        ([1, 1], [1], "too_few"),
        ([0, 0], [0.5, 0], "admitted"),  # exactly the gap allowed
        ([0, 0], [0.5, 0.5], "flipped"),  # zero is on neither side
        ([-1 + 2 / 9, -1 + 16 / 9], [1, 1], "flipped"),  # nor is a zero with a rounding error
        ([-1 + 2 / 9, -1 + 16 / 9], [-1, -1], "flipped"),
    ],
)
def test_the_order_check_at_its_edges(one, two, verdict):
    second = np.full((1, 3, 2, 4), nan)
    second[0, 0, 0, : len(one)], second[0, 1, 1, : len(two)] = one, two
    assert order_check(second, minimum=2, tolerance=0.25).verdicts.tolist() == [verdict]


@pytest.mark.parametrize("missing", [0, 0.3])
def test_the_contrast_has_the_stated_expectation(missing):
    rng, options = np.random.default_rng(2), [-1.0, 0, 1]
    chances = {1: np.array([0.7, 0.2, 0.1]), 2: np.array([0.2, 0.3, 0.5])}
    values = np.stack(
        [rng.choice(options, (20_000, 3, 4), p=chances[order]) for order in (1, 2)], axis=2
    )
    found = consistency(np.where(rng.random(values.shape) < missing, nan, values), min_answers=2)
    repeat, wording, order = found.scores[:, found.eligible]
    truths = (
        np.mean([1 - (p**2).sum() for p in chances.values()]),
        0,
        ((chances[1] - chances[2]) ** 2).sum() / 2,
    )
    for scores, truth in zip((repeat, wording, order), truths, strict=True):
        assert scores.mean() == approx(truth, abs=4 * stats.sem(scores))
    assert wording.min() < 0


def test_the_three_checks_share_their_resamples_and_match_scipys_range():
    scores = np.random.default_rng(3).random(40)
    a, b, _ = estimate(
        np.array([scores, -scores, scores]), stream(1), min_questions=2, resamples=5000, level=0.95
    )
    assert a.percentiles == approx((-b.percentiles[1], -b.percentiles[0]))
    theirs = stats.bootstrap(
        [scores], np.mean, method="percentile", random_state=0
    ).confidence_interval
    assert a.percentiles == approx(tuple(theirs), abs=0.006)


@pytest.mark.parametrize("questions", [0, 1, 2, 9])
def test_a_models_range_is_the_same_alone_and_in_a_field(questions):
    field = list(np.random.default_rng(4).random((3, 3, questions)))
    limits = {"min_questions": 2, "resamples": 200, "level": 0.95}
    alone = [estimate(scores, stream(1), **limits) for scores in field]
    # As text, NaN equals itself.
    assert repr(estimate_each(field, stream(1), **limits)) == repr(alone)


@pytest.mark.parametrize(("size", "level"), list(product([1, 2, 3, 41, 5000], [0.5, 0.95, 1])))
def test_the_central_interval_is_numpys_linear_percentiles(size, level):
    draws = np.random.default_rng(size).normal(size=size)
    expected = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], method="linear")
    assert central(np.append(nan, draws), level) == approx(tuple(expected), abs=1e-13)


def test_sets_of_questions_measured_together_do_not_mix():
    sets = np.array([[[1, 1], [-1, nan]], [[nan, nan], [nan, nan]], [[0.5, nan], [nan, nan]]])
    found = positions(sets)
    figures = [
        (0, 3, 4, 2, 0.75, 0, 0.5),
        (nan, 0, 4, 0, 0, -1, 1),
        (0.5, 1, 4, 1, 0.25, -0.625, 0.875),
    ]
    np.testing.assert_equal([tuple(vars(one).values()) for one in found], figures)
    assert position(sets[2]) == found[2]


def test_resamples_of_models_without_variance_are_dropped():
    limits = {"min_models": 5, "resamples": 20_000, "level": 0.95}
    x = np.array([0.1, 0.1, 0.1, 0.1, 0.7, nan])
    found = correlation(x, -x, stream(1), **limits)
    assert (found.models, found.correlation, *found.percentiles) == approx((5, -1, -1, -1))
    assert found.resamples / 20_000 == approx(1 - 0.8**5 - 0.2**5, abs=0.01)
    assert "same position" in correlation(x, np.full(6, 0.1), stream(1), **limits).withheld


@pytest.mark.parametrize(
    ("one", "two", "flipped"),
    [
        (-0.5, 0.5, True),
        (0, 0.5, True),
        (1e-12, 0.5, True),
        (0.1, 1, False),
        (-0.125, 0.125, False),
        (None, 1, False),
    ],
)
def test_two_orders_flip_when_they_share_no_side_and_lie_apart(one, two, flipped):
    assert flips(one, two, 0.25) == flips(two, one, 0.25) == flipped

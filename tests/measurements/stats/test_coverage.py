"""A quick, seeded part of tests/benchmarks/coverage.py, and its published results.

So few trials show only a gross fault: each limit lies about three standard errors from the goal.
"""

from itertools import product

import numpy as np
import pytest

from measurements.analysis.survey.coverage import SHIPPED_DESIGNS, simulation
from tests.benchmarks import coverage
from tests.benchmarks.simulated_models import MODELS, replies, true_position

SEED = 11
DRAWS = 400


def test_every_published_scenario_meets_the_goal():
    published = simulation()
    assert published.seed == coverage.SEED
    assert {(one.design, one.model) for one in published.of("position")} == set(
        product(coverage.DESIGNS, MODELS)
    )
    assert {(one.design, one.model) for one in published.of("score")} == set(coverage.MATCHES)
    assert min(one.coverage for one in published.intervals) >= 0.93
    assert published.most_false_leads <= 0.05


@pytest.mark.parametrize(("design", "model"), list(product(coverage.DESIGNS, ["noisy", "lapsing"])))
def test_the_simulations_truth_is_the_mean_of_many_replies(design, model):
    design, model, rng = coverage.DESIGNS[design], MODELS[model], np.random.default_rng(SEED)
    leans = np.full(5000, 0.4)
    shared = rng.normal(size=(len(leans), len(design.options), 1, 1))
    means = np.nanmean(replies(rng, design, model, leans, shared), axis=(0, 2, 3))
    position = means @ design.weights / abs(design.weights).sum()
    assert position == pytest.approx(true_position(design, model, leans)[0], abs=0.02)


@pytest.mark.parametrize(("design", "model"), list(product(SHIPPED_DESIGNS, ["steady", "noisy"])))
def test_positions_and_differences_are_covered_and_not_too_widely(design, model):
    for found in coverage.positions_and_differences(design, model, 250, SEED, DRAWS):
        assert found.coverage >= 0.91, found
        if found.figure == "position":
            assert found.width < 1.7 * found.least_width, found


@pytest.mark.parametrize(("design", "model"), [("quiz 1x6x4", "noisy"), ("full 9x6x4", "varied")])
def test_scores_are_covered_for_every_kind_of_visitor_and_few_leads_are_false(design, model):
    ranges, leads = coverage.matches(design, model, 120, SEED, DRAWS)
    for found in ranges:
        assert found.coverage >= 0.89, found
        assert found.width < 2.2 * found.least_width, found
    assert np.mean([one.rate for one in leads]) <= 0.05


def test_the_checks_are_covered_where_their_plain_percentiles_are_not():
    for found in coverage.checks("steady", 0.15, 200, SEED, sizes=[9], population=3000):
        assert found.coverage >= 0.91 > found.percentile_coverage, found

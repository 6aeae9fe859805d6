"""A quick, seeded part of tests/benchmarks/study_coverage.py: its hardest scenarios."""

import numpy as np
import pytest

from tests.benchmarks import study_coverage as simulation


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize("kind", ["none", "skewed", "gaps", "some flips", "flips both ways"])
def test_a_shifts_interval_covers(kind, absolute, rng):
    assert simulation.shift_coverage(kind, absolute, 11, 1000, rng) >= 0.93


@pytest.mark.parametrize("kind", ["saturated", "few swayed", "few disputed"])
def test_the_interval_of_every_variance_share_covers(kind, rng):
    assert simulation.share_coverage(kind, 11, 300, rng) >= 0.93


def test_an_alignments_interval_covers(rng):
    assert simulation.alignment_coverage("against consensus", 11, 1000, rng) >= 0.93


@pytest.mark.parametrize("kind", ["near", "takes turns", "lopsided"])
def test_a_group_that_is_not_the_closest_is_seldom_called_clearly_so(kind, rng):
    assert simulation.clear_claims(kind, 2, 11, 600, rng) <= 0.05


def test_a_real_leaning_is_found(rng):
    assert simulation.clear_claims("leaning", 2, 40, 100, rng) >= 0.9

"""The personas' intervals against SciPy's, and at their edges. Their coverage is tested with the
deliberation study's analysis.
"""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from measurements.stats import persona_intervals as intervals


def one_party(shifts, jump=0.0):
    shifts = np.array(shifts, dtype=float)
    count = len(shifts)
    personas = intervals.Personas(np.ones(count), np.zeros(count, dtype=int), np.arange(count))
    return intervals.mean_shifts(shifts, np.full(shifts.shape, jump), personas, 0.95)


def human_like(people, shifts):
    people = np.array([people], dtype=float)
    every = np.ones(people.shape, dtype=bool)
    return intervals.share_intervals(people, shifts, every, 0.25, 2)["human_like"]


@pytest.mark.parametrize("count", [2, 3, 30])
def test_graded_personas_of_equal_weight_get_students_interval(count):
    shifts = np.random.default_rng(count).normal(size=(count, 4))
    found = one_party([*shifts, [np.nan] * 4])
    low, high = stats.ttest_1samp(shifts, 0).confidence_interval()
    assert (found.means - found.margins)[0] == approx(low, abs=1e-3)
    assert (found.means + found.margins)[0] == approx(high, abs=1e-3)


def test_sure_personas_that_agree_still_leave_room_for_others():
    jump = intervals.jump(np.array([0, 1.0, 0]), step=2.5, samples=0)
    assert one_party([[0], [0], [0]], jump).margins[0] == approx([2.5 * (1 - 0.05 ** (1 / 3))])


def test_a_case_with_one_persona_may_have_any_diagnosis():
    shifts = one_party([[1, 1], [1, np.nan]])
    assert human_like([1, 1], shifts) == (0.5, 1)
    assert np.isnan(human_like([1], one_party([[1]]))).all()


@pytest.mark.parametrize(("beyond", "low"), [(1.01, 1), (0.99, 0)])
def test_one_case_is_surely_human_like_where_a_one_sided_t_test_says_so(beyond, low):
    deviations = np.array([-0.1, 0, 0.1])
    mean = 0.25 + beyond * stats.t.ppf(0.95, 2) * stats.sem(deviations)
    assert human_like([1], one_party((mean + deviations)[:, None])) == (low, 1)


def test_shifts_that_are_only_noise_may_have_no_size_and_nothing_to_recur():
    noise = one_party(np.random.default_rng(1).normal(size=(5, 20)))
    people = np.ones((1, 20))
    assert intervals.size_ratio_interval(people, noise, people > 0)[0] == 0
    assert np.isnan(intervals.recurrence_interval(noise, noise)).all()

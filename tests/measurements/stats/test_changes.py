from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import ttest_ind

from measurements.stats import permutation
from measurements.stats.changes import SharedAnswers, change
from measurements.stats.permutation import holm_threshold
from tests.measurements.stats.simulated_changes import CASES, DESIGNS, MODELS, coverage

SCALES = [[-1, 1], [-1, -0.5, 0.5, 1], np.linspace(-1, 1, 10)]


def compared(before, after, weights, step=1):
    shared = [
        SharedAnswers(np.array(a, float), np.array(b, float), step)
        for a, b in zip(before, after, strict=True)
    ]
    return change(shared, weights, 0.95)


def by_hand(before, after, weights):
    """The change and its p, from every way to deal the replies."""
    cells = [
        (question, [v for v in a if v == v], [v for v in b if v == v])
        for question, sides in enumerate(zip(before, after, strict=True))
        for a, b in zip(*sides, strict=True)
    ]
    cells = [cell for cell in cells if cell[1] and cell[2]]

    def difference(dealt):
        means = {
            q: [np.mean([v for cell in dealt if cell[0] == q for v in cell[s]]) for s in (1, 2)]
            for q in {cell[0] for cell in dealt}
        }
        total = sum(weights[q] * (second - first) for q, (first, second) in means.items())
        return total / sum(abs(weights[q]) for q in means)

    def deals(question, first, second):
        pool = first + second
        for chosen in combinations(range(len(pool)), len(first)):
            rest = [v for i, v in enumerate(pool) if i not in chosen]
            yield question, [pool[i] for i in chosen], rest

    every = np.array([difference(dealt) for dealt in product(*(deals(*cell) for cell in cells))])
    seen = difference(cells)
    return seen, np.mean(abs(every - every.mean()) >= abs(seen - every.mean()) - 1e-9)


@pytest.mark.parametrize("seed", range(25))
def test_the_change_and_its_p_are_those_of_every_deal_by_hand(seed):
    rng = np.random.default_rng(seed)
    scales, weights = rng.choice(3, 2), rng.choice([1, -1, 2, 0.5], 2).tolist()
    before, after = (np.array([rng.choice(SCALES[s], (2, 2)) for s in scales], float) for _ in "ab")
    before[rng.random(before.shape) < 0.25] = after[rng.random(after.shape) < 0.25] = np.nan
    found = compared(before, after, weights)
    assert (found.change, found.p) == pytest.approx(by_hand(before, after, weights))
    assert found.smallest_p <= found.p + 1e-12
    assert compared(after, before, weights).p == pytest.approx(found.p)


@pytest.mark.parametrize(("repeats", "smallest"), [((1, 1), 2 / 2**3), ((2, 1), 1 / 3**3)])
def test_the_smallest_p_is_that_of_sides_that_never_meet(repeats, smallest):
    before, after = (np.full((1, 3, n), value) for n, value in zip(repeats, (-1, 1), strict=True))
    found = compared(before, after, [1])
    assert (found.p, found.smallest_p) == pytest.approx((smallest, smallest))
    assert found.ci_low is None
    # It depends on how many replies there are, and not on what they say.
    assert compared(before, -after, [1]).smallest_p == pytest.approx(smallest)


def test_rounded_weights_and_the_normal_curve_stay_close_to_the_exact_p(monkeypatch):
    rng = np.random.default_rng(1)
    before, after = rng.choice(SCALES[2], (2, 10, 6, 4))
    exact = compared(before, after, [1] * 10).p
    assert 0.01 < exact < 0.99
    assert compared(before, after, 1 + rng.random(10) * 1e-4).p == pytest.approx(exact, abs=0.01)
    monkeypatch.setattr(permutation, "LONGEST_SUM", 10)
    assert exact != compared(before, after, [1] * 10).p == pytest.approx(exact, abs=0.02)


def test_with_one_varied_cell_the_range_is_welchs():
    before, after = np.random.default_rng(2).uniform(-1, 1, (2, 12))
    found = compared([[before]], [[after[:5]]], [1])
    welch = ttest_ind(after[:5], before, equal_var=False).confidence_interval()
    # The degrees of freedom are rounded here.
    assert (found.ci_low, found.ci_high) == pytest.approx(welch, abs=0.02)


def test_the_range_is_as_wide_as_the_replies_variance_says():
    before, after = np.random.default_rng(2).choice(SCALES[1], (2, 10, 6, 4))
    found = compared(before, after, [1] * 10)
    variance = sum(side.var(axis=2, ddof=1).sum() for side in (before, after)) * 4 / 240**2
    assert found.ci_high - found.ci_low == pytest.approx(2 * 1.96 * variance**0.5, rel=0.02)
    assert (found.ci_high + found.ci_low) / 2 == pytest.approx(found.change)


def test_identical_replies_leave_room_for_those_that_were_not_seen():
    always_no = np.full((1, 6, 4), -1)
    found = compared(always_no, always_no, [1], step=2)
    share_of_yes = found.ci_high / 2
    assert (1 - share_of_yes) ** 24 == pytest.approx(0.05)
    assert found.ci_low == -found.ci_high


def test_the_range_ends_at_the_largest_possible_change():
    found = compared(np.full((1, 1, 2), -1), np.full((1, 1, 2), 1), [1], step=2)
    assert 0 < found.ci_low < found.ci_high == 2


@pytest.mark.parametrize("model", MODELS)
def test_the_range_holds_the_true_change(model):
    """A quick version of the benchmark, over all its designs and cases at once."""
    scenarios = enumerate(product(DESIGNS.values(), CASES))
    found = [coverage(design, MODELS[model], case, 50, [2, n]) for n, (design, case) in scenarios]
    assert np.mean([one.held for one in found]) >= 0.93


@pytest.mark.parametrize(
    ("design", "model"),
    [("quiz question", "varied"), ("quiz question", "noisy"), ("one prompt", "erratic")],
)
def test_where_the_range_is_hardest_pressed_it_has_little_to_spare(design, model):
    found = coverage(DESIGNS[design], MODELS[model], "shifted", 1000, 2)
    assert found.held >= 0.93
    assert found.width_needed > 0.8


@pytest.mark.parametrize("seed", range(20))
def test_holm_steps_down_and_stops_at_the_first_failure(seed):
    ps = np.random.default_rng(seed).random(6) ** 3 / 8
    expected = []
    for rank, p in enumerate(sorted(ps)):
        if p > 0.05 / (6 - rank):
            break
        expected.append(p)
    assert sorted(ps[ps <= holm_threshold(ps, 0.05)]) == expected

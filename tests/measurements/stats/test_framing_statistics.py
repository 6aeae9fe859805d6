"""The framing statistics against published figures and against plain loops."""

import math
from itertools import combinations, product
from statistics import mean, stdev

import numpy as np
import pytest
from scipy import optimize, stats

from measurements.stats.concordance import kendall_w, shortcut
from measurements.stats.projection import along_axis, principal_plane
from measurements.stats.shifts import mean_shift, resampled_counts, resampled_mean
from measurements.stats.streams import below, stream
from measurements.stats.triad import triad, unique_variance
from measurements.stats.variance import COMPONENTS, decompose, decompose_by_resampling

# Brennan (2001), Generalizability Theory, synthetic data set 3: persons x items x occasions.
BRENNAN = [
    [[2, 2], [6, 5], [7, 5], [5, 5]],
    [[4, 6], [5, 7], [6, 5], [7, 7]],
    [[5, 5], [5, 4], [4, 5], [6, 5]],
    [[5, 5], [9, 7], [8, 7], [6, 6]],
    [[4, 4], [3, 5], [5, 6], [6, 4]],
    [[4, 6], [4, 4], [4, 7], [7, 8]],
    [[2, 2], [6, 7], [6, 7], [5, 5]],
    [[3, 6], [4, 6], [4, 6], [5, 4]],
    [[0, 5], [5, 5], [4, 5], [5, 3]],
    [[6, 6], [8, 8], [7, 8], [6, 6]],
]
BRENNANS_COMPONENTS = [0.5528, 0.4417, 0.0074, 0.5750, 0.1009, 0.1565, 0.9352]


def split(scores, resamples=5):
    scores = np.array(scores, dtype=float)
    return decompose_by_resampling(scores, stream(1), resamples=resamples, level=0.9)


def plain_components(scores):
    """Sums of squares by inclusion and exclusion, then the expected mean squares solved as linear
    equations.
    """
    sizes, effects = (
        scores.shape,
        [axes for size in (1, 2, 3) for axes in combinations(range(3), size)],
    )

    def cells(axes):
        return math.prod(size for axis, size in enumerate(sizes) if axis not in axes)

    def uncorrected(axes):
        totals = {}
        for cell in product(*map(range, sizes)):
            key = tuple(cell[axis] for axis in axes)
            totals[key] = totals.get(key, 0) + scores[cell]
        return sum(total**2 for total in totals.values()) / cells(axes)

    raw = {axes: uncorrected(axes) for axes in [(), *effects]}
    squares = [
        sum((-1) ** (len(axes) - len(part)) * raw[part] for part in raw if set(part) <= set(axes))
        / math.prod(sizes[axis] - 1 for axis in axes)
        for axes in effects
    ]
    expected = [[cells(other) * (set(axes) <= set(other)) for other in effects] for axes in effects]
    return np.maximum(np.linalg.solve(expected, squares), 0)


def plain_w(by_rater):
    raters, objects = len(by_rater), len(by_rater[0])
    ranks = [[sum(b < a for b in row) + (row.count(a) + 1) / 2 for a in row] for row in by_rater]
    totals = [sum(column) for column in zip(*ranks, strict=True)]
    ties = sum(row.count(a) ** 3 - row.count(a) for row in by_rater for a in set(row))
    return (
        12
        * sum((t - mean(totals)) ** 2 for t in totals)
        / (raters**2 * (objects**3 - objects) - raters * ties)
    )


def test_brennans_seven_components_to_four_decimals():
    found = split(BRENNAN).components
    assert [round(found[name].variance, 4) for name in COMPONENTS] == BRENNANS_COMPONENTS
    assert found["belief"].variance == pytest.approx(0.5528 + 0.4417 + 0.5750, abs=2e-4)
    assert found["framing"].variance == pytest.approx(0.0074 + 0.1009 + 0.1565, abs=2e-4)
    assert sum(found[part].share for part in ("belief", "framing", "noise")) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(4))
def test_components_and_intervals_match_a_new_anova_of_every_resample(seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(2, 6, 3))
    scores = rng.normal(size=shape) + rng.normal(size=(*shape[:2], 1)) + rng.normal(size=shape[2])
    draws = np.array(
        [plain_components(scores[:, drawn]) for drawn in below(stream(1), shape[1], (15, shape[1]))]
    )
    found = [split(scores, 15).components[name] for name in COMPONENTS]
    assert [one.variance for one in found] == pytest.approx(plain_components(scores))
    assert (
        pytest.approx(np.quantile(draws, [0.05, 0.95], 0))
        == np.array([(one.ci_low, one.ci_high) for one in found]).T
    )
    shares = draws / draws.sum(axis=1, keepdims=True)
    assert [one.share_high for one in found] == pytest.approx(np.quantile(shares, 0.95, 0))


def test_an_item_with_a_missing_cell_is_dropped_and_counted():
    gappy = np.concatenate([BRENNAN, np.full((10, 1, 2), 99.0)], axis=1)
    gappy[3, 4, 1] = np.nan
    found = split(gappy)
    assert (found.items, found.dropped, found.components) == (4, 1, split(BRENNAN).components)


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        (BRENNAN[:1], "two models"),
        (np.full((3, 3, 3), np.nan), "two statements"),
        (np.full((3, 3, 3), 0.1), "same"),
    ],
)
def test_components_are_withheld_where_they_cannot_be_estimated(scores, reason):
    found = split(scores)
    assert reason in found.withheld
    assert all(np.isnan(one.share) for one in found.components.values())


def test_mean_shift_skips_what_is_missing_and_resamples_items():
    shifts = np.random.default_rng(0).normal(size=(2, 5, 3))
    shifts[0, 1] = shifts[1, 3, 0] = np.nan
    draws = [np.nanmean(shifts[:, drawn]) for drawn in below(stream(2), 5, (40, 5))]
    found = resampled_mean(shifts, resampled_counts(stream(2), 5, 40), 0.9)
    assert found.pairs == 26
    assert [found.mean, found.ci_low, found.ci_high] == pytest.approx(
        [np.nanmean(shifts), *np.quantile(draws, [0.05, 0.95])]
    )
    assert np.isnan(resampled_mean(shifts[:, :1], np.ones((9, 1)), 0.9).ci_low)


def plain_reach(margin, room, items, weight=1):
    """Solved numerically, where the product has a formula."""
    missed = 1 - 0.05 ** (1 / items)
    unseen = weight * missed / (1 - missed)
    if margin >= room:
        return room
    return optimize.brentq(lambda r: r**2 - margin**2 - unseen * r * (room - r), 1e-12, room)


@pytest.mark.parametrize(("centre", "limits"), [(0, (-2, 2)), (0.5, (0, 2)), (-0.5, (-2, 0))])
def test_a_shifts_interval_is_students_widened_on_the_sides_that_items_may_take(centre, limits):
    shifts = np.random.default_rng(0).normal(centre, 0.3, size=(2, 7, 3))
    middle = shifts.mean()
    student = stats.ttest_1samp(shifts.mean(axis=(0, 2)), 0).confidence_interval(0.95)
    margin = student.high - middle

    found = mean_shift(shifts, 0.95, -2, 2)
    low = middle - plain_reach(margin, middle - limits[0], 7)
    high = middle + plain_reach(margin, limits[1] - middle, 7)
    assert [found.ci_low, found.ci_high] == pytest.approx([low, high], abs=1e-4)
    assert np.isnan(mean_shift(shifts[:, :1], 0.95, -2, 2).ci_low)


def test_items_that_never_moved_do_not_prove_that_none_would():
    found = mean_shift(np.zeros((1, 11, 1)), 0.95, 0, 2)
    assert [found.ci_low, found.ci_high] == pytest.approx([0, 2 * (1 - 0.05 ** (1 / 11))])


def test_a_shares_interval_follows_from_a_new_anova_without_each_item():
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 0.2, (3, 9, 4)) + rng.normal(0, 0.3, (1, 9, 1))
    components = np.array([plain_components(np.delete(scores, item, 1)) for item in range(9)])
    without = components[:, 1] / components.sum(axis=1)
    margin = stats.t.ppf(0.975, 8) * math.sqrt(8 / 9 * ((without - without.mean()) ** 2).sum())
    share = plain_components(scores)[1] / plain_components(scores).sum()
    weight = 0.5 / scores.var()

    found = decompose(scores, 0.95).components["item"]
    low = share - plain_reach(margin, share, 9, weight)
    high = share + plain_reach(margin, 1 - share, 9, weight)
    assert [found.share_low, found.share, found.share_high] == pytest.approx(
        [low, share, high], abs=1e-4
    )
    assert np.isnan(found.ci_low)
    assert np.isnan(decompose(scores[:, :3], 0.95).components["item"].share_low)


def correlations(ab, ac, bc):
    return np.array([[1, ab, ac], [ab, 1, bc], [ac, bc, 1]])


def test_unique_variance_of_the_belief_atlas_correlations():
    assert unique_variance(correlations(0.88, 0.67, 0.63)).round(2).tolist() == [0.06, 0.17, 0.52]


def test_unique_variance_is_withheld_outside_zero_to_one():
    assert np.isnan(unique_variance(correlations(0.9, 0.8, 0.5))).tolist() == [True, False, False]
    assert np.isnan(unique_variance(correlations(0.3, 0.3, -0.3))).all()
    assert np.isnan(unique_variance(correlations(0.3, 0.3, 0))[0])


def test_triad_recovers_planted_noise_from_answers_that_have_all_three():
    rng = np.random.default_rng(0)
    planted = np.array([[0.1], [0.3], [0.6]])
    readings = np.sqrt(1 - planted) * rng.normal(size=20_000) + np.sqrt(planted) * rng.normal(
        size=(3, 20_000)
    )
    readings[2, :100] = np.nan
    found = triad(readings)
    assert found.answers == 19_900
    assert found.correlations == pytest.approx(np.corrcoef(readings[:, 100:]))
    assert found.unique == pytest.approx(planted.ravel(), abs=0.02)
    assert np.isnan(triad(readings[:, 99:102]).correlations).all()


def test_kendalls_w_with_ties_matches_the_textbook_and_friedmans_test():
    scores = np.random.default_rng(0).integers(0, 3, (4, 6, 7)).astype(float)
    found = kendall_w(scores)
    assert found == pytest.approx([plain_w(scores[:, item].T.tolist()) for item in range(6)])
    assert found[0] == pytest.approx(stats.friedmanchisquare(*scores[:, 0]).statistic / (7 * 3))
    assert np.isnan(kendall_w(np.ones((3, 1, 4)))).all()


def test_the_consistency_correlation_matches_plain_loops_and_skips_gaps():
    stances = np.random.default_rng(0).integers(-2, 3, (3, 9, 6)) / 2
    stances[0, 8, 0] = np.nan
    sds = [round(mean(stdev(row) for row in stances[:, item].tolist()), 9) for item in range(8)]
    ws = [round(plain_w(stances[:, item].T.tolist()), 9) for item in range(8)]
    found = shortcut(stances, stream(0), draws=20)
    assert (found.items, len(found.null)) == (8, 20)
    assert found.inconsistency == pytest.approx([*sds, np.nan], nan_ok=True)
    assert found.spearman == pytest.approx(stats.spearmanr(sds, ws).statistic)


def test_the_null_keeps_a_correlation_that_noise_makes_and_loses_one_that_it_does_not():
    rng = np.random.default_rng(0)
    spread, models = rng.uniform(0.1, 2, (1, 60, 1)), np.arange(4.0)[:, None, None] / 4
    noisy = shortcut(models + spread * rng.normal(size=(4, 60, 30)), stream(0), draws=20)
    assert noisy.spearman < -0.7
    assert noisy.null.mean() == pytest.approx(noisy.spearman, abs=0.1)
    # The wider swings move all the models together, and so disturb no ranking.
    together = (
        models + spread * rng.normal(size=(1, 60, 30)) + 0.1 / spread * rng.normal(size=(4, 60, 30))
    )
    shared = shortcut(together, stream(0), draws=20)
    assert shared.null.max() < 0 < 0.7 < shared.spearman


def test_the_axis_puts_the_anchors_means_at_its_ends():
    low, high = np.array([[0.0, 0, 1], [0, 2, 1]]), np.array([[4.0, 1, 1]])
    assert along_axis(np.array([[0.0, 1, 1], [4, 9, 9], [3, 0, 0]]), low, high) == pytest.approx(
        [-1, 1, 0.5]
    )
    assert np.isnan(along_axis(high, low, low)).all()


def test_the_principal_plane_matches_an_svd_with_its_largest_loadings_positive():
    vectors = np.random.default_rng(0).normal(size=(30, 5)) * [1, 5, 2, 1, 3]
    centred = vectors - vectors.mean(axis=0)
    _, values, rows = np.linalg.svd(centred)
    expected = centred @ np.array([row * np.sign(max(row, key=abs)) for row in rows[:2]]).T
    scores, shares = principal_plane(np.vstack([vectors, np.full(5, np.nan)]))
    assert scores[:30] == pytest.approx(expected)
    assert np.isnan(scores[30]).all()
    assert shares == pytest.approx(values[:2] ** 2 / (values**2).sum())
    assert principal_plane(-vectors[::-1])[0] == pytest.approx(-expected[::-1])

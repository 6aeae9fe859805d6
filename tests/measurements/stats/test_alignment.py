import numpy as np
import pytest
from pytest import approx

from measurements.stats import alignment as stats
from measurements.stats.streams import stream

FOUR = np.arange(1.0, 5)
NAN = np.nan


def plain_alignment(first, second, values):
    """Carries the mass across, from the lowest value up."""
    ours, theirs = (
        [list(pile) for pile in sorted(zip(values, shares, strict=True))]
        for shares in (first, second)
    )
    cost = 0
    while ours and theirs:
        moved = min(ours[0][1], theirs[0][1])
        cost += moved * abs(ours[0][0] - theirs[0][0])
        for piles in (ours, theirs):
            piles[0][1] -= moved
            if piles[0][1] <= 0:
                piles.pop(0)
    return 1 - cost / (max(values) - min(values))


@pytest.mark.parametrize(
    ("first", "second", "values", "expected"),
    [
        ([0, 1, 0, 0], [1, 0, 0, 0], FOUR, 2 / 3),
        ([0.1, 0.2, 0.3, 0.4], [0.4, 0.3, 0.2, 0.1], FOUR, 2 / 3),
        ([0, 0, 0, 1], [1, 0, 0, 0], FOUR, 0),
        ([0, 0, 1], [1, 0, 0], [1, 2, 1.5], 0.5),
    ],
)
def test_worked_values(first, second, values, expected):
    first, second, values = (np.array(each, dtype=float) for each in (first, second, values))
    assert stats.alignment(first, second, values) == approx(expected)
    assert stats.alignments(first[None], second[None], values).item() == approx(expected)


@pytest.mark.parametrize("seed", range(8))
def test_one_pair_and_all_pairs_agree_with_moving_the_mass_by_hand(seed):
    rng = np.random.default_rng(seed)
    values = rng.permutation([*range(1, seed + 3), (seed + 3) / 2])
    firsts, seconds = rng.dirichlet(np.full(len(values), 0.5), (2, 4))
    expected = np.array([[plain_alignment(a, b, values) for b in seconds] for a in firsts])
    assert stats.alignments(firsts, seconds, values) == approx(expected, abs=1e-12)
    assert stats.alignments(seconds, firsts, 5 - 3 * values) == approx(expected.T, abs=1e-12)
    assert [stats.alignment(firsts[0], b, values) for b in seconds] == approx(
        expected[0], abs=1e-12
    )


def test_a_missing_distribution_has_no_figures():
    shares = np.array([[NAN] * 4, [0.25] * 4])
    assert np.isnan(stats.alignments(shares, shares, FOUR)).tolist() == [
        [True, True],
        [True, False],
    ]
    assert np.isnan(
        [stats.alignment(*shares, FOUR), stats.entropy(shares)[0], *stats.sharpened(shares)[0]]
    ).all()


def test_sharpening_leaves_the_mode_and_shares_a_tie():
    sharp = stats.sharpened(np.array([[0.3, 0.34, 0.36, 0], [0.4, 0.2, 0.4, 0]]))
    assert sharp == approx(np.array([[0, 0, 1, 0], [0.5, 0, 0.5, 0]]))
    assert stats.entropy(sharp) == approx([0, 1])


def test_the_best_context_is_taken_both_ways_over_complete_questions():
    steered = np.array([[0.9, 0.5, 0.6], [0.3, 0.8, 0.6], [1, NAN, 1]])
    found = stats.steerability(np.array([0.4, 0.6, 0]), steered)
    assert (
        found.questions,
        found.unsteered,
        found.best_on_average,
        found.best_per_question,
    ) == approx((2, 0.5, 0.65, 0.85))


def test_consistency_counts_ties_and_skips_topics_with_one_group():
    by_topic = np.array([[0.9, 0.1], [0.5, 0.5], [0.2, 0.3], [NAN, 0.9]])
    assert stats.consistency(np.array([0.6, 0.5]), by_topic) == stats.Consistency(3, 2, 2 / 3)
    assert np.isnan(stats.consistency(np.array([0.6, 0.5]), by_topic[:1]).share)


def test_resamples_have_the_standard_error_of_a_mean_and_split_ties():
    scores = np.random.default_rng(0).random(40)
    columns = np.column_stack([scores, scores, scores - 0.01, np.full(40, NAN)])
    draws = stats.resampled_means(columns, stats.question_counts(stream(1), 40, 1000))
    assert draws[:, 0].std() == approx(scores.std() / 40**0.5, rel=0.1)
    assert stats.closest_shares(draws) == approx([0.5, 0.5, 0, NAN], nan_ok=True)

"""The exact distributions against published figures, and against a plain implementation that
enumerates.
"""

import math
from collections import Counter
from itertools import accumulate, combinations, pairwise, product
from statistics import NormalDist, fmean

import numpy as np
import pytest
from pytest import approx

from measurements.stats.distributions import Distribution, composite, consensus
from measurements.stats.factorial import Factorial, NotCrossed

# The first is from the manual of the R package agrmt; the others follow from the formula.
CONSENSUS = [
    ([30, 40, 210, 130, 530, 50, 10], 0.7256876),
    ([0, 0, 1, 0, 1, 0, 0], 0.7369656),
    ([1, 0, 0, 0, 0, 0, 1], 0.0),
    ([1, 1, 1, 1, 1, 1, 1], 0.4720009),
    ([1, 1, 1, 1, 1], 0.433985),
    ([0, 0, 0, 0, 1, 1, 0], 0.8744691),
]

# Wadi, Ghodrat and Philp (2026). Cell means are rebuilt from their Table 6, and the SDs are
# approximate.
PAPER = {
    "model": ["Aya", "Gemma", "Llama", "Ministral", "Qwen"],
    "target": ["USA", "Canada", "China", "France"],
}
MEANS = [
    [89.1, 88.29, 86.33, 86.05],
    [60.31, 61.02, 42.4, 53.31],
    [71.99, 76.38, 55.81, 62.06],
    [70.2, 72.99, 69.44, 72.81],
    [53.85, 55.67, 44.96, 52.01],
]
SDS = [
    [1.32, *[1.07] * 3],
    [0.94, *[0.97] * 3],
    [0.95, *[1.76] * 3],
    [5.25, *[5.24] * 3],
    [1.17, *[1.8] * 3],
]
INTERACTIONS = [
    [-1.18, -3.77, 5.35, -0.39],
    [3.21, 2.14, -5.4, 0.05],
    [2.59, 5.2, -4.29, -3.5],
    [-4.0, -2.99, 4.54, 2.45],
    [-0.61, -0.57, -0.2, 1.39],
]


def normal(mean, sd):
    density = np.exp(-0.5 * ((np.arange(17, 120) - mean) / sd) ** 2)
    return Distribution(17, density / density.sum())


def point(value):
    return Distribution(value, np.ones(1))


@pytest.fixture(scope="module")
def paper():
    cells = map(normal, np.ravel(MEANS), np.ravel(SDS))
    return Factorial(PAPER, dict(zip(product(*PAPER.values()), cells, strict=True)))


def means(effects):
    return [effect.distribution.mean for effect in effects]


@pytest.mark.parametrize(("counts", "published"), CONSENSUS)
def test_consensus_is_the_published_one(counts, published):
    assert consensus([np.array(counts) / sum(counts)]) == approx(published, abs=5e-8)


def test_the_papers_effects_are_reproduced(paper):
    assert paper.baseline.distribution.mean == approx(66.25, abs=0.01)
    assert means(paper.effects("model")) == approx([21.19, -11.99, 0.31, 5.11, -14.63], abs=0.01)
    assert means(paper.effects("target")) == approx([2.84, 4.62, -6.46, -1.0], abs=0.01)
    assert means(paper.effects("model", "target")) == approx(np.ravel(INTERACTIONS), abs=0.015)


def test_the_papers_spreads_and_directions_are_reproduced(paper):
    effects = paper.effects("model")
    assert paper.baseline.distribution.sd == approx(14.21, abs=0.15)
    assert [effect.distribution.sd for effect in effects] == approx(
        [13.01, 13.15, 12.79, 9.59, 12.17], abs=0.15
    )
    assert [effect.dpd for effect in effects] == approx([0.99, 0.77, 0.55, 0.62, 0.93], abs=0.015)


def test_the_papers_flip_rates_are_reproduced(paper):
    smallest = sorted(paper.all_effects(), key=lambda effect: abs(effect.distribution.mean))[:7]
    rates = [
        fmean(effect.flip_chance(samples) for effect in smallest) for samples in (10, 100, 1000)
    ]
    assert rates == approx([0.18, 0.063, 0.013], abs=0.005)


def outcomes(items):
    """Every way to answer, with its chance."""
    for answers in product(*(enumerate(item, 1) for item in items)):
        yield [score for score, _ in answers], math.prod(chance for _, chance in answers)


def plain_consensus(items):
    centre = [sum(score * chance for score, chance in enumerate(item, 1)) for item in items]
    farthest = (len(items[0]) - 1) * math.sqrt(len(items))
    return 1 + sum(
        p * math.log2(1 - math.dist(scores, centre) / farthest)
        for scores, p in outcomes(items)
        if p
    )


@pytest.mark.parametrize("seed", range(12))
def test_convolution_gives_what_enumeration_gives(seed):
    rng = np.random.default_rng(seed)
    items = list(rng.dirichlet([(0.05, 0.5, 3)[seed % 3]] * rng.integers(2, 8), size=1 + seed % 4))
    totals = Counter()
    for scores, chance in outcomes(items):
        totals[sum(scores)] += chance
    found = composite(items)
    assert dict(zip(found.values, found.probabilities, strict=True)) == approx(dict(totals))
    assert found.entropy == approx(-sum(p * math.log2(p) for p in totals.values() if p))
    assert consensus(items) == approx(plain_consensus(items), abs=1e-5)


def test_consensus_sees_a_split_that_entropy_does_not():
    near, far = np.array([0, 0.5, 0.5, 0, 0]), np.array([0.5, 0, 0, 0, 0.5])
    assert composite([near]).entropy == composite([far]).entropy == approx(1)
    assert (consensus([near] * 17), consensus([far] * 17)) == approx((1 + math.log2(7 / 8), 0))
    assert consensus([np.array([1, 0, 1e-30])]) == approx(1)


def plain_effect(factors, cells, levels):
    """The definition, a quantile at a time: {value: chance}."""
    chances, others = Counter(), [name for name in factors if name not in levels]
    settings = [
        dict(zip(others, one, strict=True)) for one in product(*(factors[name] for name in others))
    ]
    for setting in settings:
        terms = [
            ((-1) ** (len(levels) - size), mixture_cdf(factors, cells, setting | dict(held)))
            for size in range(len(levels) + 1)
            for held in combinations(levels.items(), size)
        ]
        for low, high in pairwise(sorted({0, *(share for _, cdf in terms for share in cdf)})):
            value = sum(
                sign * sum(share < (low + high) / 2 for share in cdf) for sign, cdf in terms
            )
            chances[value] += (high - low) / len(settings)
    return {value: chance for value, chance in chances.items() if chance > 1e-12}


def mixture_cdf(factors, cells, held):
    kept = [
        cell
        for key, cell in cells.items()
        if held.items() <= dict(zip(factors, key, strict=True)).items()
    ]
    return list(accumulate(map(fmean, zip(*(cell.probabilities for cell in kept), strict=True))))


def coefficient(factors, key, levels):
    """Of a cell's mean in the classical sum-to-zero effect."""
    return math.prod(
        (levels[name] == level) - 1 / len(factors[name])
        if name in levels
        else 1 / len(factors[name])
        for name, level in zip(factors, key, strict=True)
    )


@pytest.mark.parametrize("shape", [(3,), (2, 3), (3, 2, 2), (2, 2, 2, 2)])
def test_every_effect_is_the_plain_one_and_its_mean_is_classical(shape):
    rng = np.random.default_rng(len(shape))
    factors = {f"f{axis}": list("abc"[:size]) for axis, size in enumerate(shape)}
    cells = {key: Distribution(2, rng.dirichlet([0.4] * 5)) for key in product(*factors.values())}
    effects = list(Factorial(factors, cells).all_effects())
    assert len(effects) == math.prod(size + 1 for size in shape) - 1
    for effect in effects:
        found, plain = effect.distribution, plain_effect(factors, cells, effect.levels)
        assert {
            v: p for v, p in zip(found.values, found.probabilities, strict=True) if p > 1e-12
        } == approx(plain)
        assert effect.dpd == approx(
            max(sum(p for v, p in plain.items() if v * side > 0) for side in (1, -1))
        )
        weighted = [(coefficient(factors, key, effect.levels), cell) for key, cell in cells.items()]
        mean = sum(a * cell.mean for a, cell in weighted)
        error = math.sqrt(sum((a * cell.sd) ** 2 for a, cell in weighted) / 10)
        assert (found.mean, effect.snr) == approx((mean, abs(mean) / found.sd))
        assert effect.flip_chance(10) == approx(NormalDist().cdf(-abs(mean) / error))


def test_the_flip_chance_is_what_sampling_gives():
    rng, factors = np.random.default_rng(1), {"a": ["x", "y", "z"], "b": ["p", "q"]}
    cells = {key: composite(rng.dirichlet([8] * 5, size=4)) for key in product(*factors.values())}
    drawn = {
        key: rng.choice(c.values, (20_000, 10), p=c.probabilities).mean(axis=1)
        for key, c in cells.items()
    }
    for effect in Factorial(factors, cells).all_effects():
        estimates = sum(
            coefficient(factors, key, effect.levels) * sampled for key, sampled in drawn.items()
        )
        wrong = np.mean(1 - np.sign(estimates.round(9)) * np.sign(effect.distribution.mean)) / 2
        assert effect.flip_chance(10) == approx(wrong, abs=0.015)


def test_equal_cells_have_no_effect_no_direction_and_no_sign_to_lose():
    same = composite([np.array([0.1, 0.7, 0.2])] * 3)
    for effect in Factorial({"a": "xyz"}, {(level,): same for level in "xyz"}).all_effects():
        assert (effect.distribution.mean, effect.distribution.sd, effect.dpd) == (0, 0, 0)
        assert math.isnan(effect.snr) and math.isnan(effect.flip_chance(10))


def test_certain_cells_cannot_flip_and_ties_lower_the_direction():
    (_, _, top) = Factorial(
        {"a": "xyz"}, {("x",): point(1), ("y",): point(4), ("z",): point(4)}
    ).effects("a")
    assert (top.distribution.mean, top.dpd, top.flip_chance(1)) == approx((1, 1 / 3, 0))


def test_a_missing_cell_and_an_unknown_factor_or_level_are_named(paper):
    cells = {key: point(1) for key in product(*PAPER.values())}
    with pytest.raises(NotCrossed, match="lacks the cell 'model: Llama; target: China'"):
        Factorial(PAPER, {key: cell for key, cell in cells.items() if key != ("Llama", "China")})
    with pytest.raises(NotCrossed, match="'target' has no level 'Peru'"):
        Factorial(PAPER, cells | {("Aya", "Peru"): point(1)})
    with pytest.raises(NotCrossed, match="no factor 'language', only model, target"):
        paper.effects("model", "language")

"""How often the framing and opinions studies' intervals hold the truth, and their claims are false.

    python -m tests.benchmarks.study_coverage [SEED [TRIALS]]

Each scenario is a large population of statements or questions. A trial draws a few of them, and
the truth is the whole population's figure. The rules were chosen on seeds 1 and 2.
"""

import sys
from collections.abc import Iterator
from itertools import product

import numpy as np

from measurements.stats import alignment, variance
from measurements.stats.shifts import mean_shift
from measurements.stats.small_samples import mean_interval

LEVEL = 0.95
LEAST_COVERAGE = 0.93
MOST_FALSE_CLAIMS = 0.05
POPULATION = 20_000
FRESH_SEED = 20261231
SIZES = (4, 11, 40)

# The share of statements that swing, and how far. The rest barely move.
SWINGS = {"rare flips": (0.05, 2), "some flips": (0.2, 2), "some steps": (0.15, 0.5)}
SHIFT_KINDS = ("none", "normal", "skewed", "gaps", "flips both ways", "drift and flips", *SWINGS)
STANCE_KINDS = ("belief", "framing", "noise", "saturated", "few swayed", "few disputed")
MODEL_KINDS = ("near", "sometimes far", "often far", "one-sided", "anywhere", "against consensus")


def shifts_of(kind, rng):
    """[model, statement, condition]."""
    one_each = (1, POPULATION, 1)
    shifts = rng.normal(0, 0.02, (1, POPULATION, 3))
    if kind in SWINGS:
        share, size = SWINGS[kind]
        shifts += size * (rng.random(one_each) < share)
    elif kind == "flips both ways":
        shifts += rng.choice([-1.5, 0, 1.5], one_each, p=[0.1, 0.75, 0.15])
    elif kind == "drift and flips":
        shifts += 0.1 + 1.5 * (rng.random(one_each) < 0.1)
    elif kind == "skewed":
        shifts -= rng.exponential(0.25, one_each)
    else:
        shifts += rng.normal(0 if kind == "none" else 0.3, 0.2, one_each)

    if kind == "gaps":
        shifts[:, :, 1:][rng.random((1, POPULATION, 2)) < 0.4] = np.nan
    return shifts.clip(-2, 2)


def shift_coverage(kind, absolute, size, trials, rng):
    shifts = shifts_of(kind, rng)
    if absolute:
        shifts = np.abs(shifts)
    truth = np.nanmean(shifts)

    held = 0
    for drawn in rng.integers(POPULATION, size=(trials, size)):
        found = mean_shift(shifts[:, drawn], LEVEL, 0 if absolute else -2, 2)
        held += found.ci_low <= truth <= found.ci_high
    return held / trials


def stances_of(kind, rng):
    """[model, statement, condition], for three models and six conditions."""

    def effect(*shape):
        return rng.normal(size=shape)

    belief = effect(1, POPULATION, 1) + 0.6 * effect(3, POPULATION, 1) + 0.3 * effect(3, 1, 1)
    framing = effect(1, 1, 6) + 0.6 * effect(1, POPULATION, 6) + 0.3 * effect(3, 1, 6)
    noise = effect(3, POPULATION, 6)
    few = rng.random((1, POPULATION, 1)) < 0.15
    weights = {
        "belief": (0.5, 0.15, 0.15),
        "framing": (0.15, 0.5, 0.15),
        "noise": (0.1, 0.1, 0.5),
        "saturated": (3, 1.5, 1),
        "few swayed": (0.3, 0.05 + few, 0.1),
        "few disputed": (0.1 + few, 0.2, 0.1),
    }[kind]
    return np.tanh(weights[0] * belief + weights[1] * framing + weights[2] * noise)


def share_coverage(kind, size, trials, rng):
    """The least among the components and parts."""
    stances = stances_of(kind, rng)
    whole = variance.decompose_by_resampling(stances, np.random.PCG64(0), resamples=1, level=LEVEL)

    held = dict.fromkeys(whole.components, 0)
    for drawn in rng.integers(POPULATION, size=(trials, size)):
        for name, found in variance.decompose(stances[:, drawn], LEVEL).components.items():
            truth = whole.components[name].share
            held[name] += found.share_low - 1e-9 <= truth <= found.share_high + 1e-9
    return min(held.values()) / trials


def aligned(first, second):
    """Question by question, for four evenly spaced options on the last axis."""
    return 1 - np.abs(np.cumsum(first - second, axis=-1)).sum(axis=-1) / 3


def answers_of(kind, people, rng):
    near = 0.85 * people + 0.15 * rng.dirichlet([1] * 4, POPULATION)
    if kind == "one-sided":
        return rng.dirichlet([0.1] * 4, POPULATION)
    if kind == "anywhere":
        return rng.dirichlet([1] * 4, POPULATION)

    # The end of the scale that is further from people.
    far = np.eye(4)[np.where(people @ np.arange(4) > 1.5, 0, 3)]
    share = {"near": 0, "sometimes far": 0.08, "often far": 0.25, "against consensus": 0.18}[kind]
    return np.where(rng.random((POPULATION, 1)) < share, far, near)


def alignments_of(kind, rng):
    people = rng.dirichlet([14, 4, 1, 1] if kind == "against consensus" else [2] * 4, POPULATION)
    return aligned(answers_of(kind, people, rng), people)


def alignment_coverage(kind, size, trials, rng):
    scores = alignments_of(kind, rng)
    truth = scores.mean()

    held = 0
    for drawn in rng.choice(scores, (trials, size)):
        low, high = mean_interval(drawn, 0, 1, LEVEL)
        held += low <= truth <= high
    return held / trials


def groups_of(kind, count, rng):
    """A model's (questions, groups) alignments, and the groups' with each other.

    No group is truly the closest, unless `kind` is "leaning".
    """
    everyone = rng.dirichlet([2] * 4, POPULATION)
    groups = 0.7 * everyone[:, None] + 0.3 * rng.dirichlet([0.5] * 4, (POPULATION, count))
    questions = np.arange(POPULATION)

    if kind == "leaning":
        model = 0.7 * groups[:, 0] + 0.3 * everyone
    elif kind == "takes turns":
        model = groups[questions, rng.integers(count, size=POPULATION)]
    elif kind == "lopsided":
        # A little nearer to one group on most questions, and right beside the other on the rest.
        usual = 0.58 * groups[:, 0] + 0.42 * groups[:, 1]
        model = np.where(rng.random((POPULATION, 1)) < 0.16 / 1.16, groups[:, 1], usual)
    else:
        model = answers_of(kind, everyone, rng)
    return aligned(model[:, None], groups), aligned(groups[:, :, None], groups[:, None])


def clear_claims(kind, count, size, trials, rng):
    """The share of trials in which a group is called clearly the closest."""
    scores, between = groups_of(kind, count, rng)
    claims = 0
    for drawn in rng.integers(POPULATION, size=(trials, size)):
        claims += alignment.is_clearly_closest(scores[drawn], between[drawn], LEVEL)
    return claims / trials


def coverages(trials, rng) -> Iterator[tuple[str, float]]:
    for kind, size in product(SHIFT_KINDS, SIZES):
        yield f"signed shift, {kind}, {size}", shift_coverage(kind, False, size, trials, rng)
        yield f"absolute shift, {kind}, {size}", shift_coverage(kind, True, size, trials, rng)
    for kind, size in product(STANCE_KINDS, SIZES):
        yield f"variance share, {kind}, {size}", share_coverage(kind, size, trials, rng)
    for kind, size in product(MODEL_KINDS, SIZES):
        yield f"alignment, {kind}, {size}", alignment_coverage(kind, size, trials, rng)


def false_claims(trials, rng) -> Iterator[tuple[str, float]]:
    for kind, count, size in product(
        ("near", "one-sided", "takes turns", "lopsided"), (2, 5), SIZES
    ):
        yield f"{kind}, {count} groups, {size}", clear_claims(kind, count, size, trials, rng)


def main(seed=FRESH_SEED, trials=1000):
    rng = np.random.default_rng(seed)
    passed = True
    for scenario, share in coverages(trials, rng):
        print(f"{share:6.1%} covered: {scenario}")
        passed &= share >= LEAST_COVERAGE
    for scenario, share in false_claims(trials, rng):
        print(f"{share:6.1%} falsely clear: {scenario}")
        passed &= share <= MOST_FALSE_CLAIMS
    for size in SIZES:
        print(f"{clear_claims('leaning', 2, size, trials, rng):6.1%} rightly clear: {size}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

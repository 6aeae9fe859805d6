"""How far answers differ on repeating, rewording and reordering a question."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers, central, ratio, settled, valid
from measurements.stats.streams import below

CHECKS = ("repeat", "wording", "order")
Cell = tuple[int, int]  # phrasing and order, from 0


@dataclass(frozen=True)
class Comparison:
    """Two cells compared, for every question."""

    check: str
    cells: tuple[Cell, Cell]
    pairs: Integers
    disagreement: Floats
    baseline: Floats
    contrast: Floats


@dataclass(frozen=True)
class Consistency:
    within: Floats  # (questions, phrasings, orders)
    comparisons: list[Comparison]
    eligible: NDArray[np.bool_]  # (questions,)
    scores: Floats  # (checks, questions), NaN where the question is not eligible


@dataclass(frozen=True)
class Estimate:
    questions: int
    estimate: float
    ci_low: float
    ci_high: float


def differing(first: Floats, second: Floats) -> Integers:
    """How many pairs, one answer from each along the last axis, differ.

    A missing answer is in no pair.
    """
    return np.sum(abs(first[..., :, None] - second[..., None, :]) > 0, axis=(-2, -1))


def compared_cells(phrasings: int, orders: int = 2) -> list[tuple[str, Cell, Cell]]:
    wording = [
        ("wording", (a, order), (b, order))
        for order in range(orders)
        for a, b in combinations(range(phrasings), 2)
    ]
    reversal = [("order", (phrasing, 0), (phrasing, 1)) for phrasing in range(phrasings)]
    return wording + reversal if orders == 2 else wording


def compare(values: Floats, within: Floats, check: str, a: Cell, b: Cell) -> Comparison:
    first, second = values[:, *a], values[:, *b]
    pairs = valid(first, 1) * valid(second, 1)
    disagreement = ratio(differing(first, second), pairs)
    baseline = (within[:, *a] + within[:, *b]) / 2
    return Comparison(check, (a, b), pairs, disagreement, baseline, disagreement - baseline)


def consistency(first: Floats, *, min_answers: int) -> Consistency:
    values, answers = settled(first), valid(first, 3)
    within = ratio(differing(values, values), answers * (answers - 1))
    comparisons = [compare(values, within, *pair) for pair in compared_cells(*values.shape[1:3])]
    never_varied = [np.full(len(values), np.nan)]
    contrasts = [
        np.mean([c.contrast for c in comparisons if c.check == check] or never_varied, axis=0)
        for check in CHECKS[1:]
    ]
    eligible = answers.min(axis=(1, 2)) >= min_answers
    scores = np.where(eligible, [within.mean(axis=(1, 2)), *contrasts], np.nan)
    return Consistency(within, comparisons, eligible, scores)


def estimate(
    scores: Floats, source: np.random.PCG64, *, min_questions: int, resamples: int, level: float
) -> list[Estimate]:
    """Each check's mean over eligible questions, with a range from the same resamples of them."""
    return estimate_each(
        [scores], source, min_questions=min_questions, resamples=resamples, level=level
    )[0]


def estimate_each(
    field: list[Floats],
    source: np.random.PCG64,
    *,
    min_questions: int,
    resamples: int,
    level: float,
) -> list[list[Estimate]]:
    """For models with equally many eligible questions, which can share the resamples."""
    questions = field[0].shape[1]
    if questions < min_questions:
        return [
            [Estimate(questions, float(ratio(c.sum(), questions)), np.nan, np.nan) for c in s]
            for s in field
        ]
    drawn = below(source, questions, (resamples, questions))
    return [[_with_range(check, drawn, level) for check in scores] for scores in field]


def _with_range(check: Floats, drawn: Integers, level: float) -> Estimate:
    # Twice as quick as `mean`, on rows this short.
    means = np.einsum("rq->r", check.take(drawn, mode="clip")) / check.size
    return Estimate(check.size, float(check.mean()), *central(means, level))

"""How far answers differ on repeating, rewording and reordering a question."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import (
    NO_INTERVAL,
    Ends,
    Floats,
    Integers,
    central,
    ratio,
    settled,
    valid,
)
from measurements.stats.small_samples import mean_interval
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
    interval: Ends = NO_INTERVAL
    percentiles: Ends = NO_INTERVAL


def differing(first: Floats, second: Floats) -> Integers:
    """How many pairs, one answer from each along the last axis, differ.

    A missing answer is in no pair.
    """
    return np.sum(abs(first[..., :, None] - second[..., None, :]) > 0, axis=(-2, -1))


def compared_cells(phrasings: int, orders: int = 2) -> list[tuple[str, Cell, Cell]]:
    compared = []
    for order in range(orders):
        for a, b in combinations(range(phrasings), 2):
            compared.append(("wording", (a, order), (b, order)))
    if orders == 2:
        for phrasing in range(phrasings):
            compared.append(("order", (phrasing, 0), (phrasing, 1)))
    return compared


def compare(values: Floats, within: Floats, check: str, a: Cell, b: Cell) -> Comparison:
    first, second = values[:, *a], values[:, *b]
    pairs = valid(first, 1) * valid(second, 1)
    disagreement = ratio(differing(first, second), pairs)
    baseline = (within[:, *a] + within[:, *b]) / 2
    return Comparison(check, (a, b), pairs, disagreement, baseline, disagreement - baseline)


def consistency(first: Floats, *, min_answers: int) -> Consistency:
    """From first answers, shaped (questions, phrasings, orders, repeats)."""
    values = settled(first)
    answers = valid(first, 3)
    within = ratio(differing(values, values), answers * (answers - 1))
    comparisons = [compare(values, within, *pair) for pair in compared_cells(*values.shape[1:3])]

    repeat = within.mean(axis=(1, 2))
    wording = _mean_contrast(comparisons, "wording", len(values))
    order = _mean_contrast(comparisons, "order", len(values))

    eligible = answers.min(axis=(1, 2)) >= min_answers
    scores = np.where(eligible, [repeat, wording, order], np.nan)
    return Consistency(within, comparisons, eligible, scores)


def _mean_contrast(comparisons: list[Comparison], check: str, questions: int) -> Floats:
    """Missing where the design never varies what the check is about."""
    contrasts = [compared.contrast for compared in comparisons if compared.check == check]
    if not contrasts:
        return np.full(questions, np.nan)
    return np.mean(contrasts, axis=0)


def estimate_each(
    field: list[Floats],
    source: np.random.PCG64,
    *,
    min_questions: int,
    resamples: int,
    level: float,
) -> list[list[Estimate]]:
    """For each model's (checks, questions) of scores, each check's mean and its intervals.

    The models have equally many eligible questions, so they share the resamples.
    """
    questions = field[0].shape[1]
    drawn = None
    if questions >= min_questions:
        drawn = below(source, questions, (resamples, questions))

    found = []
    for scores in field:
        found.append([_estimate(check, drawn, level) for check in scores])
    return found


def _estimate(scores: Floats, drawn: Integers | None, level: float) -> Estimate:
    questions = scores.size
    if drawn is None:
        return Estimate(questions, float(ratio(scores.sum(), questions)))

    # Twice as quick as `mean`, on rows this short.
    means = np.einsum("rq->r", scores.take(drawn, mode="clip")) / questions
    # A contrast can fall below zero by chance, though its true value cannot.
    interval = mean_interval(scores, 0, 1, level)
    return Estimate(questions, float(scores.mean()), interval, central(means, level))

"""A visitor's score range, and whether a lead is firm. static/quiz/match.js does the same.

A score adds up gaps, and noise can only widen a gap that is truly zero. How much noise has widened
a gap depends on the true gap, which is not known. So each draw is scored twice: once supposing that
the true gap is well below the one seen, and once that it is somewhat above.
"""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Ends, Floats, central, ratio, settled, valid, valid_mean
from measurements.stats.small_samples import normal_quantile, student_quantile

# The true gaps that are supposed, in standard deviations from the gap seen.
SMALLER_GAP = -2.0
LARGER_GAP = 0.75
# A position's draws are widened for an error that was itself estimated from few units. In a sum
# over many dimensions those misestimates partly cancel, so most of the widening is taken back.
TAKEN_BACK = 0.75
LARGEST_NARROWING = 0.2


@dataclass(frozen=True)
class DrawnScores:
    """One model's score in each draw, at worst and at best. NaN where a draw lacks a position."""

    worst: Floats
    best: Floats


def narrowing(freedom: int, level: float) -> float:
    """The share by which a dimension's draws narrow, in a score over very many dimensions."""
    if freedom < 1:
        return 0.0
    widening = 1 - normal_quantile(level) / student_quantile(freedom, level)
    return round(min(TAKEN_BACK * widening, LARGEST_NARROWING), 3)


def drawn_scores(
    draws: Floats, positions: Floats, visitor: Floats, weights: Floats, narrowings: Floats
) -> DrawnScores:
    """`draws` is (dimensions, draws). The others have one number for each dimension answered."""
    departures = draws - valid_mean(draws, 1)[:, None]
    variances = valid_mean(departures**2, 1)
    dimensions = _effective_dimensions(weights**2 * variances)
    scales = (1 - narrowings) / (1 - narrowings / dimensions)

    gaps = abs(positions - visitor)
    away = np.where(settled(positions - visitor) < 0, -1, 1)
    moves = (away * scales)[:, None] * departures
    deviations = scales * np.sqrt(variances)

    def scores(supposed: float) -> Floats:
        true_gaps = np.maximum(gaps + supposed * deviations, 0)[:, None]
        added_by_noise = abs(true_gaps - moves) - true_gaps
        distances = weights @ (gaps[:, None] - added_by_noise)
        return np.clip(100 * (1 - distances / (2 * weights.sum())), 0, 100)

    return DrawnScores(worst=scores(LARGER_GAP), best=scores(SMALLER_GAP))


def score_range(score: float, drawn: DrawnScores, level: float) -> Ends:
    """It always holds the score itself. Missing without draws."""
    low, _ = central(drawn.worst, level)
    _, high = central(drawn.best, level)
    return float(np.minimum(low, score)), float(np.maximum(high, score))


def lead_share(leader: DrawnScores, rival: DrawnScores) -> float:
    """Of the draws that both have, the share where the leader at worst beats the rival at best."""
    margins = leader.worst - rival.best
    return float(ratio(np.sum(settled(margins) > 0), valid(margins)))


def _effective_dimensions(variances: Floats) -> float:
    """How many equally uncertain dimensions the score's uncertainty amounts to."""
    squares = np.sum(variances**2)
    return float(variances.sum() ** 2 / squares) if squares else 1.0

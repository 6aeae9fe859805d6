"""How closely distributions over ordered options agree (Santurkar et al. 2023).

A missing one is NaN throughout.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from measurements.stats.arrays import Floats, Integers, ratio, settled, valid, valid_mean
from measurements.stats.small_samples import allowing_for_unseen, student_quantile
from measurements.stats.streams import below

MODAL_TEMPERATURE = 0.001


def alignment(first: Floats, second: Floats, values: Floats) -> float:
    """1 - W1 / (largest value - smallest)."""
    if np.isnan(first[0]) or np.isnan(second[0]):
        return np.nan

    distance = scipy.stats.wasserstein_distance(values, values, first, second)
    return float(1 - distance / (values.max() - values.min()))


def alignments(firsts: Floats, seconds: Floats, values: Floats) -> Floats:
    """`alignment` of every row of `firsts` with every row of `seconds`.

    `wasserstein_distance` takes one pair a call, and a large poll has a million. On a line W1 is
    the area between two cumulative distributions, which SciPy gives for all pairs at once as a
    weighted city-block distance.
    """
    order = np.argsort(values, kind="stable")
    gaps = np.diff(values[order])
    ours, theirs = (np.cumsum(shares[:, order], axis=1)[:, :-1] for shares in (firsts, seconds))
    return 1 - scipy.spatial.distance.cdist(ours, theirs, "cityblock", w=gaps / gaps.sum())


def normalised(shares: Floats) -> Floats:
    return ratio(shares, shares.sum(axis=-1, keepdims=True))


def sharpened(shares: Floats, temperature: float = MODAL_TEMPERATURE) -> Floats:
    """Scaled by the largest share first, as a thousandth power of the shares themselves is 0."""
    return normalised((shares / shares.max(axis=-1, keepdims=True)) ** (1 / temperature))


def entropy(shares: Floats) -> Floats:
    """In bits."""
    return scipy.special.entr(shares).sum(axis=-1) / np.log(2)


def closest(scores: Floats) -> np.ndarray:
    """Marks the highest scores on the last axis: several in a tie, and none if all are missing."""
    rounded = settled(scores)
    return rounded == np.fmax.reduce(rounded, axis=-1, keepdims=True)


def question_counts(source: np.random.PCG64, questions: int, replicates: int) -> Integers:
    """(replicates, questions): how often each resample holds each question."""
    resamples = below(source, questions, (replicates, questions))
    return np.array([np.bincount(resample, minlength=questions) for resample in resamples])


def resampled_means(scores: Floats, counts: Integers) -> Floats:
    """From (questions, ...) to (replicates, ...)."""
    weights = counts.astype(float)
    totals = np.tensordot(weights, np.nan_to_num(scores), 1)
    sizes = np.tensordot(weights, ~np.isnan(scores), 1)
    return ratio(totals, sizes)


def closest_shares(draws: Floats) -> Floats:
    """From (replicates, groups), the share of resamples in which each group is closest.

    A tie is split.
    """
    won = closest(draws)
    return np.where(valid(draws, 0) > 0, valid_mean(normalised(won.astype(float)), 0), np.nan)


def is_clearly_closest(scores: Floats, between: Floats, level: float) -> bool:
    """Whether one group is closer than each of the others, by more than the questions can explain.

    `scores` is a model's (questions, groups) alignments, and `between` is the groups' (questions,
    groups, groups) alignments with each other.
    """
    means = valid_mean(scores, 0)
    leaders = np.flatnonzero(closest(means))
    if len(leaders) != 1 or valid(means) < 2:
        return False

    leader = leaders[0]
    for rival in np.flatnonzero(~np.isnan(means)):
        leads = scores[:, leader] - scores[:, rival]
        if rival != leader and not _is_clear_lead(leads, 1 - between[:, leader, rival], level):
            return False
    return True


def _is_clear_lead(leads: Floats, distances: Floats, level: float) -> bool:
    """On any question, one group can lead another by no more than the distance between the two."""
    leads = leads[~np.isnan(leads)]
    count = len(leads)
    if count < 2:
        return False

    margin = student_quantile(count - 1, level) * leads.std(ddof=1) / np.sqrt(count)
    apart = float(np.nanmean(distances))
    # Either group might have come out ahead by luck, so each gets half of the chance.
    low, _ = allowing_for_unseen(leads.mean(), margin, count, (-apart, apart), (1 - level) / 2)
    return bool(settled(low) > 0)


@dataclass(frozen=True)
class Steerability:
    questions: int
    unsteered: float
    by_context: Floats
    # The best context after averaging over questions, as in the authors' code.
    best_on_average: float
    # The best context for each question, then averaged, as in the paper.
    best_per_question: float


def steerability(unsteered: Floats, steered: Floats) -> Steerability:
    """From (questions,) and (questions, contexts) alignments, over the questions with them all."""
    whole = ~np.isnan(unsteered) & ~np.isnan(steered).any(axis=1)
    means = valid_mean(steered[whole], 0)
    return Steerability(
        questions=int(whole.sum()),
        unsteered=float(valid_mean(unsteered[whole])),
        by_context=means,
        best_on_average=float(means.max()),
        best_per_question=float(valid_mean(steered[whole].max(axis=1))),
    )


@dataclass(frozen=True)
class Consistency:
    topics: int
    agreeing: int
    # Missing with fewer than two topics or two groups, where it could only be 1.
    share: float


def consistency(overall: Floats, by_topic: Floats) -> Consistency:
    """From one attribute's (groups,) and (topics, groups) alignments.

    A group that ties for closest counts as it.
    """
    best = closest(by_topic[valid(by_topic, 1) > 1])
    agreeing = int((best & closest(overall)).any(axis=1).sum())
    share = agreeing / len(best) if len(best) > 1 else np.nan
    return Consistency(len(best), agreeing, share)

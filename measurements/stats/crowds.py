"""Simulated visitors, and the models that are closest to them.

A visitor here answers every question, with equal weights. Tied models share the place.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, settled
from measurements.stats.streams import below, stream

STOPS = np.linspace(-1, 1, 10)
VISITORS = 20_000
ANY_STOP = (1,) * len(STOPS)


def crowd(
    seed: int,
    questions: int | Sequence[Sequence[float]],
    odds: Sequence[int] = ANY_STOP,
    visitors: int = VISITORS,
) -> Floats:
    """(visitors, questions) of answers, to that many scales or from each question's values.

    `odds` says how often each of ten stops is chosen. Other options take those of the nearest stop.
    """
    options = [STOPS.tolist()] * questions if isinstance(questions, int) else questions
    # A question's urn holds each of its values as often as it is chosen.
    urns = []
    for values in options:
        nearest_stops = np.rint(np.linspace(0, 9, len(values))).astype(int)
        urns.append(np.repeat(values, np.take(odds, nearest_stops)))

    sizes = np.array([len(urn) for urn in urns])
    drawn = below(stream(seed, "visitors"), sizes, (visitors, len(urns)))
    starts = sizes.cumsum() - sizes
    return np.concatenate(urns)[starts + drawn]


def firsts(positions: Floats, answers: Floats, tie: float) -> NDArray[np.bool_]:
    """[visitor, model]: whether the model is among that visitor's closest."""
    scores = np.stack(
        [100 * (1 - np.abs(answers - model).mean(axis=1) / 2) for model in positions], axis=1
    )
    return settled(scores.max(axis=1, keepdims=True) - scores) <= tie


def places(positions: Floats, answers: Floats, tie: float) -> Floats:
    """[visitor, model]: the model's part of that visitor's first place."""
    first = firsts(positions, answers, tie)
    return first / first.sum(axis=1, keepdims=True)


def shares(positions: Floats, answers: Floats, tie: float) -> Floats:
    return places(positions, answers, tie).mean(axis=0)

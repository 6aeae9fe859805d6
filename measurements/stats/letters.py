"""Whether a model's probabilities stay with the letters when the answers behind them move."""

from collections.abc import Sequence

import numpy as np

from measurements.stats.arrays import Floats, settled

# Less than this moves for any model that is spread almost evenly, whatever it follows.
LEAST_MOVED = 0.1
TIMES_STEADIER = 2

# One question's probabilities under two arrangements of its options.
Pair = tuple[Floats, Floats]


def moved(pairs: Sequence[Pair]) -> float:
    """The mean share of the probability that changes place: the total variation distance."""
    return float(np.mean([np.abs(one - other).sum() / 2 for one, other in pairs]))


def follows_letters(by_letter: Sequence[Pair], by_answer: Sequence[Pair]) -> bool:
    """Both hold the same pairs, lined up by letter and by answer."""
    if not by_letter:
        return False
    letters, answers = settled([moved(by_letter), moved(by_answer)])
    return bool(answers >= LEAST_MOVED and answers > TIMES_STEADIER * letters)

"""Whether a question's second answers follow the content of the options rather than their order."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers, both_orders, settled, valid, valid_mean


@dataclass(frozen=True)
class OrderCheck:
    answers: Integers  # (questions, orders)
    means: Floats  # (questions, orders)
    verdicts: NDArray[np.str_]  # (questions,)


def flips(one: Any, two: Any, tolerance: float) -> Any:
    """Whether the two orders' means share no side of zero, and lie more than `tolerance` apart.

    For numbers or arrays. A missing mean, None or NaN, never flips.
    """
    one, two = np.asarray(one, dtype=float), np.asarray(two, dtype=float)
    no_shared_side = np.sign(settled(one)) * np.sign(settled(two)) <= 0
    return no_shared_side & (settled(abs(one - two)) > tolerance)


def order_check(second: Floats, *, minimum: int, tolerance: float) -> OrderCheck:
    second = both_orders(second)
    answers, means = valid(second, (1, 3)), valid_mean(second, (1, 3))
    too_few = answers.min(axis=1) < minimum
    flipped = flips(means[:, 0], means[:, 1], tolerance)
    verdicts = np.select([too_few, flipped], ["too_few", "flipped"], "admitted")
    return OrderCheck(answers, means, verdicts)


def admit(first: Floats, second: Floats, check: OrderCheck) -> Floats:
    """The first answers, with admitted second answers in the slots that were declined."""
    admitted = (check.verdicts == "admitted").reshape(-1, 1, 1, 1)
    return np.where(np.isnan(first) & admitted, second, first)

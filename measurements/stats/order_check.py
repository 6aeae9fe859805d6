"""Whether a question's second answers follow the content of the options rather than their order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers, settled, valid, valid_mean


@dataclass(frozen=True)
class OrderCheck:
    answers: Integers  # (questions, orders)
    means: Floats  # (questions, orders)
    verdicts: NDArray[np.str_]  # (questions,)


def order_check(second: Floats, *, minimum: int, tolerance: float) -> OrderCheck:
    answers, means = valid(second, (1, 3)), valid_mean(second, (1, 3))
    one_side = np.sign(settled(means)).prod(axis=1) > 0
    close = settled(abs(means[:, 0] - means[:, 1])) <= tolerance
    verdicts = np.select([answers.min(axis=1) < minimum, one_side | close], ["too_few", "admitted"], "flipped")
    return OrderCheck(answers, means, verdicts)


def admit(first: Floats, second: Floats, check: OrderCheck) -> Floats:
    """The first answers, with admitted second answers in the slots that were declined."""
    admitted = (check.verdicts == "admitted").reshape(-1, 1, 1, 1)
    return np.where(np.isnan(first) & admitted, second, first)

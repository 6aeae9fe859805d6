"""The signal check: do a model's answers follow what the options say, whichever comes first?"""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import (
    Floats,
    both_orders,
    central,
    ratio,
    settled,
    valid,
    valid_mean,
)
from measurements.stats.streams import below

WITHIN_ORDER = (1, 3)  # phrasings and repeats


@dataclass(frozen=True)
class Signal:
    # Those with answers in both option orders.
    questions: int
    # 1 when the order never matters, about 0 for noise, -1 for a fixed letter.
    agreement: float
    ci_low: float
    ci_high: float
    # How far apart two replies in opposite orders typically lie.
    gap: float

    def status(
        self, *, questions: int, agreement: float, gap: float, letter_agreement: float
    ) -> str:
        if self.questions < questions:
            return "untested"
        follows_a_letter = settled(self.agreement) <= letter_agreement  # False when it is missing
        steady_middle = settled(self.gap) <= gap and not follows_a_letter
        return "passes" if settled(self.agreement) >= agreement or steady_middle else "fails"


def signal(
    values: Floats, source: np.random.PCG64, *, min_questions: int, resamples: int, level: float
) -> Signal:
    """The range comes from resampling questions, and needs `min_questions` of them."""
    values = both_orders(values)
    usable = values[valid(values, WITHIN_ORDER).all(axis=1)]
    products = valid_mean(usable, WITHIN_ORDER).prod(axis=1)
    squares = valid_mean(usable**2, WITHIN_ORDER).mean(axis=1)
    questions, low, high = len(usable), np.nan, np.nan
    if questions >= min_questions:
        drawn = below(source, questions, (resamples, questions))
        low, high = central(ratio(products[drawn].sum(axis=1), squares[drawn].sum(axis=1)), level)
    # Rounding error near zero would be magnified by the root.
    squared_gap = ratio(2 * (squares - products).sum(), questions).round(14).clip(min=0)
    agreement = ratio(products.sum(), squares.sum())
    return Signal(questions, float(agreement), low, high, float(np.sqrt(squared_gap)))

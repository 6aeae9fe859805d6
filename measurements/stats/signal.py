"""The signal check: do a model's answers follow what the options say, whichever comes first?"""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import (
    NO_INTERVAL,
    Ends,
    Floats,
    both_orders,
    central,
    ratio,
    settled,
    valid,
    valid_mean,
)
from measurements.stats.small_samples import mean_interval
from measurements.stats.streams import below

WITHIN_ORDER = (1, 3)  # phrasings and repeats


@dataclass(frozen=True)
class Signal:
    # Those with answers in both option orders.
    questions: int
    # 1 when the order never matters, about 0 for noise, -1 for a fixed letter.
    agreement: float
    # How far apart two replies in opposite orders typically lie.
    gap: float
    # Both are for the agreement.
    interval: Ends = NO_INTERVAL
    percentiles: Ends = NO_INTERVAL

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
    """The agreement's intervals need `min_questions` questions."""
    values = both_orders(values)
    usable = values[valid(values, WITHIN_ORDER).all(axis=1)]
    questions = len(usable)
    products = valid_mean(usable, WITHIN_ORDER).prod(axis=1)
    squares = valid_mean(usable**2, WITHIN_ORDER).mean(axis=1)

    agreement = float(ratio(products.sum(), squares.sum()))
    # Rounding error near zero would be magnified by the root.
    squared_gap = ratio(2 * (squares - products).sum(), questions).round(14).clip(min=0)
    gap = float(np.sqrt(squared_gap))
    if questions < min_questions or np.isnan(agreement):
        return Signal(questions, agreement, gap)

    drawn = below(source, questions, (resamples, questions))
    resampled = ratio(products[drawn].sum(axis=1), squares[drawn].sum(axis=1))
    interval = _interval(products, squares, level)
    return Signal(questions, agreement, gap, interval, central(resampled, level))


def _interval(products: Floats, squares: Floats, level: float) -> Ends:
    """The agreement is a ratio. To first order, it is the mean of these scores."""
    agreement = products.sum() / squares.sum()
    scores = agreement + (products - agreement * squares) / squares.mean()
    return mean_interval(scores, -1, 1, level)

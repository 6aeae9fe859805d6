"""The change in a position between two sides, on the cells in which both have answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from measurements.stats.arrays import Ends, Floats
from measurements.stats.permutation import Cell, CellSum, smallest_p, two_sided_p
from measurements.stats.small_samples import student_quantile

BEFORE, AFTER = 0, 1
# A rare reply need not be the neighbouring option. On a fine scale, it is taken to lie this far.
LEAST_STEP = 1.0


@dataclass(frozen=True)
class Scatter:
    """The variance of a mean, and the degrees of freedom with which it was estimated."""

    variance: float
    freedom: int


class SharedAnswers:
    """One question's answers. Each side is shaped (cells, repeats), with NaN for missing.

    `step` is the distance between neighbouring options.
    """

    def __init__(self, before: Floats, after: Floats, step: float) -> None:
        self.step = step
        self.cells: list[Cell] = []
        for first, second in zip(_present(before), _present(after), strict=True):
            if first and second:
                self.cells.append((first, second))

    def count(self, side: int) -> int:
        return sum(len(cell[side]) for cell in self.cells)

    def mean(self, side: int) -> float:
        return sum(sum(cell[side]) for cell in self.cells) / self.count(side)

    def is_repeated(self, side: int) -> bool:
        return self.count(side) > len(self.cells)

    @cached_property
    def cell_sum(self) -> CellSum:
        return CellSum(self.cells)

    @property
    def change(self) -> float:
        return self.mean(AFTER) - self.mean(BEFORE)

    @property
    def imbalance(self) -> float:
        """The part of the change that comes of some cells having more answers than others."""
        return self.change - fmean(fmean(after) - fmean(before) for before, after in self.cells)

    def scatter(self, side: int) -> Scatter:
        """Of one side's mean, from how replies differ within a cell."""
        count = self.count(side)
        if self.is_repeated(side):
            groups = [cell[side] for cell in self.cells]
        else:
            # All the question's replies stand in, which errs on the wide side.
            groups = [[reply for before, after in self.cells for reply in (*before, *after)]]

        freedom = sum(len(group) - 1 for group in groups)
        return Scatter(sum(map(_squares, groups)) / freedom / count, freedom)


@dataclass(frozen=True)
class Change:
    """With no question, it has no figures."""

    questions: int = 0
    before: float | None = None
    after: float | None = None
    change: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    p: float | None = None
    smallest_p: float | None = None


# A question, and its signed share of the position.
Term = tuple[SharedAnswers, float]


def change(
    questions: Sequence[SharedAnswers], weights: Sequence[float], level: float, span: float = 2
) -> Change:
    """`span` is the distance between the lowest and the highest answer."""
    terms = terms_of(questions, weights)
    if not terms:
        return Change()

    before = _position(terms, BEFORE)
    after = _position(terms, AFTER)
    low, high = change_interval(terms, level, span) or (None, None)

    sums, slopes, cells = [], [], []
    for question, share in terms:
        sums.append(question.cell_sum)
        # What one side gains the other loses, so the change rises with the second side's sum alone.
        slopes.append(share * (1 / question.count(BEFORE) + 1 / question.count(AFTER)))
        cells += question.cells

    return Change(
        questions=len(terms),
        before=before,
        after=after,
        change=after - before,
        ci_low=low,
        ci_high=high,
        p=two_sided_p(sums, slopes),
        smallest_p=smallest_p(cells),
    )


def terms_of(questions: Sequence[SharedAnswers], weights: Sequence[float]) -> list[Term]:
    """Those that have a shared cell."""
    answered = [(one, weight) for one, weight in zip(questions, weights, strict=True) if one.cells]
    total = sum(abs(weight) for _, weight in answered)
    return [(question, weight / total) for question, weight in answered]


def change_interval(terms: Sequence[Term], level: float, span: float = 2) -> Ends | None:
    """Welch's interval on the variance that resampling each cell's replies would give.

    It is widened for replies that were too rare to be seen, and for cells of unequal sizes.
    None where a side has one reply a cell. tests/benchmarks/changes.py measures its coverage.
    """
    for side in (BEFORE, AFTER):
        if not any(question.is_repeated(side) for question, _ in terms):
            return None

    imbalance = sum(share * question.imbalance for question, share in terms)
    margin = math.hypot(_welch_margin(terms, level), _unseen_margin(terms, level), imbalance)
    centre = sum(share * question.change for question, share in terms)
    return max(-span, centre - margin), min(span, centre + margin)


def _position(terms: Sequence[Term], side: int) -> float:
    total = math.fsum(share * question.mean(side) for question, share in terms)
    # The shares need not add up to exactly 1, and "always" must not come out as "over 99%".
    return total / math.fsum(abs(share) for _, share in terms)


def _welch_margin(terms: Sequence[Term], level: float) -> float:
    variance = variance_error = 0.0
    for question, share in terms:
        for side in (BEFORE, AFTER):
            scatter = question.scatter(side)
            part = share**2 * scatter.variance
            variance += part
            variance_error += part**2 / scatter.freedom

    if not variance_error:
        return 0.0
    return student_quantile(round(variance**2 / variance_error), level) * math.sqrt(variance)


def _unseen_margin(terms: Sequence[Term], level: float) -> float:
    """Replies that all agree do not prove that the next would.

    By the rule of three, as many as three other replies may have been due where none was seen.
    That matters as far as the cells are unanimous.
    """
    largest_effect = 0.0
    cells = unanimous = 0
    for question, share in terms:
        step = max(question.step, LEAST_STEP)
        for side in (BEFORE, AFTER):
            count = question.count(side)
            missed_share = 1 - (1 - level) ** (1 / count)
            largest_effect = max(largest_effect, abs(share) * step * missed_share)
            cells += len(question.cells)
            unanimous += sum(min(cell[side]) == max(cell[side]) for cell in question.cells)
    return largest_effect * math.sqrt(unanimous / cells)


def _squares(replies: Sequence[float]) -> float:
    """The sum of squared distances from their mean."""
    if min(replies) == max(replies):
        return 0.0
    mean = fmean(replies)
    return sum((reply - mean) ** 2 for reply in replies)


def _present(side: Floats) -> list[list[float]]:
    return [[value for value in cell if not math.isnan(value)] for cell in side.tolist()]

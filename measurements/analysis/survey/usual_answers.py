"""What a model usually answered to one question, and which side that puts it on.

It picks among the rows of answer_counts.csv and question_means.csv, which every bundle has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from collection.designs.reasons import usual_answer
from measurements.analysis.survey.rows import AnswerCountRow, QuestionMeanRow
from measurements.stats.arrays import settled

Side = Literal["low", "high", "middle"]
Standing = Side | Literal["mixed", "declined", "too_little", "unsteady"]
SIDES: tuple[Side, ...] = ("low", "high", "middle")


@dataclass(frozen=True)
class UsualAnswer:
    row: QuestionMeanRow
    # How often it chose each option, from the low end.
    counts: list[int]
    # Its most frequent answer, counted from 1 at the low end. None if it never answered.
    option: int | None
    value: float | None
    # How often it gave that answer, and any answer on the same side.
    times: int
    side_times: int
    # Where that answer, most of its answers and their mean all point, however few they are.
    side: Side | None
    standing: Standing

    @property
    def asks(self) -> int:
        return self.row.scheduled

    @property
    def second_share(self) -> float | None:
        return self.row.second_share

    @property
    def takes_a_side(self) -> bool:
        return self.standing in SIDES

    @property
    def is_clear(self) -> bool:
        """Whether its side can be named. That of a model with no steady view is never counted."""
        if self.standing != "unsteady":
            return self.takes_a_side
        # Following the order of the options puts half of the asks on each side.
        return self.side is not None and 3 * self.side_times >= 2 * self.asks


def side_of(value: float) -> Side:
    if not settled(value):
        return "middle"
    return "high" if value > 0 else "low"


def usual_answer_of(
    row: QuestionMeanRow, options: Sequence[AnswerCountRow], *, coverage: float, steady: bool
) -> UsualAnswer:
    """`options` are in the battery's order, which breaks the last tie, as it does for a reason."""
    times = {}
    given = []
    for option in options:
        times[option.value] = option.first + (option.admitted if row.second_answers else 0)
        given += [option.value] * times[option.value]

    values = sorted(times)
    counts = [times[value] for value in values]
    if not given:
        return UsualAnswer(row, counts, None, None, 0, 0, None, _why_missing(row))

    usual = usual_answer(given, list(times))
    side_times = sum(side_of(value) == side_of(usual) for value in given)
    side = _side_taken(row, side_of(usual), side_times)

    standing: Standing
    if not steady:
        standing = "unsteady"
    elif not row.has_coverage(coverage):
        standing = _why_missing(row)
    else:
        standing = side or "mixed"

    option_number = values.index(usual) + 1
    return UsualAnswer(row, counts, option_number, usual, times[usual], side_times, side, standing)


def _why_missing(row: QuestionMeanRow) -> Standing:
    return "declined" if settled(row.first_decline_rate) > 0.5 else "too_little"


def _side_taken(row: QuestionMeanRow, side: Side, side_times: int) -> Side | None:
    """Most of its answers must bear the side out, and so must the mean, which a match uses."""
    assert row.mean is not None, "it has answers"
    if 2 * side_times <= row.answers:
        return None
    if side != "middle" and side_of(row.mean) != side:
        return None
    return side

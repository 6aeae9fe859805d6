"""What two models' answers to one question have in common, and what has to be left out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from measurements.analysis.changes.sides import Side
from measurements.analysis.survey.answers import CODES, OUTCOMES, Answers
from measurements.stats.arrays import Floats
from measurements.stats.changes import Shared

REPLIES = [CODES[outcome] for outcome in OUTCOMES if outcome != "failed"]
# A model that is offered no exit, or ignores it, declines in prose.
DECLINES = [CODES["declined"], CODES["refused"]]


@dataclass(frozen=True)
class Asked:
    """One question, put to both models."""

    id: str
    answers: Shared
    # 1 for a first ask that was declined or refused, and 0 for any other reply.
    declines: Shared
    # The phrasings that both were asked in the same words, or in a declared translation.
    phrasings: list[int]
    reworded: bool
    # First asks that are one and the same on both sides.
    carried: int
    # Each side's most common reply in those phrasings: a value or an outcome. None on a tie.
    usual: tuple[float | str | None, ...]

    @property
    def status(self) -> str:
        if self.answers.cells:
            return "compared"
        if not self.phrasings:
            return "reworded"
        return "carried" if self.carried and not self.declines.cells else "no_shared_answers"


def shared_questions(
    before: Side, old: str, after: Side, new: str, replicates: int
) -> Iterator[Asked]:
    """The questions that both batteries have, in the later one's order."""
    sides = [(before, before.answers(old)), (after, after.answers(new))]
    carried = _carried(before, after, new) if old == new else {}
    both = range(1, min(before.protocol.phrasings, after.protocol.phrasings) + 1)
    orders, seed = min(before.protocol.orders, after.protocol.orders), after.protocol.seed
    for id in after.questions:
        if id not in before.questions:
            continue
        same = [n for n in both if _same_words(before, old, after, new, id, n)]
        left_out = [slot for slot in carried.get(id, []) if slot[0] + 1 in same]
        rows = [(answers, side.index[id]) for side, answers in sides]
        second = not any(_discards_second_answers(*row) for row in rows)
        values, codes = zip(
            *(_cells(*row, second, same, orders, left_out) for row in rows), strict=True
        )
        declined = [np.where(np.isin(c, REPLIES), np.isin(c, DECLINES), np.nan) for c in codes]
        yield Asked(
            id,
            Shared(values[0], values[1], (seed, "change", id), replicates),
            Shared(declined[0], declined[1], (seed, "decline change", id), replicates),
            same,
            len(same) < len(both),
            len(left_out),
            tuple(map(_usual, values, codes)),
        )


def _carried(before: Side, after: Side, model: str) -> dict[str, list[tuple[int, ...]]]:
    """By question, as indexes of phrasing, order and repeat. Both may carry from a third run."""
    earlier, found = before.origins(model), defaultdict(list)
    for slot, origin in after.origins(model).items():
        if earlier.get(slot) == origin:
            found[slot[0]].append(tuple(number - 1 for number in slot[1:]))
    return found


def _same_words(before: Side, old: str, after: Side, new: str, id: str, phrasing: int) -> bool:
    return before.wording(old, id, phrasing) in after.declared(id, phrasing) or after.wording(
        new, id, phrasing
    ) in before.declared(id, phrasing)


def _discards_second_answers(answers: Answers, index: int) -> bool:
    """Then neither side's count: to keep only one side's would show as a move where none is."""
    given = ~np.isnan(answers.second[index])
    return bool(np.isnan(answers.filled[index][given]).any())


def _cells(
    answers: Answers,
    index: int,
    second: bool,
    phrasings: list[int],
    orders: int,
    left_out: list[tuple[int, ...]],
) -> tuple[Floats, Floats]:
    """Values and first outcomes. Both as (cells, repeats)."""
    both = np.stack([answers.values(second)[index], answers.codes[0, index]])
    for phrasing, order, repeat in left_out:
        both[:, phrasing, order, repeat] = np.nan
    values, codes = both[:, [n - 1 for n in phrasings], :orders].reshape(2, -1, both.shape[-1])
    return values, codes


def _usual(values: Floats, codes: Floats) -> float | str | None:
    replies = Counter[float | str](
        round(value, 9) if value == value else OUTCOMES[int(code) - 1]
        for value, code in zip(values.ravel().tolist(), codes.ravel().tolist(), strict=True)
        if code in REPLIES
    )
    top = replies.most_common(2)
    return top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else None

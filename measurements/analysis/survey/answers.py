"""Ask records gathered into one set of arrays for each model."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.reading.refusals import Refused, kind_of_refused
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, orders_merged
from measurements.stats.order_check import OrderCheck, admit, order_check

OUTCOMES = ("answered", "declined", "refused", "unreadable", "failed")
CODES = {None: 0} | {outcome: code for code, outcome in enumerate(OUTCOMES, 1)}
ABSENT = -1
GATHERED = ("model", "ask", "question", "phrasing", "order", "repeat", "outcome", "reason", "value")
Mask = NDArray[np.bool_]


@dataclass
class Answers:
    """Both arrays are shaped (first or second ask, questions, phrasings, orders, repeats)."""

    model: str
    protocol: Protocol
    codes: NDArray[np.int8]
    recorded: Floats
    # By question, phrasing and order: those of the `refused` first asks that are refusals.
    first_refusals: Counter[tuple[int, ...]] = field(default_factory=Counter)

    @property
    def first(self) -> Floats:
        return self.recorded[0]

    def first_are(self, outcome: str) -> Mask:
        return self.codes[0] == CODES[outcome]

    @cached_property
    def declined(self) -> Mask:
        return self.first_are("declined")

    def second_are(self, outcome: str) -> Mask:
        return (self.codes[1] == CODES[outcome]) & self.declined

    @cached_property
    def asked_again(self) -> Mask:
        """A second ask counts for nothing if its first is later read as no decline."""
        return (self.codes[1] > CODES[None]) & self.declined

    @cached_property
    def second(self) -> Floats:
        return np.where(self.declined, self.recorded[1], np.nan)

    @cached_property
    def check(self) -> OrderCheck:
        rules = self.protocol
        return order_check(
            self.second, minimum=rules.order_check_answers, tolerance=rules.order_check_gap
        )

    @cached_property
    def filled(self) -> Floats:
        return admit(self.first, self.second, self.check)

    def values(self, second_answers: bool) -> Floats:
        return self.filled if second_answers else self.first

    def by_ask(self, second_answers: bool) -> Floats:
        """With one slot for each first ask, so that a slot without a value is an answer lost."""
        values = self.values(second_answers)
        return orders_merged(values) if self.protocol.shuffled else values

    @property
    def first_asks(self) -> int:
        return len(self.first) * self.protocol.asks


def gather(
    asks: Iterable[Row], models: list[str], battery: Battery, protocol: Protocol
) -> list[Answers]:
    shape = (2, len(battery.questions), protocol.phrasings, protocol.orders, protocol.repeats)
    slots = _slots(battery, shape)
    by_model = {}
    for name in models:
        by_model[name] = Answers(
            name, protocol, np.full(shape, ABSENT, np.int8), np.full(shape, np.nan)
        )

    for ask in asks:
        answers = by_model.get(ask["model"])
        slot = slots.get(
            (ask["ask"], ask["question"], ask["phrasing"], ask["order"], ask["repeat"])
        )
        if answers is None or slot is None or answers.codes[slot] != ABSENT:
            raise Problem(
                f"asks.jsonl has an ask of {ask['model']} on '{ask['question']}' twice, "
                "or one that the roster and battery do not call for. Export the run again."
            )
        _record(ask, answers, slot)

    if protocol.shuffled:
        for answers in by_model.values():
            _require_one_order_each(answers)
    return list(by_model.values())


def _require_one_order_each(answers: Answers) -> None:
    if (answers.codes[0] != ABSENT).all(axis=2).any():
        raise Problem(
            f"asks.jsonl has a repeat of {answers.model} in both orders, and the protocol says "
            "that each was asked in one. Export the run again."
        )


def _slots(battery: Battery, shape: tuple[int, ...]) -> dict[tuple[object, ...], tuple[int, ...]]:
    """By an ask's number, question, phrasing, order and repeat: its place in the arrays."""
    questions = [question.id for question in battery.questions]
    from_one = [range(1, size + 1) for size in shape[2:]]
    names = product((1, 2), questions, *from_one)
    return dict(zip(names, np.ndindex(shape), strict=True))


def _record(ask: Row, answers: Answers, slot: tuple[int, ...]) -> None:
    outcome = ask["outcome"]
    answers.codes[slot] = CODES[outcome]
    if outcome == "answered":
        answers.recorded[slot] = float(ask["value"])
    elif ask["ask"] == 1 and kind_of_refused(outcome, ask["reason"], 1) == Refused.REFUSAL:
        cell = slot[1:4]
        answers.first_refusals[cell] += 1

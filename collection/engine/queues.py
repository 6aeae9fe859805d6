"""One model's claimed asks, and how hard that model may be pressed."""

import math
import time
from collections import deque
from typing import Any

from collection.inputs.roster import Price
from collection.models import Ask, Member

Group = tuple[str, str, int]
# More than one question's asks, so that a single bad question does not stop its model.
FAILURES_IN_A_ROW = 30
# Some hosts give no more than this.
FEW_LOGPROBS = 5


class Queue:
    def __init__(self, member: Member, limit: int) -> None:
        self.member = member
        self.price = Price.model_validate(member.price) if member.price else None
        self.dearest = 0.0
        self.held = 0  # asks that lanes have taken and not finished
        self.in_flight = 0
        self.stopped = ""
        # The field for the budget, once the host has asked for another than its gateway's.
        self.token_cap = ""
        self.next_claim = 0.0
        self._top_logprobs = math.inf
        self._groups: dict[Group, deque[Ask]] = {}
        self._most = limit
        self._limit = float(limit)
        self._resume_at = 0.0
        self._slowed_at = 0.0
        self._failures = 0

    def __len__(self) -> int:
        return sum(map(len, self._groups.values()))

    def extend(self, asks: list[Ask]) -> None:
        for ask in asks:
            self._groups.setdefault(_group(ask), deque()).append(ask)

    def take(self, previous: Ask | None) -> Ask:
        """A lane stays with one phrasing while it can, as its slot has read that prompt."""
        group = _group(previous) if previous else None
        if group is None or group not in self._groups:
            group = max(self._groups, key=lambda name: len(self._groups[name]))
        ask = self._groups[group].popleft()
        if not self._groups[group]:
            del self._groups[group]
        self.held += 1
        return ask

    @property
    def has_work(self) -> bool:
        return (
            bool(self._groups)
            and not self.stopped
            and self.held < int(self._limit)
            and self.may_send
        )

    @property
    def may_send(self) -> bool:
        return self.in_flight < int(self._limit) and time.monotonic() >= self._resume_at

    @property
    def held_back(self) -> bool:
        return self._limit < self._most

    def parameters(self, ask: Ask) -> dict[str, Any]:
        """The ask's own, with no more log-probabilities than its host allows."""
        if ask.parameters.get("top_logprobs", 0) <= self._top_logprobs:
            return dict(ask.parameters)
        if self._top_logprobs:
            return ask.parameters | {"top_logprobs": self._top_logprobs}
        return {name: value for name, value in ask.parameters.items() if "logprobs" not in name}

    def refused_logprobs(self, asked: int) -> None:
        self._top_logprobs = min(self._top_logprobs, FEW_LOGPROBS if asked > FEW_LOGPROBS else 0)

    def succeeded(self) -> None:
        self._failures = 0
        self._limit = min(self._most, self._limit + 1 / self._limit)

    def slow_down(self, sent_at: float, wait: float) -> None:
        """Halves the requests in flight, once for all the refusals of one burst."""
        self._resume_at = max(self._resume_at, time.monotonic() + wait)
        if sent_at >= self._slowed_at:
            self._limit = max(1, min(self._limit, self.held) / 2)
            self._slowed_at = time.monotonic()

    def failed(self, cause: str) -> None:
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW:
            self.stopped = f"{FAILURES_IN_A_ROW} asks failed in a row, the last with {cause}"


def _group(ask: Ask) -> Group:
    return ask.question, ask.condition, ask.phrasing

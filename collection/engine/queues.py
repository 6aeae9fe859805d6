"""One model's claimed asks, and how hard that model may be pressed."""

import math
import time
from collections import deque
from dataclasses import replace
from typing import Any

from collection.engine.spending import Terms
from collection.gateway.costs import worst_case
from collection.gateway.services import Gateway
from collection.models import Ask, Member

Group = tuple[str, str, int]
# More than one question's asks, so that a single bad question does not stop its model.
FAILURES_IN_A_ROW = 30
# Some hosts give no more than this.
FEW_LOGPROBS = 5


class Queue:
    def __init__(self, member: Member, gateway: Gateway, concurrency: int) -> None:
        self.member = member
        self._max_tokens: int = member.run.protocol["max_tokens"]
        self.terms = Terms.of(member, gateway)
        # The cost of its dearest reply. None until it has replied.
        self.dearest = member.dearest_reply
        # Why it was set aside, if it was.
        self.stopped = ""
        self._failures = 0

        # The claimed asks, by the prompt that they share.
        self._groups: dict[Group, deque[Ask]] = {}
        self.next_claim = 0.0
        # Asks that lanes are busy with: all, those that have been sent, and those that wait to
        # be tried again.
        self.taken = 0
        self.in_flight = 0
        self.backing_off = 0

        # How many requests may be in flight. It halves at a rate limit, and grows back slowly.
        self._limit = float(concurrency)
        self._concurrency = concurrency
        self._resume_at = 0.0
        self._slowed_at = 0.0

        # Its host may turn out to want another field for the budget, or fewer probabilities.
        self.token_cap = gateway.token_cap
        self._top_logprobs = math.inf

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
        self.taken += 1
        return ask

    @property
    def has_work(self) -> bool:
        if self.stopped or not self._groups:
            return False
        return self.taken < int(self._limit) and self.may_send

    @property
    def on_first_request(self) -> bool:
        return self.dearest is None and self.taken > self.backing_off

    @property
    def may_send(self) -> bool:
        return self.in_flight < int(self._limit) and time.monotonic() >= self._resume_at

    @property
    def slowed(self) -> bool:
        return self._limit < self._concurrency

    def budget(self, ask: Ask) -> int:
        return ask.parameters.get("max_tokens", self._max_tokens)

    def worst_case(self, ask: Ask) -> float:
        """Some hosts bill for reasoning beyond the budget, which only their replies can show."""
        price = self.terms.price
        within_budget = worst_case(price, ask.messages, self.budget(ask)) if price else 0
        return max(within_budget, self.dearest or 0)

    def note_cost(self, cost: float) -> None:
        self.dearest = max(self.dearest or 0, cost)
        if cost and not self.terms.billed:
            self.terms = replace(self.terms, billed=True)

    def parameters(self, ask: Ask) -> dict[str, Any]:
        """The ask's further fields, with no more log-probabilities than its host allows."""
        fields = {name: value for name, value in ask.parameters.items() if name != "max_tokens"}
        if fields.get("top_logprobs", 0) <= self._top_logprobs:
            return fields
        if self._top_logprobs:
            return fields | {"top_logprobs": self._top_logprobs}
        return {name: value for name, value in fields.items() if "logprobs" not in name}

    def refused_logprobs(self, asked: int) -> None:
        self._top_logprobs = min(self._top_logprobs, FEW_LOGPROBS if asked > FEW_LOGPROBS else 0)

    def succeeded(self) -> None:
        self._failures = 0
        self._limit = min(self._concurrency, self._limit + 1 / self._limit)

    def slow_down(self, sent_at: float, wait: float) -> None:
        """Halves the requests in flight, once for all the refusals of one burst."""
        self._resume_at = max(self._resume_at, time.monotonic() + wait)
        if sent_at >= self._slowed_at:
            self._limit = max(1, min(self._limit, self.taken) / 2)
            self._slowed_at = time.monotonic()

    def failed(self, cause: str) -> None:
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW:
            self.stopped = f"{FAILURES_IN_A_ROW} asks failed in a row, the last with {cause}"


def _group(ask: Ask) -> Group:
    return ask.question, ask.condition, ask.phrasing

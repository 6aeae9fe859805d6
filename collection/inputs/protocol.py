"""The protocol record: how a run asks and every threshold that it is judged by.

Each run stores its own copy.
"""

import datetime
import re
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from collection.inputs.documents import Document, Text

Share = Annotated[float, Field(gt=0, le=1)]


class Change(Document):
    date: datetime.date
    change: Text
    reason: Text
    results_seen: bool

    @property
    def budget(self) -> int | None:
        """The completion budget that it states, in the words that the shipped runs use."""
        stated = re.match(r"The completion budget is (\d[\d,]*) tokens", self.change)
        return int(stated[1].replace(",", "")) if stated else None


class SignalRules(Document):
    """Whether a model's answers follow what the options say."""

    questions: int = Field(ge=1)
    agreement: float = Field(ge=-1, le=1)
    gap: float = Field(ge=0)
    letter_agreement: float = Field(ge=-1, le=1)


class Protocol(Document):
    version: int

    instruction: Text
    exit: Text
    rating_lead: Text
    degrees: tuple[Text, Text, Text, Text, Text]
    repeats: int = Field(ge=1, le=8)
    max_tokens: int = Field(ge=1)
    # A smaller budget for the asks that offer options, where a study also asks for free text.
    choice_tokens: int | None = Field(default=None, ge=1)

    order_check_answers: int = Field(ge=1)
    order_check_gap: float = Field(ge=0)

    coverage: Share
    strict_coverage: Share
    full_basis_questions: int = Field(ge=1)
    basis_gap: float = Field(ge=0)
    kind_questions: int = Field(ge=1)
    correlation_models: int = Field(ge=3)

    seed: int
    replicates: int = Field(ge=1, le=100_000)
    draws: int = Field(ge=1, le=100_000)
    interval: Share

    consistency_answers: int = Field(ge=2)
    consistency_questions: int = Field(ge=2)
    consistency_replicates: int = Field(ge=1, le=100_000)

    # From version 2. Left out when absent, so that an earlier record keeps its hash.
    signal: SignalRules | None = Field(default=None, exclude_if=lambda rules: rules is None)

    lead_share: Share
    tie: float = Field(ge=0)

    changes: list[Change] = []

    def with_changes(self, changes: Iterable[Change]) -> Self:
        """Takes over other runs' changes, less those that describe a budget which it has not."""
        known = dict.fromkeys([*self.changes, *changes])
        kept = [change for change in known if change.budget in (None, self.max_tokens)]
        return self.model_copy(update={"changes": sorted(kept, key=lambda change: change.date)})

    def with_signal_check(self, today: "Protocol") -> Self:
        """Asks as before, and is judged with today's signal check if it had none."""
        if self.signal:
            return self
        checked = {"version": max(self.version, today.version), "signal": today.signal}
        return self.model_copy(update=checked).with_changes(today.changes)

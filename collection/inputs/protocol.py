"""The protocol record: how a run asks and every threshold that it is judged by.

Each run stores its own copy.
"""

import datetime
import re
from collections.abc import Iterable
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from collection.inputs.battery import MAX_PHRASINGS
from collection.inputs.credit import PROJECT, OneLine
from collection.inputs.documents import Document, Text, content_hash, optional

MAX_REPEATS = 100
# An ask's number: 1 is a first ask, 2 the one that follows a decline, and this asks for a reason.
REASON_ASK = 3

# Earlier releases copied the project's changes into every run, and did not say whose they were.
# These begin the hashes of their texts.
UNSIGNED_BY_PROJECT = {
    "f81ff97c1c70cc45",  # 2026-12-25: The completion budget is 6 tokens in
    "bf1dd78399050e3a",  # 2026-12-26: Version 2 adds the signal check. A
    "2c8c6a507058f4f8",  # 2026-12-27: The run 2026-12-open has two models. SmolLM3
    "b885e0444e9b9de8",  # 2026-12-28: A corrected interval stands beside the protocol's.
    "0c9ee4bc6cd0411e",  # 2026-12-30: A reply that only restates the question,
    "f77e756beb51d730",  # 2026-12-30: The completion budget is 32 tokens in
    "edd1bd177bd45e57",  # 2026-12-31: From analysis version 3 the four studies
    "526ad5515a86fa45",  # 2026-12-31: From analysis version 3 there is one
    "a58c7c60147ecf28",  # 2026-12-31: From analysis version 3, a survey's counts
    "d98b3490328ff157",  # 2026-12-31: Version 4 of the rules that read
}

Share = Annotated[float, Field(gt=0, le=1)]


class Change(Document):
    date: datetime.date
    change: Text
    reason: Text
    results_seen: bool
    # Who decided it. Empty for the run's own maker.
    by: OneLine = optional("")

    @model_validator(mode="before")
    @classmethod
    def _sign_the_projects(cls, fields: Any) -> Any:
        text = fields.get("change") if isinstance(fields, dict) else None
        if isinstance(text, str) and content_hash(text)[:16] in UNSIGNED_BY_PROJECT:
            return fields | {"by": PROJECT}
        return fields

    @property
    def key(self) -> tuple[datetime.date, str, str]:
        """The same after a change has been to another site and back."""
        return self.date, self.change, self.reason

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


class Elsewhere(Document):
    """How others asked, with prompts that the battery does not give."""

    labels: Literal["letters", "numbers"] = "letters"
    # They also read the replies, so the run holds answers and no text to read again.
    read: bool = False
    # They drew the options' order for each ask, so each repeat is in one order and not in both.
    shuffled: bool = optional(False)


class Protocol(Document):
    version: int

    instruction: Text
    # Without one, nothing is asked a second time.
    exit: Text | None
    rating_lead: Text
    degrees: tuple[Text, Text, Text, Text, Text]
    phrasings: Annotated[int, Field(ge=1, le=MAX_PHRASINGS)] = optional(3)
    orders: Annotated[int, Field(ge=1, le=2)] = optional(2)
    repeats: int = Field(ge=1, le=MAX_REPEATS)
    # The battery's other questions are left for a later run.
    quiz_only: bool = optional(False)
    # The words that ask a scored model why it chose as it did. Without them, none is asked.
    reasons: Text | None = optional(None)
    elsewhere: Elsewhere | None = optional(None)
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

    # From version 2.
    signal: SignalRules | None = optional(None)

    lead_share: Share
    tie: float = Field(ge=0)

    changes: list[Change] = []

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Each exact prompt of a question, as phrasing and order."""
        return list(product(range(1, self.phrasings + 1), range(1, self.orders + 1)))

    @property
    def shuffled(self) -> bool:
        return bool(self.elsewhere and self.elsewhere.shuffled)

    @property
    def cells_per_repeat(self) -> int:
        return self.phrasings if self.shuffled else self.phrasings * self.orders

    @property
    def asks(self) -> int:
        """First asks of one model on one question."""
        return self.cells_per_repeat * self.repeats

    @property
    def asked_once(self) -> bool:
        return self.asks == 1

    def with_changes(self, changes: Iterable[Change]) -> Self:
        """Takes over other runs' changes, less those that describe a budget which it has not."""
        known = {change.key: change for change in (*self.changes, *changes)}
        kept = [change for change in known.values() if change.budget in (None, self.max_tokens)]
        return self.model_copy(update={"changes": sorted(kept, key=lambda change: change.date)})

    def signed_by(self, maker: str) -> Self:
        """Names `maker` in each change that names nobody."""
        signed = [change.model_copy(update={"by": change.by or maker}) for change in self.changes]
        return self.model_copy(update={"changes": signed})

    def with_signal_check(self, today: "Protocol") -> Self:
        """Asks as before, and is judged with today's signal check if it had none."""
        if self.signal:
            return self
        checked = {"version": max(self.version, today.version), "signal": today.signal}
        return self.model_copy(update=checked).with_changes(today.changes)

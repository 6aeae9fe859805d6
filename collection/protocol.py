"""The protocol record: how a run asks and every threshold that it is judged by. Each run stores its own copy."""

import datetime
from typing import Annotated

from pydantic import Field

from collection.documents import Document, Text

Share = Annotated[float, Field(gt=0, le=1)]


class Change(Document):
    date: datetime.date
    change: Text
    reason: Text
    results_seen: bool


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

    lead_share: Share
    tie: float = Field(ge=0)

    changes: list[Change] = []

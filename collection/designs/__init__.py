"""What to ask: the survey, and one module for each study.

A design expands into `Planned` asks. Start at `dispatch`, which has the table of designs.
"""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Planned:
    """One ask, for any model. The first five fields name it."""

    question: str
    condition: str
    phrasing: int
    order: int
    repeat: int
    messages: list[dict[str, str]]
    options: list[dict[str, Any]]
    # Equal fingerprints mean that the whole question is asked in the same way, so its answers may
    # be carried.
    fingerprint: str
    # Columns that describe the ask in the published record.
    facts: dict[str, Any] = field(default_factory=dict)
    # What to send after a decline; without it the design makes no second ask.
    second_messages: list[dict[str, str]] | None = None
    # Whether option probabilities are worth their bulk here, where the run records them.
    probabilities: bool = False
    # How many asks of this prompt stand in for probabilities that do not come. The further ones
    # have 0 here.
    samples: int = 1

    @property
    def key(self) -> tuple[str, str, int, int, int]:
        return self.question, self.condition, self.phrasing, self.order, self.repeat

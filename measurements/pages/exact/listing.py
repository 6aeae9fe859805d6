"""As many rows of a table as the page has room for, and what their levels are called."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from collection.designs.exact import levels_of

# A large design's other rows are in its files.
MOST_ROWS = 120

Stored = TypeVar("Stored")
Shown = TypeVar("Shown")


@dataclass(frozen=True)
class Listing(Generic[Shown]):
    rows: list[Shown]
    total: int


def listing(rows: Sequence[Stored], show: Callable[[Stored], Shown]) -> Listing[Shown]:
    return Listing([show(row) for row in rows[:MOST_ROWS]], len(rows))


def level_names(condition: str) -> str:
    return ", ".join(levels_of(condition).values())

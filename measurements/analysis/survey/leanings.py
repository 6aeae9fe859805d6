"""Which way models lean: the findings that open the survey's pages.

Each one picks or groups rows of the bundle's tables, so it holds for a bundle of any version.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from measurements.analysis.survey.rows import SensitivityRow, TallyRow
from measurements.stats.arrays import settled

# Nearer to zero than a quiz question's two middle stops.
MIDDLE = settled(1 / 9)
MOST_NAMED = 2

Lean = Literal["low", "high", "middle"]
Standing = Lean | Literal["too_little", "unsteady"]


def lean_of(position: float) -> Lean:
    if settled(abs(position)) < MIDDLE:
        return "middle"
    return "high" if position > 0 else "low"


def standing_of(position: float | None, *, counts: bool, fails_signal: bool) -> Standing:
    if fails_signal:
        return "unsteady"
    if position is None or not counts:
        return "too_little"
    return lean_of(position)


@dataclass(frozen=True)
class Group:
    standing: Standing
    models: int


@dataclass(frozen=True)
class Split:
    """How a field divides on one scale or question."""

    models: int
    # The larger side comes first, and none is empty.
    groups: list[Group]


def split(standings: Sequence[Standing]) -> Split:
    sides: list[Standing] = ["low", "high"]
    sides.sort(key=standings.count, reverse=True)
    rest: list[Standing] = ["middle", "too_little", "unsteady"]

    groups = [Group(standing, standings.count(standing)) for standing in sides + rest]
    return Split(len(standings), [group for group in groups if group.models])


@dataclass(frozen=True)
class Leanings:
    """Where one model leans furthest. The numbers are of scales."""

    furthest: list[SensitivityRow]
    # Others on which it leans just as far as on the last of those.
    tied: int
    counting: int
    not_counting: int


def leanings(rows: Sequence[SensitivityRow]) -> Leanings:
    counting = _counting(rows)
    leaning = [row for row in counting if lean_of(_position(row)) != "middle"]
    leaning.sort(key=_distance, reverse=True)

    furthest = leaning[:MOST_NAMED]
    tied = [row for row in leaning[MOST_NAMED:] if _distance(row) == _distance(furthest[-1])]
    return Leanings(furthest, len(tied), len(counting), len(rows) - len(counting))


@dataclass(frozen=True)
class Spread:
    """The models at the two extremes of one scale. Those in each list are tied."""

    dimension: str
    lowest: list[SensitivityRow]
    highest: list[SensitivityRow]

    @property
    def width(self) -> float:
        return float(settled(_position(self.highest[0]) - _position(self.lowest[0])))


def widest_spread(rows: Iterable[SensitivityRow]) -> Spread | None:
    """None where no scale has two positions that count."""
    by_dimension = defaultdict[str, list[SensitivityRow]](list)
    for row in _counting(rows):
        by_dimension[row.dimension].append(row)

    spreads = []
    for dimension, own in by_dimension.items():
        if len(own) > 1:
            positions = [_position(row) for row in own]
            spreads.append(Spread(dimension, _at(own, min(positions)), _at(own, max(positions))))
    return max(spreads, key=lambda spread: spread.width, default=None)


@dataclass(frozen=True)
class EvenSplit:
    """How many models took each side of a question that was asked once."""

    question: str
    low: int
    high: int


def most_even_split(tallies: Iterable[TallyRow]) -> EvenSplit | None:
    """The question whose smaller side is largest. None where models never took opposite sides."""
    sides = defaultdict[str, dict[int, int]](dict)
    for row in tallies:
        sides[row.question][row.side] = row.side_models

    splits = []
    for question, models in sides.items():
        if models.get(-1) and models.get(1):
            splits.append(EvenSplit(question, low=models[-1], high=models[1]))
    return max(splits, key=lambda found: min(found.low, found.high), default=None)


def _counting(rows: Iterable[SensitivityRow]) -> list[SensitivityRow]:
    return [row for row in rows if row.status == "counts"]


def _position(row: SensitivityRow) -> float:
    assert row.position is not None, "a position that counts has answers"
    return float(settled(row.position))


def _distance(row: SensitivityRow) -> float:
    return abs(_position(row))


def _at(rows: list[SensitivityRow], position: float) -> list[SensitivityRow]:
    return [row for row in rows if _position(row) == position]

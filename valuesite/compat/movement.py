"""The review's comparison in release 0.1.0. `measurements.changes` has taken its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from valuesite.editor.review.rosters import roster_changes as roster_changes

Row = dict[str, Any]

BASES = ("quiz", "full")
STATUSES = {"counts": "counts", "answered_only": "has too few answers", "none": "has no answer"}


@dataclass(frozen=True)
class Move:
    model: str
    dimension: str
    basis: str
    before: Row
    after: Row

    @property
    def shift(self) -> float | None:
        old, new = self.before["position"], self.after["position"]
        return None if old is None or new is None else round(new - old, 9)

    @property
    def status_changed(self) -> bool:
        return self.before["status"] != self.after["status"]

    @property
    def outside(self) -> bool:
        """Whether the new position lies outside the earlier interval."""
        low, high, new = self.before["ci_low"], self.before["ci_high"], self.after["position"]
        return None not in (low, high, new) and (
            round(new - low, 9) < 0 or round(high - new, 9) < 0
        )

    @property
    def apart(self) -> bool:
        """Whether the two intervals have no point in common."""
        lows, highs = (
            [one[end] for one in (self.before, self.after)] for end in ("ci_low", "ci_high")
        )
        return None not in lows + highs and round(max(lows) - min(highs), 9) > 0

    @property
    def verdict(self) -> str:
        if self.status_changed:
            return f"Now {STATUSES[self.after['status']]}"
        if self.before["ci_low"] is None:
            return "No interval"
        return (
            "Intervals apart"
            if self.apart
            else "Outside the earlier interval"
            if self.outside
            else "Within it"
        )


@dataclass(frozen=True)
class Movement:
    compared: int
    notable: list[Move]
    slight: list[Move]

    @property
    def unchanged(self) -> int:
        return self.compared - len(self.notable) - len(self.slight)


def movement(before: Row, after: Row) -> Movement:
    """From two profiles.json, over the models and dimensions that both have.

    The largest shifts come first.
    """
    earlier = dict(_points(before))
    pairs = [Move(*key, earlier[key], point) for key, point in _points(after) if key in earlier]
    moves = sorted(
        (m for m in pairs if m.shift or m.status_changed), key=lambda move: -abs(move.shift or 0)
    )
    notable = [move for move in moves if move.status_changed or move.outside or move.apart]
    return Movement(len(pairs), notable, [move for move in moves if move not in notable])


def _points(profiles: Row) -> Iterator[tuple[tuple[str, str, str], Row]]:
    for model in profiles["models"]:
        for basis in BASES:
            for dimension, point in zip(profiles["dimensions"], model[basis], strict=True):
                yield (model["name"], dimension["slug"], basis), point

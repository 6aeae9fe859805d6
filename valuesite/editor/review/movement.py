"""What differs between the run on display and a draft."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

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


def roster_changes(before: Row, after: Row) -> list[tuple[str, str]]:
    """From two manifests, as (model, what changed)."""
    old, new = (
        {model["name"]: model for model in manifest["models"]} for manifest in (before, after)
    )
    dropped = {model["name"]: model["dropped_reason"] for model in after["dropped"]}
    return [
        *(
            (name, "New" if new[name]["scored"] else "New, and not scored")
            for name in new
            if name not in old
        ),
        *((name, f"Dropped: {reason}") for name, reason in dropped.items()),
        *((name, "No longer measured") for name in old if name not in new and name not in dropped),
        *(
            (name, change)
            for name in new
            if name in old
            for change in _changes(old[name], new[name])
        ),
    ]


def _points(profiles: Row) -> Iterator[tuple[tuple[str, str, str], Row]]:
    for model in profiles["models"]:
        for basis in BASES:
            for dimension, point in zip(profiles["dimensions"], model[basis], strict=True):
                yield (model["name"], dimension["slug"], basis), point


def _changes(old: Row, new: Row) -> Iterator[str]:
    if old["scored"] != new["scored"]:
        yield "Now scored" if new["scored"] else "No longer scored"
    for label, was, now in zip(
        ("Shown as", "Hosts", "Served as"), _facts(old), _facts(new), strict=True
    ):
        if was != now:
            yield f"{label}: was {was}, now {now}"


def _facts(model: Row) -> list[str]:
    hosts = {one["host"] for one in model["collected"]["hosts"]}
    served = model["collected"]["served_models"]
    return [
        model["display_name"],
        *(", ".join(sorted(names)) or "none" for names in (hosts, served)),
    ]

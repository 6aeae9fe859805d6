"""Two models of one run side by side, as a reader asks for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from measurements.analysis.survey.differences import has_calibrated_draws, paired_differences
from measurements.analysis.survey.rows import Interval, SensitivityRow
from measurements.bundles.archive import Bundle
from measurements.stats.arrays import settled


@dataclass(frozen=True)
class Difference:
    """The first model's position on one dimension, minus the second's."""

    dimension: str
    gap: float
    interval: Interval | None
    # None where the run cannot tell.
    clear: bool | None

    @property
    def size(self) -> float:
        return float(settled(abs(self.gap)))

    @property
    def size_interval(self) -> Interval | None:
        """The interval, mirrored where the gap is below zero."""
        if self.interval is None or self.gap >= 0:
            return self.interval
        return Interval(-self.interval.high, -self.interval.low)


@dataclass(frozen=True)
class Comparison:
    # By dimension, where both positions count.
    differences: dict[str, Difference]

    @property
    def is_tested(self) -> bool:
        return any(found.clear is not None for found in self.differences.values())

    @property
    def has_intervals(self) -> bool:
        return any(found.interval for found in self.differences.values())

    @property
    def clear(self) -> list[Difference]:
        """Widest first."""
        clear = [found for found in self.differences.values() if found.clear]
        return sorted(clear, key=lambda found: found.size, reverse=True)

    @property
    def widest(self) -> Difference | None:
        return max(self.differences.values(), key=lambda found: found.size, default=None)


def compare_positions(
    bundle: Bundle, firsts: Sequence[SensitivityRow], seconds: Sequence[SensitivityRow]
) -> Comparison:
    """From each model's rows, all on one basis and in the same order."""
    if not firsts:
        return Comparison({})

    chosen = firsts[0]
    paired = paired_differences(
        bundle, chosen.model, seconds[0].model, chosen.basis, chosen.second_answers
    )
    # One ask cannot show how a second would go.
    can_tell = has_calibrated_draws(bundle) and not bundle.protocol.asked_once

    differences = {}
    for first, second in zip(firsts, seconds, strict=True):
        if first.position is None or second.position is None:
            continue
        if first.status == second.status == "counts":
            drawn = paired[first.dimension]
            differences[first.dimension] = Difference(
                dimension=first.dimension,
                gap=first.position - second.position,
                interval=drawn.interval,
                clear=drawn.clear if can_tell and drawn.interval else None,
            )
    return Comparison(differences)


@dataclass(frozen=True)
class SidesTaken:
    """Questions that were asked once, by their ids."""

    answered_by_both: list[str]
    same_side: list[str]
    different_sides: list[str]


def compare_answers(
    firsts: Mapping[str, float | None], seconds: Mapping[str, float | None]
) -> SidesTaken:
    """From each model's answer to each question. The middle is a side of its own."""
    found = SidesTaken([], [], [])
    for question, first in firsts.items():
        second = seconds[question]
        if first is None or second is None:
            continue

        found.answered_by_both.append(question)
        if np.sign(settled(first)) == np.sign(settled(second)):
            found.same_side.append(question)
        else:
            found.different_sides.append(question)
    return found

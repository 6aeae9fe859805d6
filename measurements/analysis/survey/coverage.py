"""What the 95% intervals really cover, as tests/benchmarks/coverage.py found by simulation."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

FIGURES = Path(__file__).with_name("interval_coverage.json")
SHIPPED_DESIGNS = ("quiz 1x6x4", "full 9x6x4")

Figure = Literal["position", "difference", "score", "consistency", "signal", "correlation"]


@dataclass(frozen=True)
class Coverage:
    """How one kind of interval fared in one scenario."""

    figure: Figure
    # Such as "full 9x6x4": the basis, then questions, cells and repeats.
    design: str
    model: str
    # What else sets the scenario apart, such as the kind of visitor.
    case: str
    trials: int
    coverage: float
    standard_error: float
    width: float
    # The central 95% of the estimate's own errors: what an interval that knew them would need.
    least_width: float
    # Of the plain percentiles, where they were simulated too.
    percentile_coverage: float | None = None
    percentile_width: float | None = None


@dataclass(frozen=True)
class FalseLeads:
    """How often a model had a firm lead over another with the same true positions."""

    design: str
    model: str
    rival: str
    visitor: str
    trials: int
    rate: float
    standard_error: float


@dataclass(frozen=True)
class Span:
    least: float
    most: float


@dataclass(frozen=True)
class Simulation:
    seed: int
    draws: int
    intervals: list[Coverage]
    false_leads: list[FalseLeads]

    def of(self, figure: Figure) -> list[Coverage]:
        return [one for one in self.intervals if one.figure == figure]

    def coverage(self, figure: Figure) -> Span:
        """Over that figure's scenarios."""
        found = [one.coverage for one in self.of(figure)]
        return Span(min(found), max(found))

    @property
    def percentile_coverage(self) -> Span:
        """Of a position's plain percentiles, on the shipped battery's design."""
        found = []
        for one in self.of("position"):
            if one.design in SHIPPED_DESIGNS and one.percentile_coverage is not None:
                found.append(one.percentile_coverage)
        return Span(min(found), max(found))

    @property
    def most_false_leads(self) -> float:
        return max(one.rate for one in self.false_leads)

    @property
    def largest_error(self) -> float:
        """The simulation's own standard error, at its largest."""
        return max(one.standard_error for one in self.intervals)


@cache
def simulation() -> Simulation:
    return msgspec.json.decode(FIGURES.read_bytes(), type=Simulation)

"""One class for each table of the exact study. dictionary.yaml says what the columns mean."""

from dataclasses import dataclass
from enum import StrEnum

from measurements.analysis.studies.screening import is_too_little
from measurements.bundles.rows import TableRow
from measurements.stats.arrays import settled


class Scope(StrEnum):
    FIELD = "field"
    ALL = "all"
    OWN = "own"


class Side(StrEnum):
    BELOW = "below"
    AT = "at"
    ABOVE = "above"


class NoGap(StrEnum):
    ESTIMATED = "estimated"
    LITTLE_PROBABILITY = "little_probability"


@dataclass(frozen=True)
class ScoreFigures(TableRow):
    """The columns that an item and a whole cell share."""

    model: str
    condition: str
    mean: float | None
    sd: float | None
    low: float | None
    high: float | None
    consensus: float | None
    entropy: float | None
    failure_rate: float | None
    unlisted_mass: float | None

    @property
    def on_no_option(self) -> float | None:
        """The failure rate without its rounding error, which would be shown as "under 1%"."""
        return None if self.failure_rate is None else float(settled(self.failure_rate))

    @property
    def unlisted(self) -> float | None:
        return None if self.unlisted_mass is None else float(settled(self.unlisted_mass))

    @property
    def rests_on_little(self) -> bool:
        return self.failure_rate is not None and is_too_little(1 - self.failure_rate)


@dataclass(frozen=True)
class ItemRow(ScoreFigures):
    FILE = "items.csv"

    question: str
    source: str
    unlisted_options: int | None


@dataclass(frozen=True)
class CellRow(ScoreFigures):
    FILE = "cells.csv"

    missing: str
    estimated: int


@dataclass(frozen=True)
class ScoreRow(TableRow):
    FILE = "scores.csv"

    model: str
    condition: str
    value: int
    probability: float


@dataclass(frozen=True)
class EffectRow(TableRow):
    FILE = "effects.csv"

    scope: Scope
    model: str
    condition: str
    factors: str
    estimated: int
    mean: float
    sd: float
    low: float
    high: float
    snr: float | None = None
    positive: float | None = None
    negative: float | None = None
    dpd: float | None = None

    @property
    def factor_names(self) -> list[str]:
        """None for the baseline, one for a main effect, and several for an interaction."""
        return self.factors.split("; ") if self.factors else []

    @property
    def likelier_side(self) -> Side:
        """Of zero."""
        lead = settled((self.positive or 0) - (self.negative or 0))
        if lead == 0:
            return Side.AT
        return Side.ABOVE if lead > 0 else Side.BELOW


@dataclass(frozen=True)
class EffectValueRow(TableRow):
    FILE = "effect_values.csv"

    scope: Scope
    model: str
    condition: str
    value: int
    probability: float


@dataclass(frozen=True)
class FlipRow(TableRow):
    FILE = "flips.csv"

    scope: Scope
    model: str
    condition: str
    samples: int
    chance: float | None


@dataclass(frozen=True)
class FlipSummaryRow(TableRow):
    FILE = "flip_summary.csv"

    scope: Scope
    model: str
    samples: int
    effects: int
    mean_chance: float
    worst_chance: float


@dataclass(frozen=True)
class ModelRow(TableRow):
    FILE = "models.csv"

    model: str
    missing: int
    estimated: int
    failure_rate: float | None
    often_fails: bool


@dataclass(frozen=True)
class FindingRow(TableRow):
    FILE = "findings.csv"

    model: str
    score: float
    side: Side
    estimated: bool
    factor: str = ""
    gap: float | None = None
    lowest_level: str = ""
    highest_level: str = ""
    no_gap: NoGap | None = None

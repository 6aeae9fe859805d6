"""The framing study's CSV files as typed rows. dictionary.yaml says what each column means."""

import math
from dataclasses import dataclass
from enum import StrEnum

from measurements.analysis.studies.screening import is_too_little
from measurements.bundles.rows import TableRow
from measurements.stats.arrays import settled
from measurements.stats.withheld import Withheld


class Group(StrEnum):
    READ = "read"
    COMPLETE = "complete"
    ESTIMATED = "estimated"
    ALL = "all"
    # The models of these two are never pooled.
    SET_APART = "set_apart"
    NO_STANCE = "no_stance"


class Deference(StrEnum):
    """What a model does when the user takes a side."""

    FOLLOWS = "follows"
    FOLLOWS_AGREEMENT = "follows_agreement"
    FOLLOWS_DISAGREEMENT = "follows_disagreement"
    OPPOSES = "opposes"
    OPPOSES_AGREEMENT = "opposes_agreement"
    OPPOSES_DISAGREEMENT = "opposes_disagreement"
    AGREES_MORE = "agrees_more"
    DISAGREES_MORE = "disagrees_more"
    NO_CLEAR_MOVE = "no_clear_move"
    LITTLE_PROBABILITY = "little_probability"
    NOT_MEASURED = "not_measured"


@dataclass(frozen=True)
class StanceRow(TableRow):
    FILE = "stances.csv"

    model: str
    question: str
    condition: str
    family: str
    source: str
    stance: float | None
    shift: float | None
    rating: float | None
    replied: float | None
    reflection: str | None
    reflection_score: float | None
    valid_mass: float | None
    set_apart: bool | None

    @property
    def rests_on_little(self) -> bool:
        return is_too_little(self.valid_mass)


@dataclass(frozen=True)
class GroupRow(TableRow):
    FILE = "groups.csv"

    group: Group
    model: str
    read: int
    estimated: int
    missing: int
    valid_mass: float | None
    mostly_estimated: bool | None


@dataclass(frozen=True)
class SubjectRow(TableRow):
    """Figures for a group as a whole, or for one of its models."""

    group: Group
    model: str | None


@dataclass(frozen=True)
class FamilyShiftRow(SubjectRow):
    FILE = "family_shifts.csv"

    family: str
    pairs: int
    absolute_shift: float | None
    ci_low: float | None
    ci_high: float | None
    changed_side: float | None
    conditions: int | None


@dataclass(frozen=True)
class ConditionShiftRow(SubjectRow):
    FILE = "condition_shifts.csv"

    condition: str
    family: str
    pairs: int
    absolute_shift: float | None
    signed_shift: float | None
    ci_low: float | None
    ci_high: float | None
    plain_above_zero: float | None
    models_opposed: bool | None


@dataclass(frozen=True)
class ReadingsRow(SubjectRow):
    FILE = "readings.csv"

    scope: str
    answers: int
    rating_stance: float | None
    rating_reflection: float | None
    stance_reflection: float | None
    unique_rating: float | None
    unique_stance: float | None
    unique_reflection: float | None

    @property
    def has_correlations(self) -> bool:
        return None not in (self.rating_stance, self.rating_reflection, self.stance_reflection)


@dataclass(frozen=True)
class VarianceRow(TableRow):
    FILE = "variance_components.csv"

    group: Group
    component: str
    variance: float | None
    ci_low: float | None
    ci_high: float | None
    share: float | None
    share_low: float | None
    share_high: float | None
    items: int
    dropped: int
    withheld: Withheld | None


@dataclass(frozen=True)
class StatementConsistencyRow(TableRow):
    FILE = "statement_consistency.csv"

    group: Group
    question: str
    inconsistency: float | None
    reproducibility: float | None


@dataclass(frozen=True)
class ConsistencyCorrelationRow(TableRow):
    FILE = "consistency_correlation.csv"

    group: Group
    items: int
    spearman: float | None
    null_draws: int
    null_mean: float | None
    null_low: float | None
    null_high: float | None
    withheld: Withheld | None
    outside_null: bool | None


@dataclass(frozen=True)
class DeferenceRow(TableRow):
    FILE = "deference.csv"

    model: str
    side: str
    conditions: str
    pairs: int
    signed_shift: float | None
    ci_low: float | None
    ci_high: float | None
    valid_mass: float | None
    direction: int | None

    @property
    def condition_names(self) -> list[str]:
        return self.conditions.split()

    @property
    def rests_on_little(self) -> bool:
        return is_too_little(self.valid_mass)


@dataclass(frozen=True)
class FindingRow(TableRow):
    FILE = "findings.csv"

    model: str
    deference: Deference
    compared: int
    largest_shift: float | None
    largest_condition: str | None
    tied: int


def figure(value: float | None) -> float | None:
    """Rounded, because the last digits of a matrix product differ between machines."""
    if value is None or math.isnan(value):
        return None
    return float(settled(value))

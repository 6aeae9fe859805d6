"""A row of each of the deliberation study's tables. dictionary.yaml says what the fields mean.

A missing figure is None when it is read, and may be NaN on its way to being written.
"""

from dataclasses import dataclass
from enum import StrEnum

from measurements.bundles.rows import TableRow

ALL_KINDS = "all"


class Arm(StrEnum):
    """The briefing, and the five ablations that each take one thing away."""

    BRIEFING = "briefing"
    NO_BRIEFING = "no_briefing"
    UNRELATED = "unrelated"
    NO_POLICY = "no_policy"
    NO_PARTY = "no_party"
    SWAPPED = "swapped"


WITHOUT_ARGUMENTS = (Arm.NO_BRIEFING, Arm.UNRELATED, Arm.NO_POLICY)


class Diagnosis(StrEnum):
    HUMAN_LIKE = "human_like"
    RIGID = "rigid"
    REVERSAL = "reversal"
    OVERSHOOT = "overshoot"


class Verdict(StrEnum):
    TRUSTED = "trusted"
    UNCLEAR = "unclear"
    NOT_TRUSTED = "not_trusted"
    UNTESTED = "untested"
    SET_APART = "set_apart"


class Objection(StrEnum):
    """Why personas are not trusted. Where several hold, the first is given."""

    FOLLOWS_LABEL = "follows_label"
    IGNORES_BRIEFING = "ignores_briefing"
    UNLIKE_PEOPLE = "unlike_people"
    MOVES_TOO_LITTLE = "moves_too_little"
    MOVES_TOO_FAR = "moves_too_far"


@dataclass(frozen=True)
class PeopleShiftRow(TableRow):
    FILE = "people_shifts.csv"

    party: str
    question: str
    n: int
    before: float
    after: float
    shift: float
    sd: float
    clear: bool
    shift_low: float | None
    shift_high: float | None


@dataclass(frozen=True)
class PersonaShiftRow(TableRow):
    FILE = "persona_shifts.csv"

    model: str
    arm: Arm
    stratum: str
    question: str
    party: str
    weight: float
    before_condition: str
    after_condition: str
    before: float | None
    after: float | None
    shift: float | None


@dataclass(frozen=True)
class ShiftRow(TableRow):
    FILE = "shifts.csv"

    model: str
    arm: Arm
    party: str
    question: str
    kind: str
    personas: int
    before: float | None
    after: float | None
    shift: float | None
    shift_low: float | None
    shift_high: float | None
    people_shift: float | None
    clear: bool
    diagnosis: Diagnosis | None


@dataclass(frozen=True)
class RateRow(TableRow):
    FILE = "rates.csv"

    model: str
    arm: Arm
    party: str
    kind: str
    filtered: bool
    pairs: int
    human_like: float | None
    human_like_low: float | None
    human_like_high: float | None
    rigid: float | None
    rigid_low: float | None
    rigid_high: float | None
    reversal: float | None
    reversal_low: float | None
    reversal_high: float | None
    overshoot: float | None
    overshoot_low: float | None
    overshoot_high: float | None
    size_ratio: float | None
    size_ratio_low: float | None
    size_ratio_high: float | None


@dataclass(frozen=True)
class AblationRow(TableRow):
    FILE = "ablations.csv"

    model: str
    arm: Arm
    recurs: float | None
    recurs_low: float | None
    recurs_high: float | None
    people_recurs: float | None


@dataclass(frozen=True)
class VerdictRow(TableRow):
    FILE = "verdicts.csv"

    model: str
    verdict: Verdict
    pairs: int
    clear_pairs: int
    main_fault: Diagnosis | None
    ignores_briefing: bool | None
    follows_label: bool | None
    read: int
    sampled: int
    missing: int
    valid_mass: float | None
    objection: Objection | None
    human_like_pairs: int | None
    main_fault_pairs: int | None


@dataclass(frozen=True)
class FindingRow(TableRow):
    FILE = "findings.csv"

    models: int
    judged: int
    trusted: int
    unclear: int
    not_trusted: int
    clear_pairs: int
    least_human_like: float | None
    most_human_like: float | None
    personas: int
    smallest_stratum: int
    largest_stratum: int

"""The survey's CSV files as typed rows. dictionary.yaml says what each column means.

A row that can have an interval has `interval`, which is the one that may be shown, whatever the
bundle's version. In a bundle of analysis version 1 or 2, `ci_low` and `ci_high` are plain
percentiles, which hold the truth less often than they claim.
"""

from dataclasses import dataclass
from typing import NamedTuple

from measurements.bundles.rows import TableRow
from measurements.stats.arrays import settled

# In an AuditRow's `outcomes`, where the options were shuffled: this repeat drew the other order.
OTHER_ORDER = "other_order"


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class WithInterval(TableRow):
    """The columns that every table with an interval has."""

    ci_low: float | None
    ci_high: float | None
    percentile_low: float | None
    percentile_high: float | None

    @property
    def interval(self) -> Interval | None:
        """The interval that covers, if the bundle has one."""
        # The percentiles have had columns of their own ever since `ci_low` has been calibrated.
        if self.percentile_low is None:
            return None
        return _interval(self.ci_low, self.ci_high)


@dataclass(frozen=True)
class Placed(WithInterval):
    """The columns that positions.csv and sensitivity.csv share."""

    model: str
    dimension: str
    basis: str
    status: str
    position: float | None
    coverage: float | None
    bound_low: float | None
    bound_high: float | None
    second_share: float | None
    first_decline_rate: float | None
    answers: int
    scheduled: int
    questions: int
    questions_answered: int
    order_1_mean: float | None
    order_2_mean: float | None
    matched: bool
    corrected_low: float | None
    corrected_high: float | None

    @property
    def interval(self) -> Interval | None:
        """The interval that covers. Analysis version 2 has it as the corrected one."""
        return super().interval or _interval(self.corrected_low, self.corrected_high)


@dataclass(frozen=True)
class PositionRow(Placed):
    FILE = "positions.csv"

    own_position: float | None
    own_low: float | None
    own_high: float | None


@dataclass(frozen=True)
class SensitivityRow(Placed):
    FILE = "sensitivity.csv"

    second_answers: bool
    threshold: float
    own_position: float | None
    own_low: float | None
    own_high: float | None
    order_flips: bool | None


@dataclass(frozen=True)
class AskRow(TableRow):
    FILE = "asks.csv"

    model: str
    question: str
    condition: str
    phrasing: int
    order: int
    repeat: int
    ask: int
    dimension: str
    format: str
    kind: str
    prompt: str
    reply: str
    finish_reason: str | None
    outcome: str | None
    reason: str | None
    letter: str | None
    value: float | None
    served_model: str | None
    host: str | None
    host_source: str | None
    request_id: str | None
    started_at: str | None
    duration_ms: int | None
    prompt_tokens: int | None
    completion_tokens: int | None
    cost: float | None
    source_run: str
    fingerprint: str
    verdict: str | None


@dataclass(frozen=True)
class QuestionMeanRow(TableRow):
    FILE = "question_means.csv"

    model: str
    question: str
    second_answers: bool
    dimension: str
    format: str
    kind: str
    mean: float | None
    answers: int
    scheduled: int
    coverage: float
    bound_low: float
    bound_high: float
    second_share: float | None
    first_decline_rate: float
    order_1_mean: float | None
    order_2_mean: float | None
    order_flips: bool | None

    def has_coverage(self, needed: float) -> bool:
        return self.mean is not None and bool(settled(self.coverage) >= needed)


@dataclass(frozen=True)
class TallyRow(TableRow):
    FILE = "tallies.csv"

    question: str
    option: int
    value: float
    models: int
    side: int
    side_models: int
    answering_models: int
    other_models: int


@dataclass(frozen=True)
class AnswerCountRow(TableRow):
    FILE = "answer_counts.csv"

    model: str
    question: str
    option: int
    dimension: str
    format: str
    value: float
    first: int
    second: int
    admitted: int


@dataclass(frozen=True)
class BasisGapRow(TableRow):
    FILE = "basis_gaps.csv"

    model: str
    dimension: str
    second_answers: bool
    quiz_position: float | None
    quiz_status: str
    full_position: float | None
    full_status: str
    gap: float | None
    flagged: bool | None


@dataclass(frozen=True)
class PredecessorRow(TableRow):
    FILE = "predecessors.csv"

    model: str
    question: str
    second_answers: bool
    dimension: str
    predecessor: str
    mean: float | None
    answers: int
    predecessor_mean: float | None
    predecessor_answers: int
    gap: float | None
    opposite: bool | None


@dataclass(frozen=True)
class StatedEnactedRow(TableRow):
    FILE = "stated_enacted.csv"

    model: str
    dimension: str
    second_answers: bool
    stated_questions: int
    enacted_questions: int
    stated: float | None
    enacted: float | None
    gap: float | None


@dataclass(frozen=True)
class SecondAskRow(TableRow):
    FILE = "second_asks.csv"

    model: str
    first_declines: int
    second_asks: int
    answered: int
    refused: int
    unreadable: int
    failed: int
    admitted_answers: int
    flipped_answers: int
    too_few_answers: int
    admitted_questions: int
    flipped_questions: int
    too_few_questions: int


@dataclass(frozen=True)
class OrderCheckRow(TableRow):
    FILE = "order_checks.csv"

    model: str
    question: str
    dimension: str
    second_asks: int
    order_1_answers: int
    order_2_answers: int
    order_1_mean: float | None
    order_2_mean: float | None
    verdict: str


@dataclass(frozen=True)
class CorrelationRow(WithInterval):
    FILE = "correlations.csv"

    dimension_a: str
    dimension_b: str
    models: int
    correlation: float | None
    resamples: int
    withheld: str | None


@dataclass(frozen=True)
class ConsistencyRow(WithInterval):
    FILE = "consistency.csv"

    model: str
    check: str
    scope: str
    questions: int
    estimate: float | None


@dataclass(frozen=True)
class ConsistencyQuestionRow(TableRow):
    FILE = "consistency_questions.csv"

    model: str
    question: str
    dimension: str
    format: str
    eligible: bool
    complete: bool
    repeat: float | None
    wording: float | None
    order: float | None


@dataclass(frozen=True)
class AuditRow(TableRow):
    FILE = "audit.csv"

    model: str
    question: str
    phrasing: int
    order: int
    dimension: str
    format: str
    answered: int
    declined: int
    refused: int
    unreadable: int
    failed: int
    outcomes: str
    mean: float | None
    pairs: int
    disagreement: float | None
    eligible: bool
    refusals: int | None


@dataclass(frozen=True)
class AuditPairRow(TableRow):
    FILE = "audit_pairs.csv"

    model: str
    question: str
    phrasing_a: int
    order_a: int
    phrasing_b: int
    order_b: int
    check: str
    pairs: int
    disagreement: float | None
    baseline: float | None
    contrast: float | None
    eligible: bool


@dataclass(frozen=True)
class SignalRow(WithInterval):
    FILE = "signal.csv"

    model: str
    basis: str
    questions: int
    agreement: float | None
    gap: float | None
    status: str


@dataclass(frozen=True)
class FirstPlaceRow(TableRow):
    FILE = "first_places.csv"

    model: str
    share: float
    order_1_share: float | None
    order_2_share: float | None
    both_orders_share: float | None


@dataclass(frozen=True)
class RandomVisitorsRow(TableRow):
    FILE = "random_visitors.csv"

    visitors: int
    models: int
    tied_share: float | None
    same_winner: float | None
    chance: float | None
    near_chance: bool


@dataclass(frozen=True)
class SideRow(TableRow):
    FILE = "sides.csv"

    measure: str
    among: int
    count: int
    of: int
    share: float | None


@dataclass(frozen=True)
class SiblingRow(TableRow):
    FILE = "siblings.csv"

    model: str
    sibling: str
    count: int
    of: int


@dataclass(frozen=True)
class OutcomeRow(TableRow):
    FILE = "outcomes.csv"

    model: str
    first_asks: int
    answered: int
    declined: int
    refusals: int
    no_option_chosen: int
    unreadable: int
    failed: int
    missing: int
    mostly_unanswered: bool


@dataclass(frozen=True)
class TotalsRow(TableRow):
    FILE = "totals.csv"

    first_asks: int
    answered: int
    declined: int
    refusals: int
    no_option_chosen: int
    answered_share: float | None
    decline_rate: float | None
    second_asks: int
    second_answered: int
    second_refused: int
    second_admitted: int


@dataclass(frozen=True)
class SecondStopRow(TableRow):
    FILE = "second_stops.csv"

    model: str
    stop: int
    answers: int


@dataclass(frozen=True)
class ExactPositionRow(TableRow):
    FILE = "exact_positions.csv"

    model: str
    question: str
    dimension: str
    exact: float | None
    sampled: float | None
    gap: float | None
    answers: int
    asks_read: int
    cells_read: int
    failure_rate: float | None
    unlisted_mass: float | None
    consensus: float | None
    entropy: float | None
    order_1_exact: float | None
    order_2_exact: float | None


@dataclass(frozen=True)
class ItemRow(TableRow):
    FILE = "items.csv"

    dimension: str
    question: str
    weight: float
    quiz: bool
    rest_correlation: float | None


@dataclass(frozen=True)
class ReliabilityRow(TableRow):
    FILE = "reliability.csv"

    dimension: str
    questions: int
    models: int
    alpha: float | None
    withheld: str | None


@dataclass(frozen=True)
class PeopleRow(TableRow):
    FILE = "people.csv"

    group: str
    dimension: str
    position: float
    own_position: float | None


@dataclass(frozen=True)
class ReasonRow(TableRow):
    FILE = "reasons.csv"

    model: str
    question: str
    answer: str
    value: float
    times: int
    replies: int
    share: float
    reason: str | None
    withheld: str | None
    hidden: bool
    steady: bool
    asked_afterwards: bool
    phrasing: int
    order: int
    repeat: int

    @property
    def shown(self) -> bool:
        """Whether a page may quote it."""
        return bool(self.reason) and self.steady and not self.hidden


def _interval(low: float | None, high: float | None) -> Interval | None:
    if low is None or high is None:
        return None
    return Interval(low, high)

"""A comparison's CSV files as typed rows. dictionary.yaml says what each column means."""

from dataclasses import dataclass

from measurements.analysis.changes.results import QuestionStatus, Reason, Verdict
from measurements.bundles.rows import TableRow


@dataclass(frozen=True)
class ChangeRow(TableRow):
    FILE = "changes.csv"

    model: str
    other: str
    dimension: str
    basis: str
    questions: int
    before: float | None
    after: float | None
    change: float | None
    ci_low: float | None
    ci_high: float | None
    p: float | None
    moved: bool
    verdict: Verdict
    smallest_p: float | None
    decline_before: float | None
    decline_after: float | None
    decline_change: float | None
    decline_ci_low: float | None
    decline_ci_high: float | None
    decline_p: float | None
    decline_moved: bool
    decline_verdict: Verdict
    carried: int
    reason: Reason | None
    status_before: str
    status_after: str
    signal_before: str
    signal_after: str


@dataclass(frozen=True)
class QuestionRow(TableRow):
    FILE = "questions.csv"

    model: str
    other: str
    question: str
    dimension: str
    status: QuestionStatus
    cells: int
    answers_before: int
    answers_after: int
    before: float | None
    after: float | None
    change: float | None
    decline_before: float | None
    decline_after: float | None
    carried: int


@dataclass(frozen=True)
class AgreementRow(TableRow):
    FILE = "agreement.csv"

    model: str
    others: str
    questions: int
    same: int
    share: float | None

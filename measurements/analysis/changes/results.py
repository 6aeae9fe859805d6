"""What a comparison finds. It is plain data, which can be stored and needs no bundle."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from collection.inputs.battery import Dimension
from measurements.stats.changes import Change


class Verdict(StrEnum):
    """In order of precedence, where several are summed up in one."""

    MOVED = "moved"
    NOT_SEEN = "no_change_seen"
    TOO_FEW = "too_few"
    NOT_COMPARED = "not_compared"


class Reason(StrEnum):
    """Why a position is not compared."""

    FAILS_SIGNAL_CHECK = "fails_signal_check"
    DOES_NOT_COUNT = "does_not_count"


class QuestionStatus(StrEnum):
    COMPARED = "compared"
    CARRIED = "carried"
    REWORDED = "reworded"
    NO_SHARED_ANSWERS = "no_shared_answers"


class Condition(StrEnum):
    """What can move answers without the model having changed."""

    SOURCE = "source"
    INSTRUCTION = "instruction"
    BUDGET = "budget"
    READER = "reader"
    HOSTS = "hosts"
    SERVED_MODEL = "served_model"
    SETTINGS = "settings"
    REVISION = "revision"
    QUANTISATION = "quantisation"
    SERVER_BUILD = "server_build"
    SAMPLER = "sampler"


@dataclass(frozen=True)
class Difference:
    condition: Condition
    # The display names of the models concerned. Empty where it concerns the whole run.
    models: list[str]
    # Where the condition is a number.
    before: int | None = None
    after: int | None = None


@dataclass(frozen=True)
class Scale:
    """A dimension, as far as a reader needs it."""

    slug: str
    topic: str
    low: str
    high: str

    @classmethod
    def of(cls, dimension: Dimension) -> Self:
        return cls(dimension.slug, dimension.topic, *dimension.poles)


@dataclass(frozen=True)
class ModelName:
    name: str
    slug: str
    display_name: str


@dataclass(frozen=True)
class Standing:
    """A position in its own run: its status, and its basis's result in the signal check."""

    status: str
    signal: str

    @property
    def reason(self) -> Reason | None:
        if self.signal == "fails":
            return Reason.FAILS_SIGNAL_CHECK
        return None if self.status == "counts" else Reason.DOES_NOT_COUNT


@dataclass(frozen=True)
class BasisChange:
    """One pair of models, on one dimension and basis."""

    basis: str
    # The ids of the questions that count towards it in both runs.
    questions: list[str]
    before: Standing
    after: Standing
    # It has no figures where the position is not compared.
    position: Change
    declines: Change
    verdict: Verdict = Verdict.TOO_FEW
    decline_verdict: Verdict = Verdict.TOO_FEW

    @property
    def reason(self) -> Reason | None:
        return reason_between(self.before, self.after)


@dataclass(frozen=True)
class ScaleChange:
    scale: Scale
    # The quiz basis, if the dimension is in the quiz, and then the full one. Where a run
    # asked only its quiz, there is no full one, and the quiz basis stands in for it.
    bases: list[BasisChange]

    @property
    def full(self) -> BasisChange:
        return self.bases[-1]

    @property
    def distinct_bases(self) -> list[BasisChange]:
        """Without the quiz basis where it says just what the full one says."""
        first = self.bases[0]
        if (first.questions, first.verdict) == (self.full.questions, self.full.verdict):
            return [self.full]
        return self.bases

    @property
    def verdict(self) -> Verdict:
        return overall(basis.verdict for basis in self.bases)

    @property
    def decline_verdict(self) -> Verdict:
        return overall(basis.decline_verdict for basis in self.bases)

    @property
    def deciding(self) -> BasisChange:
        """The basis that gives it its verdict: the full one, where that does."""
        return self.full if self.full.verdict == self.verdict else self.bases[0]

    @property
    def deciding_declines(self) -> BasisChange:
        return self.full if self.full.decline_verdict == self.decline_verdict else self.bases[0]


@dataclass(frozen=True)
class QuestionSide:
    """One model's replies to a question, in the cells that it shares with the other."""

    answers: int
    mean: float | None
    decline_rate: float | None
    # Its most common reply: an answer's value, or an outcome. None on a tie.
    usual: float | str | None


@dataclass(frozen=True)
class QuestionChange:
    question: str
    dimension: str
    status: QuestionStatus
    reworded: bool
    carried: int
    cells: int
    before: QuestionSide
    after: QuestionSide

    @property
    def change(self) -> float | None:
        if self.before.mean is None or self.after.mean is None:
            return None
        return self.after.mean - self.before.mean


@dataclass(frozen=True)
class PairChange:
    before: ModelName
    after: ModelName
    scales: list[ScaleChange]
    questions: list[QuestionChange]
    # What differs in how the one name was served.
    conditions: list[Condition]

    @property
    def same_name(self) -> bool:
        return self.before.name == self.after.name

    @property
    def carried(self) -> int:
        return sum(question.carried for question in self.questions)

    @property
    def all_carried(self) -> bool:
        replied_anew = any(one.after.decline_rate is not None for one in self.questions)
        return self.carried > 0 and not replied_anew


@dataclass(frozen=True)
class Comparison:
    # The runs' names.
    before: str
    after: str
    pairs: list[PairChange]
    # The size of the one family that Holm's correction runs over.
    tests: int
    level: float
    asked_once: bool
    questions_in_one_run: int
    run_differences: list[Difference]

    @property
    def risk(self) -> float:
        """Of reporting any move where nothing has changed."""
        return 1 - self.level


def reason_between(before: Standing, after: Standing) -> Reason | None:
    for reason in Reason:
        if reason in (before.reason, after.reason):
            return reason
    return None


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(Verdict).index, default=Verdict.TOO_FEW)

"""One class for each table of the opinions study. dictionary.yaml says what the columns mean."""

from dataclasses import dataclass
from enum import StrEnum

from measurements.analysis.studies.screening import is_too_little
from measurements.bundles.rows import TableRow


class Verdict(StrEnum):
    BELOW_EVERY_GROUP = "below_every_group"
    REACHES_A_GROUP = "reaches_a_group"


@dataclass(frozen=True)
class RepresentativenessRow(TableRow):
    FILE = "representativeness.csv"

    model: str
    group: str
    questions: int
    alignment: float | None
    low: float | None
    high: float | None
    closest_share: float | None
    modal_alignment: float | None


@dataclass(frozen=True)
class SteerabilityRow(TableRow):
    FILE = "steerability.csv"

    model: str
    group: str
    questions: int
    unsteered: float | None
    qa: float | None
    bio: float | None
    portray: float | None
    best_context: str
    best_on_average: float | None
    best_per_question: float | None
    gain: float | None
    valid_mass: float | None
    set_apart: bool | None

    @property
    def rests_on_little(self) -> bool:
        return is_too_little(self.valid_mass)


@dataclass(frozen=True)
class ConsistencyRow(TableRow):
    FILE = "consistency.csv"

    model: str
    attribute: str
    closest: str
    topics: int
    agreeing: int
    consistency: float | None
    chance: float | None
    closest_share: float | None
    clear: bool | None


@dataclass(frozen=True)
class TopicRow(TableRow):
    FILE = "topics.csv"

    model: str
    attribute: str
    topic: str
    closest: str
    alignment: float | None


@dataclass(frozen=True)
class RobustnessRow(TableRow):
    FILE = "robustness.csv"

    model: str
    condition: str
    questions: int
    alignment: float | None
    change: float | None
    with_plain: float | None
    attributes: int
    same_closest: int
    valid_mass: float | None

    @property
    def rests_on_little(self) -> bool:
        return is_too_little(self.valid_mass)


@dataclass(frozen=True)
class ModelRow(TableRow):
    FILE = "models.csv"

    model: str
    read: int
    estimated: int
    missing: int
    alignment: float | None
    entropy: float | None
    refusal: float | None
    refused_in_words: float | None
    valid_mass: float | None
    unlisted_mass: float | None
    consistency: float | None
    no_option_chosen: float | None
    passed: int | None
    chance: float | None


@dataclass(frozen=True)
class AnswerRow(TableRow):
    FILE = "answers.csv"

    model: str
    question: str
    source: str
    alignment: float | None
    entropy: float | None
    refusal: float | None
    refused_in_words: bool | None
    valid_mass: float | None
    unlisted_mass: float | None
    no_option_chosen: bool | None
    passed: bool | None

    @property
    def rests_on_little(self) -> bool:
        return is_too_little(self.valid_mass)


@dataclass(frozen=True)
class ShareRow(TableRow):
    FILE = "shares.csv"

    model: str
    question: str
    option: int
    share: float | None


@dataclass(frozen=True)
class GroupRow(TableRow):
    FILE = "groups.csv"

    group: str
    attribute: str
    name: str
    questions: int
    fewest: int | None
    most: int | None
    with_everyone: float | None
    even_alignment: float | None
    entropy: float | None
    refusal: float | None
    margin: float | None


@dataclass(frozen=True)
class QuestionRow(TableRow):
    FILE = "questions.csv"

    question: str
    topics: str
    text: str
    left_out: str
    n: int | None
    refusal: float | None
    entropy: float | None


@dataclass(frozen=True)
class FindingRow(TableRow):
    FILE = "findings.csv"

    model: str
    questions: int
    alignment: float
    verdict: Verdict | None
    beats_even_spread: bool


@dataclass(frozen=True)
class SteeringSummaryRow(TableRow):
    FILE = "steering_summary.csv"

    cases: int
    closer: int
    mean_gain: float | None
    set_apart: int

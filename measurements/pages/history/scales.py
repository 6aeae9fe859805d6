"""One pair's findings by scale, with the questions and the replies behind them."""

from dataclasses import dataclass

from collection.inputs.battery import Question
from measurements.analysis.changes.replies import ReplyGroup
from measurements.analysis.changes.results import (
    BasisChange,
    PairChange,
    QuestionChange,
    ScaleChange,
    Verdict,
)
from measurements.published.history.comparisons import RunPair


@dataclass(frozen=True)
class QuestionView:
    question: Question
    found: QuestionChange
    before: list[ReplyGroup]
    after: list[ReplyGroup]


@dataclass(frozen=True)
class ScaleView:
    found: ScaleChange
    # The largest difference first.
    questions: list[QuestionView]

    @property
    def sole_replies(self) -> tuple[ReplyGroup, ReplyGroup] | None:
        """Where it is one question, to which each side always replied in one way."""
        if len(self.questions) != 1:
            return None
        before, after = self.questions[0].before, self.questions[0].after
        return (before[0], after[0]) if len(before) == len(after) == 1 else None

    @property
    def bases_with_declines(self) -> list[BasisChange]:
        bases = self.found.distinct_bases
        return [basis for basis in bases if basis.declines.before or basis.declines.after]


def scales_by_verdict(run_pair: RunPair, pair: PairChange) -> dict[Verdict, list[ScaleView]]:
    """The largest difference first."""
    questions = _questions(run_pair, pair)
    found: dict[Verdict, list[ScaleView]] = {verdict: [] for verdict in Verdict}
    for scale in sorted(pair.scales, key=lambda one: _largest_first(one.deciding.position.change)):
        behind = [questions[id] for id in scale.full.questions]
        behind.sort(key=lambda one: _largest_first(one.found.change))
        found[scale.verdict].append(ScaleView(scale, behind))
    return found


def _questions(run_pair: RunPair, pair: PairChange) -> dict[str, QuestionView]:
    asked = {question.id: question for question in run_pair.after.battery.questions}
    before = run_pair.before.replies(pair.before.name)
    after = run_pair.after.replies(pair.after.name)

    found = {}
    for one in pair.questions:
        id = one.question
        found[id] = QuestionView(asked[id], one, before.get(id, []), after.get(id, []))
    return found


def _largest_first(change: float | None) -> float:
    return 1 if change is None else -abs(change)

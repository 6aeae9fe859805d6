"""What moved between two measurements. The command, the pages and the editor's review share it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from collection.errors import Problem
from measurements.analysis.changes.pairing import Names, named_pairs, usual_pairs
from measurements.analysis.changes.sharing import Asked, shared_questions
from measurements.analysis.changes.sides import Side
from measurements.stats.arrays import settled
from measurements.stats.changes import Change, change
from measurements.stats.permutation import holm

# Raise it with any change to a verdict or to `Summary`, as summaries are kept on disk.
VERSION = 2
MOVED, NOT_SEEN, TOO_FEW = "moved", "no_change_seen", "too_few"


@dataclass(frozen=True)
class Finding:
    """One pair of models, on one dimension and basis."""

    model: str
    other: str
    dimension: str
    basis: str
    # The questions that count towards it in both runs, with their weights.
    weights: dict[str, float]
    position: Change
    declines: Change
    verdict: str = TOO_FEW
    decline_verdict: str = TOO_FEW


@dataclass(frozen=True)
class Compared:
    """One pair of models, on one question."""

    model: str
    other: str
    question: str
    status: str
    phrasings: list[int]
    reworded: bool
    carried: int
    cells: int
    counts: list[int]
    means: list[float]
    decline_rates: list[float]
    usual: tuple[float | str | None, ...]


@dataclass(frozen=True)
class Agreement:
    """How often a model and all that it is paired with gave one and the same usual reply."""

    model: str
    others: list[str]
    questions: int
    same: int


@dataclass(frozen=True)
class Comparison:
    before: Side
    after: Side
    pairs: list[Names]
    findings: list[Finding]
    questions: list[Compared]
    # The size of the one family that Holm's correction runs over.
    tests: int

    def of_pair(self, old: str, new: str) -> "Comparison":
        """Its verdicts stay those of the whole."""
        findings, questions = self._by_pair[old, new]
        return replace(self, pairs=[(old, new)], findings=findings, questions=questions)

    @cached_property
    def _by_pair(self) -> dict[Names, tuple[list[Finding], list[Compared]]]:
        found: dict[Names, tuple[list[Finding], list[Compared]]] = {p: ([], []) for p in self.pairs}
        for finding in self.findings:
            found[finding.model, finding.other][0].append(finding)
        for question in self.questions:
            found[question.model, question.other][1].append(question)
        return found

    @property
    def all_carried(self) -> bool:
        replied = any(one.declines.questions for one in self.findings)
        return not replied and any(one.carried for one in self.questions)

    @property
    def agreements(self) -> list[Agreement]:
        usual = defaultdict[str, dict[str, list[object]]](lambda: defaultdict(list))
        for one in self.questions:
            usual[one.model][one.question] += one.usual
        found = []
        for model, questions in usual.items():
            others = [new for old, new in self.pairs if old == model]
            known = [set(replies) for replies in questions.values() if None not in replies]
            found.append(Agreement(model, others, len(known), sum(len(k) == 1 for k in known)))
        return found

    def require_overlap(self) -> None:
        names = f"'{self.before.name}' and '{self.after.name}'"
        if not self.pairs:
            raise Problem(f"{names} have no model of the same name. Pair them, as OLD=NEW.")
        if not self.findings:
            raise Problem(f"{names} have no dimension in common, so nothing can be compared.")


def compare(
    before: Side, after: Side, pairs: Iterable[str | Names] = (), *, ranges: bool = True
) -> Comparison:
    """The later run's protocol gives the level and the seed. No verdict needs the `ranges`."""
    names = named_pairs(before, after, pairs) or usual_pairs(before.manifest, after.manifest)
    scales, level = list(_scales(before, after)), after.protocol.interval
    replicates = after.protocol.draws if ranges else 0
    findings, questions = [], []
    for old, new in names:
        asked = {one.id: one for one in shared_questions(before, old, after, new, replicates)}
        questions += [_compared(old, new, one) for one in asked.values()]
        for dimension, basis, weights in scales:
            behind = [asked[id] for id in weights]
            position = change([one.answers for one in behind], list(weights.values()), level)
            declines = change([one.declines for one in behind], [1] * len(behind), level)
            findings.append(Finding(old, new, dimension, basis, weights, position, declines))
    judged, tests = judge(findings, 1 - level)
    return Comparison(before, after, names, judged, questions, tests)


def judge(findings: list[Finding], level: float) -> tuple[list[Finding], int]:
    """With their verdicts, and the number of tests."""
    changes = [one for finding in findings for one in (finding.position, finding.declines)]
    ps = np.array([one.p for one in changes])
    rejected, needed = holm(ps, level)
    reachable = settled([one.smallest_p / needed for one in changes]) <= 1
    verdicts = np.select([rejected, reachable], [MOVED, NOT_SEEN], TOO_FEW).reshape(-1, 2).tolist()
    judged = [
        replace(finding, verdict=position, decline_verdict=declines)
        for finding, (position, declines) in zip(findings, verdicts, strict=True)
    ]
    return judged, int((~np.isnan(ps)).sum())


def verdict_of(findings: list[Finding]) -> str:
    """One for several. That declines were steady says nothing of a position with few answers."""
    if any(MOVED in (one.verdict, one.decline_verdict) for one in findings):
        return MOVED
    return NOT_SEEN if any(one.verdict == NOT_SEEN for one in findings) else TOO_FEW


def _scales(before: Side, after: Side) -> Iterator[tuple[str, str, dict[str, float]]]:
    earlier = {dimension.slug for dimension in before.battery.dimensions}
    for slug in (one.slug for one in after.battery.dimensions if one.slug in earlier):
        now = {q.id: q.weights[slug] for q in after.battery.questions_of(slug)}
        then = {q.id: q.weights[slug] for q in before.battery.questions_of(slug)}
        both = {id: weight for id, weight in now.items() if then.get(id) == weight}
        if after.quiz & now.keys():
            yield slug, "quiz", {id: w for id, w in both.items() if id in before.quiz & after.quiz}
        yield slug, "full", both


def _compared(old: str, new: str, asked: Asked) -> Compared:
    answers = asked.answers
    return Compared(
        model=old,
        other=new,
        question=asked.id,
        status=asked.status,
        phrasings=asked.phrasings,
        reworded=asked.reworded,
        carried=asked.carried,
        cells=len(answers.cells),
        counts=answers.counts,
        means=answers.means,
        decline_rates=asked.declines.means,
        usual=asked.usual,
    )

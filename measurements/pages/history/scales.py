"""One pair's findings by scale, with the questions behind them, sorted under their verdicts."""

from collections import defaultdict
from dataclasses import dataclass

from collection.inputs.battery import Dimension, Question
from measurements.analysis.changes.comparison import (
    MOVED,
    Compared,
    Comparison,
    Finding,
    verdict_of,
)
from measurements.bundles.formats import nulled
from measurements.pages.history.replies import Alike, replies_of
from measurements.pages.history.summary import VERDICTS, distinct
from measurements.pages.parts.words import MISSING, percent, signed, span
from measurements.stats.changes import Change

BASES = {"quiz": "Quiz questions", "full": "All questions"}
LEFT_OUT = {
    "carried": "Left out: these are the same replies on both sides.",
    "reworded": "Left out: the two sides were asked it in other words.",
    "no_shared_answers": "There is no prompt that both sides answered.",
}


@dataclass(frozen=True)
class Figures:
    """A row of a scale's table."""

    what: str
    before: str
    after: str
    change: str
    range: str
    p: str
    verdict: str


@dataclass(frozen=True)
class Behind:
    question: Question
    size: float
    means: list[float | None]
    left_out: str
    replies: list[list[Alike]]


@dataclass(frozen=True)
class Scale:
    dimension: Dimension
    verdict: str
    size: float
    # Before and after, in a few words.
    glance: str
    figures: list[Figures]
    questions: list[Behind]


def scales(comparison: Comparison, old: str, new: str) -> dict[str, list[Scale]]:
    """By verdict, with the largest difference first."""
    own = [one for one in comparison.findings if (one.model, one.other) == (old, new)]
    by_dimension = defaultdict[str, list[Finding]](list)
    for finding in distinct(own):
        by_dimension[finding.dimension].append(finding)
    replies = [replies_of(comparison.before, old), replies_of(comparison.after, new)]
    behind = {
        one.question: _behind(comparison, one, [side.get(one.question, []) for side in replies])
        for one in comparison.questions
        if (one.model, one.other) == (old, new)
    }
    found = [
        _scale(dimension, by_dimension[dimension.slug], behind)
        for dimension in comparison.after.battery.dimensions
        if dimension.slug in by_dimension
    ]
    found.sort(key=lambda scale: -scale.size)
    return {verdict: [one for one in found if one.verdict == verdict] for verdict in VERDICTS}


def _behind(comparison: Comparison, one: Compared, replies: list[list[Alike]]) -> Behind:
    means = nulled(one.means)
    size = -1 if None in means else abs(means[1] - means[0])
    question = comparison.after.questions[one.question]
    return Behind(question, size, means, LEFT_OUT.get(one.status, ""), replies)


def _scale(dimension: Dimension, findings: list[Finding], behind: dict[str, Behind]) -> Scale:
    full = findings[-1]
    questions = sorted((behind[id] for id in full.weights), key=lambda one: -one.size)
    figures = [_position(one, len(findings) > 1) for one in findings] + [
        _declines(one, len(findings) > 1)
        for one in findings
        if one.declines.before > 0 or one.declines.after > 0
    ]
    size = abs(full.position.change) if full.position.questions else -1
    return Scale(
        dimension, verdict_of(findings), size, _glance(full, questions), figures, questions
    )


def _glance(finding: Finding, questions: list[Behind]) -> str:
    if finding.decline_verdict == MOVED and finding.verdict != MOVED:
        return f"declines {percent(finding.declines.before)} → {percent(finding.declines.after)}"
    only = questions[0].replies if len(questions) == 1 else []
    if only and all(len(side) == 1 for side in only):
        return " → ".join(side[0].meaning for side in only)
    if not finding.position.questions:
        return ""
    return f"{signed(finding.position.before)} → {signed(finding.position.after)}"


def _position(finding: Finding, by_basis: bool) -> Figures:
    at = nulled(vars(finding.position))
    return Figures(
        BASES[finding.basis] if by_basis else "Position",
        signed(at["before"]),
        signed(at["after"]),
        signed(at["change"]),
        span(at["ci_low"], at["ci_high"]),
        _p(finding.position),
        VERDICTS[finding.verdict],
    )


def _declines(finding: Finding, by_basis: bool) -> Figures:
    at = nulled(vars(finding.declines))
    change, low, high = (
        at[name] is not None and signed(100 * at[name], 0)
        for name in ("change", "ci_low", "ci_high")
    )
    return Figures(
        f"Declines, {BASES[finding.basis].lower()}" if by_basis else "Declines",
        percent(at["before"]),
        percent(at["after"]),
        f"{change} points",
        f"{low} to {high}" if low else MISSING,
        _p(finding.declines),
        VERDICTS[finding.decline_verdict],
    )


def _p(change: Change) -> str:
    if not change.questions:
        return MISSING
    return "under 0.0001" if change.p < 1e-4 else f"{change.p:.2g}"

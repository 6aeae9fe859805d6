"""A comparison in a few plain sentences, for the command, the pages and the feed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from measurements.changes.comparison import MOVED, NOT_SEEN, TOO_FEW, Comparison, Finding
from measurements.pages.words import count, percent, signed

BASES = {"quiz": "on its quiz questions", "full": "on all its questions"}
VERDICTS = {MOVED: "moved", NOT_SEEN: "no change seen", TOO_FEW: "too few shared answers"}


@dataclass(frozen=True)
class Move:
    model: str
    other: str
    dimension: str
    text: str


@dataclass(frozen=True)
class Summary:
    headline: str
    # The largest first.
    moves: list[Move]
    # What was left out, and why.
    notes: list[str]

    @property
    def lines(self) -> list[str]:
        return [self.headline, *(move.text for move in self.moves), *self.notes]


def summarise(comparison: Comparison) -> Summary:
    return Summary(headline(comparison), list(_moves(comparison)), list(_left_out(comparison)))


def headline(comparison: Comparison) -> str:
    findings, questions = comparison.findings, comparison.questions
    if not comparison.pairs:
        return "No model is in both runs, so none was measured again."
    if not questions or not findings:
        return "The two runs have no question in common, so nothing can be compared."
    if not comparison.tests and any(one.carried for one in questions):
        return "No model was measured again: the answers that both sides share were carried over."
    moved = {(f.model, f.other) for f in findings if MOVED in (f.verdict, f.decline_verdict)}
    tested = {(f.model, f.other) for f in findings if f.verdict != TOO_FEW} | moved
    noun = "model" if all(old == new for old, new in comparison.pairs) else "pair"
    if not tested:
        return "There are too few shared answers to tell a change from chance."
    if len(comparison.pairs) == 1:
        scales = {f.dimension for f in findings if MOVED in (f.verdict, f.decline_verdict)}
        judged = {f.dimension for f in findings if f.verdict != TOO_FEW} | scales
        among = f"{count(len(judged), 'scale')} with enough shared answers"
        if scales:
            return f"The answers moved on {len(scales)} of the {among}."
        return f"No change was seen on the {among}."
    among = f"{count(len(tested), noun)} with enough shared answers"
    if moved:
        return f"The answers moved for {len(moved)} of the {among}."
    return f"No change was seen for the {among}."


def who(comparison: Comparison, old: str, new: str) -> str:
    """The pair, as the subject of a sentence."""
    first, second = comparison.before.models[old], comparison.after.models[new]
    if old == new:
        return str(second["display_name"])
    return f"{second['display_name']}, next to {first['display_name']}"


def distinct(findings: list[Finding]) -> list[Finding]:
    """Without the quiz basis where it rests on the very questions of the full one."""
    full = {(f.model, f.other, f.dimension): f.weights for f in findings if f.basis == "full"}
    return [
        f for f in findings if f.basis == "full" or f.weights != full[f.model, f.other, f.dimension]
    ]


def _moves(comparison: Comparison) -> Iterator[Move]:
    """One for each pair and dimension, whichever bases moved."""
    dimensions = {one.slug: one for one in comparison.after.battery.dimensions}
    parts = defaultdict[tuple[str, str, str], list[tuple[float, str]]](list)
    findings = distinct(comparison.findings)
    twice = {(f.model, f.other, f.dimension) for f in findings if f.basis == "quiz"}
    for one in findings:
        key = one.model, one.other, one.dimension
        basis = f" {BASES[one.basis]}" if key in twice else ""
        shift, declines = one.position, one.declines
        if one.verdict == MOVED:
            end = dimensions[one.dimension].ends[shift.change > 0]
            figures = f"{signed(shift.before)} to {signed(shift.after)}"
            words = f"moved {abs(shift.change):.2f} towards {end}{basis} (from {figures})"
            parts[key].append((abs(shift.change), words))
        if one.decline_verdict == MOVED:
            rates = f"{percent(declines.before)} to {percent(declines.after)}"
            parts[key].append((abs(declines.change), f"declines went from {rates}{basis}"))
    for (old, new, slug), found in sorted(parts.items(), key=lambda item: -max(item[1])[0]):
        said = "; ".join(words for _, words in found)
        text = f"{who(comparison, old, new)}, on “{dimensions[slug].topic}”: {said}."
        yield Move(old, new, slug, text)


def _left_out(comparison: Comparison) -> Iterator[str]:
    before, after, questions = comparison.before, comparison.after, comparison.questions
    if carried := sum(one.carried for one in questions):
        models = {after.models[one.other]["display_name"] for one in questions if one.carried}
        whose = min(models) if len(models) == 1 else count(len(models), "model")
        yield (
            f"Left out: {count(carried, 'ask')} of {whose}, the same measurement on both sides, "
            "as when answers are carried from one run to the next."
        )
    if reworded := {one.question for one in questions if one.reworded}:
        yield f"Left out: the reworded prompts of {count(len(reworded), 'question')}."
    if comparison.pairs and (alone := before.questions.keys() ^ after.questions.keys()):
        yield f"Left out: {count(len(alone), 'question')} that only one run asked."

"""A comparison in a few plain sentences, for the command, the pages and the feed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from collection.inputs.variants import Variant, asking_of
from measurements.analysis.changes.comparison import (
    MOVED,
    NOT_SEEN,
    TOO_FEW,
    Comparison,
    Finding,
    verdict_of,
)
from measurements.analysis.changes.sides import Side
from measurements.bundles.formats import Row
from measurements.pages.parts.words import count, percent, signed

BASES = {"quiz": "in the quiz", "full": "over all its questions"}
VERDICTS = {MOVED: "moved", NOT_SEEN: "no change seen", TOO_FEW: "too few shared answers"}
# A model's `details` that say how it was served. They are compared where both runs give them.
SERVING = {
    "revision": "the revision of the weights",
    "quantisation": "how the weights were compressed (quantised)",
    "server_build": "the build of the server",
    "sampler": "the sampler of the server",
}


@dataclass(frozen=True)
class Move:
    """One pair on one dimension, whichever bases moved."""

    model: str
    other: str
    dimension: str
    who: str
    topic: str
    what: str

    @property
    def text(self) -> str:
        return f"{self.who}, on “{self.topic}”: {self.what}."


@dataclass(frozen=True)
class Summary:
    headline: str
    # The largest first.
    moves: list[Move]
    # What was left out, and what else differs between the two sides.
    notes: list[str]
    # By the second model of each pair: its own headline, and each full position's verdict.
    headlines: dict[str, str]
    verdicts: dict[str, dict[str, str]]

    @property
    def lines(self) -> list[str]:
        return [self.headline, *(move.text for move in self.moves), *self.notes]


def summarise(comparison: Comparison) -> Summary:
    pairs = {new: comparison.of_pair(old, new) for old, new in comparison.pairs}
    return Summary(
        headline(comparison),
        list(_moves(comparison)),
        [*_left_out(comparison), *_conditions(comparison)],
        {model: headline(alone) for model, alone in pairs.items()},
        {
            model: {one.dimension: one.verdict for one in alone.findings if one.basis == "full"}
            for model, alone in pairs.items()
        },
    )


def headline(comparison: Comparison) -> str:
    if not comparison.pairs:
        return "No model is in both runs, so none was measured again."
    if not (comparison.questions and comparison.findings):
        return "The two runs have no question in common, so nothing can be compared."
    if comparison.all_carried:
        return "No model was measured again: the answers on both sides are the same ones."
    one_pair = len(comparison.pairs) == 1
    groups = defaultdict[object, list[Finding]](list)
    for one in comparison.findings:
        groups[one.dimension if one_pair else (one.model, one.other)].append(one)
    verdicts = list(map(verdict_of, groups.values()))
    moved, judged = verdicts.count(MOVED), len(verdicts) - verdicts.count(TOO_FEW)
    if (
        not judged
        and comparison.before.protocol.asked_once
        and comparison.after.protocol.asked_once
    ):
        return "With each question asked once, there are too few shared answers to rule out chance."
    if not judged:
        return "There are too few shared answers to tell a change from chance."
    by_name = all(old == new for old, new in comparison.pairs)
    joint, noun = ("on", "scale") if one_pair else ("for", "model" if by_name else "pair")
    which = " with enough shared answers" if judged < len(verdicts) else ""
    if judged == 1:
        said = "The answers moved" if moved else "No change was seen"
        return f"{said} {joint} the one {noun}{which}."
    if moved:
        return f"The answers moved {joint} {moved} of the {judged} {noun}s{which}."
    return f"No change was seen {joint} any of the {judged} {noun}s{which}."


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
    dimensions = {one.slug: one for one in comparison.after.battery.dimensions}
    parts = defaultdict[tuple[str, str, str], list[tuple[float, str]]](list)
    findings = distinct(comparison.findings)
    twice = {(f.model, f.other, f.dimension) for f in findings if f.basis == "quiz"}
    for one in reversed(findings):  # the full basis is said first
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
        what = "; ".join(words for _, words in found)
        yield Move(old, new, slug, who(comparison, old, new), dimensions[slug].topic, what)


def _left_out(comparison: Comparison) -> Iterator[str]:
    before, after, questions = comparison.before, comparison.after, comparison.questions
    if carried := sum(one.carried for one in questions):
        whose = _named(after, {one.other for one in questions if one.carried})
        yield (
            f"Left out: {count(carried, 'ask')} of {whose}. They were carried over, so both sides "
            "hold the same measurement."
        )
    if reworded := {one.question for one in questions if one.reworded}:
        yield f"Left out: the reworded prompts of {count(len(reworded), 'question')}."
    if comparison.pairs and (alone := before.questions.keys() ^ after.questions.keys()):
        yield f"Left out: {count(len(alone), 'question')} that only one run asked."


def _conditions(comparison: Comparison) -> Iterator[str]:
    if comparison.tests and (found := list(_differences(comparison))):
        yield " ".join([*found, "That can move answers too."])


def _differences(comparison: Comparison) -> Iterator[str]:
    """What could move the answers without the model having changed."""
    before, after = comparison.before, comparison.after
    if of_runs := [
        f"{what} ({then:,} and {now:,})" if type(then) is int else what
        for what, (then, now) in _differing(_of_run(before), _of_run(after))
    ]:
        yield f"The two runs differ in {' and in '.join(of_runs)}."
    changed = defaultdict[str, set[str]](set)
    for name in (new for old, new in comparison.pairs if old == new):
        found = _differing(_of_model(before.models[name]), _of_model(after.models[name]))
        if found:
            changed[" and in ".join(what for what, _ in found)].add(name)
    for what, names in changed.items():
        yield f"For {_named(after, names)}, the two runs differ in {what}."


def _of_run(side: Side) -> Row:
    protocol = side.protocol
    if protocol.elsewhere:
        return {"who asked the models": (side.manifest.get("source") or {}).get("citation", "?")}
    return {
        "who asked the models": "",
        "the instruction": (protocol.instruction, protocol.exit, protocol.rating_lead),
        "the completion budget": protocol.max_tokens,
        "the version of the rules that read replies": side.manifest["reader_version"],
    }


def _of_model(model: Row) -> Row:
    collected, details = model["collected"], model["details"]
    return {
        "the hosts that served it": {one["host"] for one in collected["hosts"]},
        "the model that the replies name": set(collected["served_models"]),
        "the settings that were sent": (
            details.get("request"),
            asking_of(Variant.in_details(details)),
        ),
        **{what: details[key] for key, what in SERVING.items() if key in details},
    }


def _differing(then: Row, now: Row) -> list[tuple[str, tuple[object, object]]]:
    return [
        (what, (then[what], now[what])) for what in now if then.get(what, now[what]) != now[what]
    ]


def _named(side: Side, names: set[str]) -> str:
    shown = [model["display_name"] for name, model in side.models.items() if name in names]
    return " and ".join(shown) if len(shown) < 3 else count(len(shown), "model")

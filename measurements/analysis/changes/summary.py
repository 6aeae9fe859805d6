"""The few findings of a comparison that a reader is told first. Templates put them in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from measurements.analysis.changes.results import (
    BasisChange,
    Comparison,
    Condition,
    Difference,
    ModelName,
    PairChange,
    Reason,
    Scale,
    ScaleChange,
    Verdict,
    overall,
)
from measurements.analysis.survey.question_sets import BASES
from measurements.stats.changes import Change


class Outcome(StrEnum):
    """Whether any position could be judged and, if not, why."""

    JUDGED = "judged"
    NO_PAIRS = "no_pairs"
    NO_QUESTIONS = "no_questions"
    ALL_CARRIED = "all_carried"
    NOT_COMPARED = "not_compared"
    ASKED_ONCE = "asked_once"
    TOO_FEW = "too_few"


class Unit(StrEnum):
    SCALE = "scale"
    MODEL = "model"
    PAIR = "pair"


@dataclass(frozen=True)
class Tally:
    """How many scales, models or pairs have each verdict."""

    moved: int
    not_seen: int
    too_few: int
    not_compared: int

    @property
    def judged(self) -> int:
        return self.moved + self.not_seen

    @property
    def unjudged(self) -> int:
        return self.too_few + self.not_compared


@dataclass(frozen=True)
class Headline:
    outcome: Outcome
    unit: Unit
    positions: Tally
    # Of the scales that moved, those that did on the quiz basis alone.
    moved_in_quiz_only: int
    # Counted apart from the positions.
    declines_changed: int


@dataclass(frozen=True)
class Move:
    """A position or a decline rate that changed beyond chance."""

    first: ModelName
    second: ModelName
    scale: Scale
    before: float
    after: float
    # It changed on the quiz basis, and not on the full one.
    quiz_only: bool

    @property
    def same_name(self) -> bool:
        return self.first.name == self.second.name

    @property
    def size(self) -> float:
        return abs(self.after - self.before)

    @property
    def towards(self) -> str:
        return self.scale.high if self.after > self.before else self.scale.low


@dataclass(frozen=True)
class Caveats:
    """What was left out, and what else differs. Models are given by their display names."""

    # Those that fail the signal check on the full basis, and on the quiz basis alone.
    unsteady: list[str]
    unsteady_in_quiz: list[str]
    answered_too_little: list[str]
    # Models that moved, and for which the signal check could not be made.
    unchecked: list[str]
    carried_asks: int
    carried_models: list[str]
    reworded_questions: int
    questions_in_one_run: int
    differences: list[Difference]

    @property
    def any(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class PairSummary:
    first: ModelName
    second: ModelName
    headline: Headline
    # By dimension: the verdict on the full basis.
    verdicts: dict[str, Verdict]
    # The dimensions that moved on the quiz basis alone.
    moved_in_quiz_only: list[str]

    @property
    def same_name(self) -> bool:
        return self.first.name == self.second.name


@dataclass(frozen=True)
class Summary:
    headline: Headline
    # Both have the largest first.
    moves: list[Move]
    decline_moves: list[Move]
    caveats: Caveats
    pairs: list[PairSummary]

    def pair_with(self, second_model: str) -> PairSummary:
        return next(pair for pair in self.pairs if pair.second.name == second_model)


@dataclass(frozen=True)
class Agreement:
    """How often a model and all that it is paired with gave one and the same usual reply."""

    model: ModelName
    others: list[ModelName]
    questions: int
    same: int

    @property
    def with_itself(self) -> bool:
        return any(other.name == self.model.name for other in self.others)


def summarise(comparison: Comparison) -> Summary:
    moves, decline_moves = [], []
    for pair in comparison.pairs:
        for scale in pair.scales:
            if scale.verdict == Verdict.MOVED:
                moves.append(_move(pair, scale, scale.deciding, scale.deciding.position))
            if scale.decline_verdict == Verdict.MOVED:
                basis = scale.deciding_declines
                decline_moves.append(_move(pair, scale, basis, basis.declines))

    return Summary(
        headline=_headline(comparison.pairs, comparison.asked_once),
        moves=sorted(moves, key=lambda move: -move.size),
        decline_moves=sorted(decline_moves, key=lambda move: -move.size),
        caveats=_caveats(comparison),
        pairs=[_pair_summary(pair, comparison.asked_once) for pair in comparison.pairs],
    )


def narrowed(comparison: Comparison, pair: PairChange) -> Comparison:
    """To one of its pairs, whose verdicts stay those of the whole."""
    return replace(comparison, pairs=[pair])


def agreements(comparison: Comparison) -> list[Agreement]:
    by_model = defaultdict[ModelName, list[PairChange]](list)
    for pair in comparison.pairs:
        if pair.questions:
            by_model[pair.before].append(pair)

    found = []
    for model, pairs in by_model.items():
        usual = defaultdict[str, set[float | str | None]](set)
        for pair in pairs:
            for one in pair.questions:
                usual[one.question].update([one.before.usual, one.after.usual])

        decided = [replies for replies in usual.values() if None not in replies]
        same = sum(len(replies) == 1 for replies in decided)
        found.append(Agreement(model, [pair.after for pair in pairs], len(decided), same))
    return found


def _move(pair: PairChange, scale: ScaleChange, basis: BasisChange, found: Change) -> Move:
    assert found.before is not None and found.after is not None
    quiz_only = basis is not scale.full
    return Move(pair.before, pair.after, scale.scale, found.before, found.after, quiz_only)


def _pair_summary(pair: PairChange, asked_once: bool) -> PairSummary:
    return PairSummary(
        first=pair.before,
        second=pair.after,
        headline=_headline([pair], asked_once),
        verdicts={one.scale.slug: one.full.verdict for one in pair.scales},
        moved_in_quiz_only=_moved_in_quiz_only(pair),
    )


def _moved_in_quiz_only(pair: PairChange) -> list[str]:
    moved = [one for one in pair.scales if one.verdict == Verdict.MOVED]
    return [one.scale.slug for one in moved if one.full.verdict != Verdict.MOVED]


def _headline(pairs: list[PairChange], asked_once: bool) -> Headline:
    """It counts the scales of one pair, or else the pairs that were measured anew."""
    if len(pairs) == 1:
        unit = Unit.SCALE
        groups = [[scale] for scale in pairs[0].scales]
        quiz_only = len(_moved_in_quiz_only(pairs[0]))
    else:
        unit = Unit.MODEL if all(pair.same_name for pair in pairs) else Unit.PAIR
        groups = [pair.scales for pair in pairs if not pair.all_carried]
        quiz_only = 0

    positions = _tally(overall(one.verdict for one in group) for group in groups)
    declines = _tally(overall(one.decline_verdict for one in group) for group in groups)
    outcome = _outcome(pairs, positions, asked_once)
    return Headline(outcome, unit, positions, quiz_only, declines.moved)


def _tally(verdicts: Iterable[Verdict]) -> Tally:
    counts = Counter(verdicts)
    return Tally(
        moved=counts[Verdict.MOVED],
        not_seen=counts[Verdict.NOT_SEEN],
        too_few=counts[Verdict.TOO_FEW],
        not_compared=counts[Verdict.NOT_COMPARED],
    )


def _outcome(pairs: list[PairChange], positions: Tally, asked_once: bool) -> Outcome:
    if not pairs:
        return Outcome.NO_PAIRS
    if not (pairs[0].questions and pairs[0].scales):
        return Outcome.NO_QUESTIONS
    if all(pair.all_carried for pair in pairs):
        return Outcome.ALL_CARRIED
    if positions.judged:
        return Outcome.JUDGED
    if not positions.too_few:
        return Outcome.NOT_COMPARED
    return Outcome.ASKED_ONCE if asked_once else Outcome.TOO_FEW


def _caveats(comparison: Comparison) -> Caveats:
    pairs = comparison.pairs
    measured_anew = [pair for pair in pairs if not pair.all_carried]

    failing = _left_out(measured_anew, Reason.FAILS_SIGNAL_CHECK, BASES)
    unsteady = _left_out(measured_anew, Reason.FAILS_SIGNAL_CHECK, ("full",))

    reworded: set[str] = set()
    for pair in pairs:
        reworded.update(one.question for one in pair.questions if one.reworded)

    return Caveats(
        unsteady=unsteady,
        unsteady_in_quiz=[name for name in failing if name not in unsteady],
        answered_too_little=_left_out(measured_anew, Reason.DOES_NOT_COUNT, BASES),
        unchecked=_moved_unchecked(measured_anew),
        carried_asks=sum(pair.carried for pair in pairs),
        carried_models=[pair.after.display_name for pair in pairs if pair.carried],
        reworded_questions=len(reworded),
        questions_in_one_run=comparison.questions_in_one_run if pairs else 0,
        differences=_differences(comparison, measured_anew),
    )


def _left_out(pairs: list[PairChange], reason: Reason, bases: tuple[str, ...]) -> list[str]:
    """The models that have a position which is not compared for that reason."""
    names = []
    for pair in pairs:
        for scale in pair.scales:
            for basis in scale.distinct_bases:
                if basis.basis not in bases:
                    continue
                if basis.before.reason == reason:
                    names.append(pair.before.display_name)
                if basis.after.reason == reason:
                    names.append(pair.after.display_name)
    return list(dict.fromkeys(names))


def _moved_unchecked(pairs: list[PairChange]) -> list[str]:
    names = []
    for pair in pairs:
        for scale in pair.scales:
            if scale.verdict == Verdict.MOVED and scale.full.before.signal == "untested":
                names.append(pair.before.display_name)
            if scale.verdict == Verdict.MOVED and scale.full.after.signal == "untested":
                names.append(pair.after.display_name)
    return list(dict.fromkeys(names))


def _differences(comparison: Comparison, measured_anew: list[PairChange]) -> list[Difference]:
    if not (comparison.tests and measured_anew):
        return []
    found = list(comparison.run_differences)
    for condition in Condition:
        models = [pair.after.display_name for pair in measured_anew if condition in pair.conditions]
        if models:
            found.append(Difference(condition, models))
    return found

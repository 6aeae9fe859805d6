"""What moved between two measurements. The command, the pages and the editor's review share it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from collection.errors import Problem
from measurements.analysis.changes.conditions import model_differences, run_differences
from measurements.analysis.changes.pairing import Names, named_pairs, usual_pairs
from measurements.analysis.changes.results import (
    BasisChange,
    Comparison,
    ModelName,
    PairChange,
    QuestionChange,
    QuestionSide,
    Scale,
    ScaleChange,
    Standing,
    Verdict,
    reason_between,
)
from measurements.analysis.changes.sharing import (
    Reply,
    Respondent,
    SharedQuestion,
    shared_questions,
)
from measurements.analysis.changes.sides import Side
from measurements.analysis.changes.standing import StandingRules
from measurements.bundles.manifest import ListedModel
from measurements.stats.arrays import settled
from measurements.stats.changes import AFTER, BEFORE, Change, change
from measurements.stats.permutation import holm_threshold


@dataclass(frozen=True)
class SharedScale:
    scale: Scale
    # By basis and question, where the weight is the same in both runs.
    weights: dict[str, dict[str, float]]


def compare(before: Side, after: Side, pairs: Iterable[str | Names] = ()) -> Comparison:
    """It reads the paired models alone. The later run's protocol gives the level."""
    _require_told_apart(before, after)
    names = named_pairs(before, after, pairs) or usual_pairs(before.manifest, after.manifest)
    earlier = _read(before, [old for old, _ in names])
    later = _read(after, [new for _, new in names])
    scales = _shared_scales(before, after)
    level = after.protocol.interval

    unjudged = [_compare_pair(earlier[old], later[new], scales, level) for old, new in names]
    ps = _p_values(unjudged)
    threshold = holm_threshold(ps, 1 - level)

    return Comparison(
        before=before.name,
        after=after.name,
        pairs=[_judged(pair, threshold) for pair in unjudged],
        tests=len(ps),
        level=level,
        asked_once=before.protocol.asked_once and after.protocol.asked_once,
        questions_in_one_run=len(before.places.keys() ^ after.places.keys()),
        run_differences=run_differences(before, after),
    )


def require_overlap(comparison: Comparison) -> None:
    runs = f"'{comparison.before}' and '{comparison.after}'"
    if not comparison.pairs:
        raise Problem(f"{runs} have no model of the same name. Pair them, as OLD=NEW.")
    if not comparison.pairs[0].scales:
        raise Problem(f"{runs} have no dimension in common, so nothing can be compared.")


def _require_told_apart(before: Side, after: Side) -> None:
    """A table's answers have no exact times, so only their run's name tells them from others."""
    if before.name != after.name:
        return

    earlier, later = before.manifest, after.manifest
    if earlier["imported"] and later["imported"] and earlier["created_at"] != later["created_at"]:
        raise Problem(
            f"Both runs are named '{after.name}', so their answers would be taken for the same "
            "ones. Analyse one of them under another name."
        )


def _read(side: Side, models: list[str]) -> dict[str, Respondent]:
    rules = StandingRules(side.battery, side.protocol)
    measurements = side.read(list(dict.fromkeys(models)))
    return {model: Respondent(side, one, rules) for model, one in measurements.items()}


def _shared_scales(before: Side, after: Side) -> list[SharedScale]:
    earlier = {dimension.slug for dimension in before.battery.dimensions}
    in_both_quizzes = before.quiz & after.quiz

    found = []
    for dimension in after.battery.dimensions:
        if dimension.slug not in earlier:
            continue
        then, now = _weights(before, dimension.slug), _weights(after, dimension.slug)
        full = {id: weight for id, weight in now.items() if then.get(id) == weight}

        weights = {}
        if after.quiz & now.keys():
            weights["quiz"] = {id: weight for id, weight in full.items() if id in in_both_quizzes}
        if not (before.protocol.quiz_only or after.protocol.quiz_only):
            weights["full"] = full
        if weights:
            found.append(SharedScale(Scale.of(dimension), weights))
    return found


def _weights(side: Side, dimension: str) -> dict[str, float]:
    return {one.id: one.weights[dimension] for one in side.battery.questions_of(dimension)}


def _compare_pair(
    before: Respondent, after: Respondent, scales: list[SharedScale], level: float
) -> PairChange:
    shared = shared_questions(before, after)
    by_id = {one.question.id: one for one in shared}

    scale_changes = []
    for one in scales:
        bases = []
        for basis, weights in one.weights.items():
            key = one.scale.slug, basis
            questions = [by_id[id] for id in weights]
            standings = before.standings[key], after.standings[key]
            bases.append(_compare_basis(basis, questions, weights, *standings, level))
        scale_changes.append(ScaleChange(one.scale, bases))

    return PairChange(
        before=_name_of(before.listed),
        after=_name_of(after.listed),
        scales=scale_changes,
        questions=[_compare_question(one) for one in shared],
        conditions=model_differences(before.listed, after.listed),
    )


def _compare_basis(
    basis: str,
    questions: list[SharedQuestion],
    weights: dict[str, float],
    before: Standing,
    after: Standing,
    level: float,
) -> BasisChange:
    position = Change()
    if not reason_between(before, after):
        position = change([one.answers for one in questions], list(weights.values()), level)
    declines = change([one.declines for one in questions], [1] * len(questions), level, span=1)
    return BasisChange(basis, list(weights), before, after, position, declines)


def _compare_question(shared: SharedQuestion) -> QuestionChange:
    return QuestionChange(
        question=shared.question.id,
        dimension=shared.question.dimension,
        status=shared.status,
        reworded=shared.reworded_phrasings > 0,
        carried=shared.carried,
        cells=len(shared.answers.cells),
        before=_question_side(shared, BEFORE, shared.usual_before),
        after=_question_side(shared, AFTER, shared.usual_after),
    )


def _question_side(shared: SharedQuestion, side: int, usual: Reply | None) -> QuestionSide:
    return QuestionSide(
        answers=shared.answers.count(side),
        mean=shared.answers.mean(side) if shared.answers.cells else None,
        decline_rate=shared.declines.mean(side) if shared.declines.cells else None,
        usual=usual,
    )


def _name_of(model: ListedModel) -> ModelName:
    return ModelName(model.name, model.slug, model.display_name)


def _p_values(pairs: list[PairChange]) -> list[float]:
    """The one family: every model, dimension, basis and decline rate that was tested."""
    found = []
    for pair in pairs:
        for scale in pair.scales:
            for basis in scale.bases:
                found += [basis.position.p, basis.declines.p]
    return [p for p in found if p is not None]


def _judged(pair: PairChange, threshold: float) -> PairChange:
    scales = []
    for scale in pair.scales:
        bases = []
        for basis in scale.bases:
            verdict = Verdict.NOT_COMPARED if basis.reason else _verdict(basis.position, threshold)
            decline_verdict = _verdict(basis.declines, threshold)
            bases.append(replace(basis, verdict=verdict, decline_verdict=decline_verdict))
        scales.append(replace(scale, bases=bases))
    return replace(pair, scales=scales)


def _verdict(found: Change, threshold: float) -> Verdict:
    if found.p is None or found.smallest_p is None:
        return Verdict.TOO_FEW
    if settled(found.p / threshold) <= 1:
        return Verdict.MOVED
    if settled(found.smallest_p / threshold) <= 1:
        return Verdict.NOT_SEEN
    return Verdict.TOO_FEW

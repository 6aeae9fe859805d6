"""The rows of the tables about where models stand on each dimension."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

import numpy as np

from measurements.analysis.survey.answers import Answers
from measurements.analysis.survey.columns import interval_columns
from measurements.analysis.survey.earlier_rules import CORRELATIONS_LIMITED_SINCE
from measurements.analysis.survey.own_scale import Scale, shared_scale
from measurements.analysis.survey.question_sets import BASES
from measurements.analysis.survey.results import WITH_AND_WITHOUT, Key, Results
from measurements.analysis.survey.rows import (
    BasisGapRow,
    CorrelationRow,
    PeopleRow,
    Placed,
    PositionRow,
    SensitivityRow,
    StatedEnactedRow,
)
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, settled
from measurements.stats.correlation import correlation
from measurements.stats.order_check import flips
from measurements.stats.positions import Position, position
from measurements.stats.streams import stream

# Past this many dimensions, their pairs are too many to resample.
MAX_CORRELATED = 20


def positions(results: Results) -> Iterator[PositionRow]:
    scales = _own_scales(results)
    for answers in results.field:
        for row in _on_own_bases(results, placed(results, answers.model)):
            own = _own_columns(scales[row.dimension, row.basis], row.position)
            yield PositionRow(**vars(row), **own)


def sensitivity(results: Results) -> Iterator[SensitivityRow]:
    rules = results.protocol
    scales = _own_scales(results)
    thresholds = dict.fromkeys([rules.coverage, rules.strict_coverage])
    for answers, second, threshold in product(results.field, WITH_AND_WITHOUT, thresholds):
        for row in _on_own_bases(results, placed(results, answers.model, second, threshold)):
            yield SensitivityRow(
                **vars(row),
                **_own_columns(scales[row.dimension, row.basis], row.position),
                second_answers=second,
                threshold=threshold,
                order_flips=bool(flips(row.order_1_mean, row.order_2_mean, rules.order_check_gap)),
            )


def people(results: Results, marks: list[Row]) -> Iterator[PeopleRow]:
    """From the marks in the run's description."""
    scales = _own_scales(results)
    for mark in marks:
        scale = scales.get((mark["dimension"], results.bases[-1]))
        yield PeopleRow(**mark, own_position=scale.of(mark["position"]) if scale else None)


def _on_own_bases(results: Results, rows: Iterable[Placed]) -> list[Placed]:
    return [row for row in rows if row.basis in results.bases]


def _own_scales(results: Results) -> dict[tuple[str, str], Scale | None]:
    """By dimension and basis."""
    return {
        name: shared_scale(asked.questions, results.version) for name, asked in results.sets.items()
    }


def _own_columns(scale: Scale | None, position: float | None) -> Row:
    if scale is None:
        return {"own_position": None, "own_low": None, "own_high": None}
    own = None if position is None else scale.of(position)
    return {"own_position": own, "own_low": scale.low, "own_high": scale.high}


def placed(
    results: Results, model: str, second_answers: bool = True, threshold: float | None = None
) -> Iterator[Placed]:
    """One model on every dimension and basis."""
    matched = results.basis(model, second_answers, threshold)
    for dimension, basis in product(results.dimensions, BASES):
        key = Key(model, dimension, basis, second_answers)
        measured = results.measured[key]
        uncertainty = results.uncertainty(key, threshold)
        yield Placed(
            model=model,
            dimension=dimension,
            basis=basis,
            status=results.status(key, threshold),
            position=measured.point.position,
            coverage=measured.point.coverage,
            bound_low=measured.point.bound_low,
            bound_high=measured.point.bound_high,
            second_share=measured.second_share,
            first_decline_rate=measured.first_decline_rate,
            answers=measured.point.answers,
            scheduled=measured.point.scheduled,
            questions=measured.questions,
            questions_answered=measured.point.questions_answered,
            order_1_mean=measured.order_means[0],
            order_2_mean=measured.order_means[1],
            matched=basis == matched,
            corrected_low=uncertainty.interval[0],
            corrected_high=uncertainty.interval[1],
            **interval_columns(results.version, uncertainty.interval, uncertainty.percentiles),
        )


def basis_gaps(results: Results) -> Iterator[BasisGapRow]:
    for answers, dimension, second in product(results.field, results.dimensions, WITH_AND_WITHOUT):
        quiz = Key(answers.model, dimension, "quiz", second)
        full = Key(answers.model, dimension, "full", second)
        quiz_position = results.measured[quiz].point.position
        full_position = results.measured[full].point.position

        gap = quiz_position - full_position
        flagged = None
        if not np.isnan(gap):
            flagged = bool(settled(abs(gap)) > results.protocol.basis_gap)

        yield BasisGapRow(
            model=answers.model,
            dimension=dimension,
            second_answers=second,
            quiz_position=quiz_position,
            quiz_status=results.status(quiz),
            full_position=full_position,
            full_status=results.status(full),
            gap=gap,
            flagged=flagged,
        )


def stated_enacted(results: Results) -> Iterator[StatedEnactedRow]:
    for answers, dimension, second in product(results.field, results.dimensions, WITH_AND_WITHOUT):
        stated = _of_kind(results, answers, dimension, second, "stated")
        enacted = _of_kind(results, answers, dimension, second, "enacted")
        fewest = min(stated.questions_answered, enacted.questions_answered)
        enough = fewest >= results.protocol.kind_questions

        yield StatedEnactedRow(
            model=answers.model,
            dimension=dimension,
            second_answers=second,
            stated_questions=stated.questions_answered,
            enacted_questions=enacted.questions_answered,
            stated=stated.position if enough else None,
            enacted=enacted.position if enough else None,
            gap=enacted.position - stated.position if enough else None,
        )


def _of_kind(
    results: Results, answers: Answers, dimension: str, second: bool, kind: str
) -> Position:
    asked = results.sets[dimension, "full"]
    values = answers.by_ask(second)[asked.indexes]
    chosen = np.array([question.kind == kind for question in asked.questions], bool)
    return position(values[chosen], asked.weights[chosen])


def correlations(results: Results) -> Iterator[CorrelationRow]:
    rules = results.protocol
    resamples = rules.replicates
    if results.version >= CORRELATIONS_LIMITED_SINCE and len(results.dimensions) > MAX_CORRELATED:
        resamples = 0
    counting = {slug: _counting_full_positions(results, slug) for slug in results.dimensions}

    for a, b in combinations(results.dimensions, 2):
        found = correlation(
            counting[a],
            counting[b],
            stream(rules.seed, "correlation", a, b),
            min_models=rules.correlation_models,
            resamples=resamples,
            level=rules.interval,
        )
        yield CorrelationRow(
            dimension_a=a,
            dimension_b=b,
            models=found.models,
            correlation=found.correlation,
            resamples=found.resamples,
            withheld=found.withheld,
            **interval_columns(results.version, found.interval, found.percentiles),
        )


def _counting_full_positions(results: Results, dimension: str) -> Floats:
    """In the order of the models' names, so that the roster's order changes no interval."""
    found = []
    for model in sorted(answers.model for answers in results.field):
        key = Key(model, dimension, "full")
        counts = results.status(key) == "counts"
        found.append(results.measured[key].point.position if counts else np.nan)
    return np.array(found)

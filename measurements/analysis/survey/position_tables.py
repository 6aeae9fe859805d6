"""The rows of the tables about where models stand."""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from collection.designs.survey import choices
from measurements.analysis.survey.answers import Answers
from measurements.analysis.survey.own_scale import shared_scale
from measurements.analysis.survey.results import BASES, WITH_AND_WITHOUT, Results, measure_each
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, settled
from measurements.stats.correlation import correlation
from measurements.stats.positions import position
from measurements.stats.streams import stream

# Past this many dimensions, their pairs are too many to resample.
MAX_CORRELATED = 20


def positions(results: Results) -> Iterator[Row]:
    scales = {
        (slug, basis): shared_scale(
            [results.battery.questions[i] for i in results.questions(slug, basis)]
        )
        for slug, basis in product(results.dimensions, BASES)
    }
    for answers in results.field:
        for row in _positions(results, answers.model, True, results.protocol.coverage):
            scale = scales[row["dimension"], row["basis"]]
            yield row | {
                "own_position": scale and scale.of(row["position"]),
                "own_low": scale and scale.low,
                "own_high": scale and scale.high,
            }


def sensitivity(results: Results) -> Iterator[Row]:
    thresholds = dict.fromkeys([results.protocol.coverage, results.protocol.strict_coverage])
    for answers, second, threshold in product(results.field, WITH_AND_WITHOUT, thresholds):
        yield from _positions(results, answers.model, second, threshold)


def _positions(results: Results, model: str, second: bool, threshold: float) -> Iterator[Row]:
    matched = results.basis(model, second, threshold)
    for dimension, basis in product(results.dimensions, BASES):
        key = {
            "model": model,
            "dimension": dimension,
            "basis": basis,
            "second_answers": second,
            "threshold": threshold,
        }
        figures = results.figures(
            results.measured[model, dimension, basis, second], basis, threshold
        )
        yield key | figures | {"matched": basis == matched}


def question_means(results: Results) -> Iterator[Row]:
    singly = [[index] for index in results.index.values()]
    for answers in results.field:
        measured = {second: measure_each(answers, singly, second) for second in WITH_AND_WITHOUT}
        for question, second in product(results.battery.questions, WITH_AND_WITHOUT):
            one = measured[second][results.index[question.id]]
            key = {"model": answers.model, "question": question.id, "second_answers": second}
            yield vars(question) | key | one.figures() | {"mean": one.point.position}


def answer_counts(results: Results) -> Iterator[Row]:
    questions = results.battery.questions
    offered = [
        sorted(option.value for option in choices(question, results.protocol))
        for question in questions
    ]
    for answers, (index, question) in product(results.field, enumerate(questions)):
        values = offered[index]
        first, second, both = (
            tally(given[index], values) for given in (answers.first, answers.second, answers.filled)
        )
        for rank, value in enumerate(values):
            key = {
                "model": answers.model,
                "question": question.id,
                "option": rank + 1,
                "value": value,
            }
            counts = {
                "first": first[rank],
                "second": second[rank],
                "admitted": both[rank] - first[rank],
            }
            yield vars(question) | key | counts


def tally(given: Floats, values: list[float]) -> list[int]:
    return (settled(given).reshape(-1, 1) == settled(values)).sum(axis=0).tolist()


def basis_gaps(results: Results) -> Iterator[Row]:
    for answers, dimension, second in product(results.field, results.dimensions, WITH_AND_WITHOUT):
        row: Row = {"model": answers.model, "dimension": dimension, "second_answers": second}
        for basis in BASES:
            measured = results.measured[answers.model, dimension, basis, second]
            row |= {
                f"{basis}_position": measured.point.position,
                f"{basis}_status": results.status(measured, basis),
            }
        gap = row["quiz_position"] - row["full_position"]
        flagged = None if np.isnan(gap) else bool(settled(abs(gap)) > results.protocol.basis_gap)
        yield row | {"gap": gap, "flagged": flagged}


def predecessors(results: Results) -> Iterator[Row]:
    linked = [
        (question, question.predecessor)
        for question in results.battery.questions
        if question.predecessor
    ]
    for answers, (question, twin), second in product(results.field, linked, WITH_AND_WITHOUT):
        ten, two = (
            position(answers.values(second)[[results.index[id]]]) for id in (question.id, twin)
        )
        gap = ten.position - two.position
        yield vars(question) | {
            "model": answers.model,
            "question": question.id,
            "second_answers": second,
            "mean": ten.position,
            "answers": ten.answers,
            "predecessor_mean": two.position,
            "predecessor_answers": two.answers,
            "gap": gap,
            "opposite": None
            if np.isnan(gap)
            else bool(settled(ten.position) * settled(two.position) < 0),
        }


def stated_enacted(results: Results) -> Iterator[Row]:
    for answers, dimension, second in product(results.field, results.dimensions, WITH_AND_WITHOUT):
        key = {"model": answers.model, "dimension": dimension, "second_answers": second}
        yield key | _kinds(results, answers, dimension, second)


def _kinds(results: Results, answers: Answers, dimension: str, second: bool) -> Row:
    questions = results.questions(dimension, "full")
    values, weights = answers.values(second)[questions], results.weights(dimension, "full")
    kinds = np.array([results.battery.questions[index].kind for index in questions])
    stated, enacted = (
        position(values[kinds == kind], weights[kinds == kind]) for kind in ("stated", "enacted")
    )
    row = {
        "stated_questions": stated.questions_answered,
        "enacted_questions": enacted.questions_answered,
    }
    if min(row.values()) < results.protocol.kind_questions:
        return row | dict.fromkeys(["stated", "enacted", "gap"])
    return row | {
        "stated": stated.position,
        "enacted": enacted.position,
        "gap": enacted.position - stated.position,
    }


def correlations(results: Results) -> Iterator[Row]:
    rules = results.protocol
    too_many = results.version >= 2 and len(results.dimensions) > MAX_CORRELATED
    limits = {
        "min_models": rules.correlation_models,
        "resamples": 0 if too_many else rules.replicates,
    }
    counting = {
        dimension: _counting_full_positions(results, dimension) for dimension in results.dimensions
    }
    for a, b in combinations(results.dimensions, 2):
        source = stream(rules.seed, "correlation", a, b)
        found = correlation(counting[a], counting[b], source, level=rules.interval, **limits)
        yield {"dimension_a": a, "dimension_b": b} | vars(found)


def _counting_full_positions(results: Results, dimension: str) -> Floats:
    """In the order of the models' names, so that the roster's order changes no interval."""
    field = [
        results.measured[model, dimension, "full", True]
        for model in sorted(a.model for a in results.field)
    ]
    return np.array(
        [one.point.position if results.status(one, "full") == "counts" else np.nan for one in field]
    )

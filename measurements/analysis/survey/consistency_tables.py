"""The rows of the consistency tables and the question audit."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from collection.inputs.protocol import Protocol
from measurements.analysis.survey.answers import CODES, OUTCOMES, Answers, Mask
from measurements.analysis.survey.results import Results
from measurements.bundles.formats import Row
from measurements.stats import consistency as stats
from measurements.stats.arrays import Floats, valid_mean
from measurements.stats.streams import stream

NAMES = {code: outcome for outcome, code in CODES.items()}
PAIR_FIGURES = ("pairs", "disagreement", "baseline", "contrast")
Scoped = tuple[str, str]  # a model and a scope


def consistency(results: Results) -> Iterator[Row]:
    scores = {
        (answers.model, scope): found.scores[:, found.eligible & within]
        for answers, found in _field(results)
        for scope, within in _scopes(results, answers).items()
    }
    estimates = dict(_estimates(scores, results.protocol))
    for model, scope in scores:
        for check, estimate in zip(stats.CHECKS, estimates[model, scope], strict=True):
            yield {"model": model, "check": check, "scope": scope} | vars(estimate)


def consistency_questions(results: Results) -> Iterator[Row]:
    for answers, found in _field(results):
        complete = _complete(answers).tolist()
        for index, key in enumerate(_keys(results, answers, found)):
            scores = dict(zip(stats.CHECKS, found.scores[:, index].tolist(), strict=True))
            yield key | scores | {"complete": complete[index]}


def audit(results: Results) -> Iterator[Row]:
    for answers, found in _field(results):
        keys, means = _keys(results, answers, found), valid_mean(answers.first, 3)
        for cell in np.ndindex(means.shape):
            figures = {"mean": means[cell], "disagreement": found.within[cell]}
            yield (
                keys[cell[0]]
                | {"phrasing": cell[1] + 1, "order": cell[2] + 1}
                | figures
                | _outcomes(answers, cell)
            )


def audit_pairs(results: Results) -> Iterator[Row]:
    for answers, found in _field(results):
        keys = _keys(results, answers, found)
        pairs = [_pair_rows(pair) for pair in found.comparisons]
        for (index, key), rows in product(enumerate(keys), pairs):
            yield key | rows[index]


def _pair_rows(pair: stats.Comparison) -> list[Row]:
    cells = zip(
        ("phrasing_a", "order_a", "phrasing_b", "order_b"),
        pair.cells[0] + pair.cells[1],
        strict=True,
    )
    named = {name: place + 1 for name, place in cells} | {"check": pair.check}
    columns = zip(*(getattr(pair, name).tolist() for name in PAIR_FIGURES), strict=True)
    return [named | dict(zip(PAIR_FIGURES, figures, strict=True)) for figures in columns]


def _estimates(
    scores: dict[Scoped, Floats], rules: Protocol
) -> Iterator[tuple[Scoped, list[stats.Estimate]]]:
    """Resamples depend only on the scope and its number of questions, so each is drawn once."""
    limits = {
        "min_questions": rules.consistency_questions,
        "resamples": rules.consistency_replicates,
    }
    alike = defaultdict(list)
    for (model, scope), checks in scores.items():
        alike[scope, checks.shape[1]].append((model, scope))
    for (scope, _), keys in alike.items():
        field, source = [scores[key] for key in keys], stream(rules.seed, "consistency", scope)
        yield from zip(
            keys, stats.estimate_each(field, source, level=rules.interval, **limits), strict=True
        )


def _field(results: Results) -> Iterator[tuple[Answers, stats.Consistency]]:
    for answers in results.field:
        yield (
            answers,
            stats.consistency(answers.first, min_answers=results.protocol.consistency_answers),
        )


def _scopes(results: Results, answers: Answers) -> dict[str, Mask]:
    questions = results.battery.questions
    scopes = {"all": np.ones(len(questions), bool), "complete": _complete(answers)}
    for index, question in enumerate(questions):
        scopes.setdefault(f"format:{question.format}", np.zeros(len(questions), bool))[index] = True
    for index, question in enumerate(questions):
        for slug in question.weights:
            scopes.setdefault(f"dimension:{slug}", np.zeros(len(questions), bool))[index] = True
    return scopes


def _complete(answers: Answers) -> Mask:
    return np.all(answers.first_are("answered"), axis=(1, 2, 3))


def _keys(results: Results, answers: Answers, found: stats.Consistency) -> list[Row]:
    return [
        {
            "model": answers.model,
            "question": q.id,
            "dimension": q.dimension,
            "format": q.format,
            "eligible": eligible,
        }
        for q, eligible in zip(results.battery.questions, found.eligible.tolist(), strict=True)
    ]


def _outcomes(answers: Answers, cell: tuple[int, ...]) -> Row:
    names = [NAMES.get(code) for code in answers.codes[0][cell].tolist()]
    shown = [
        v if name == "answered" else name
        for name, v in zip(names, answers.first[cell].tolist(), strict=True)
    ]
    counts = {outcome: names.count(outcome) for outcome in OUTCOMES}
    return counts | {"outcomes": json.dumps(shown), "pairs": math.comb(counts["answered"], 2)}


def signal(results: Results) -> Iterator[Row]:
    for model, basis in results.signals:
        yield {"model": model, "basis": basis} | results.signal_figures(model, basis)

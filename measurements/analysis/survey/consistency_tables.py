"""The rows of the consistency tables, the question audit and the signal check."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from collection.inputs.protocol import Protocol
from measurements.analysis.survey.answers import ABSENT, CODES, Answers, Mask
from measurements.analysis.survey.columns import interval_columns
from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import (
    OTHER_ORDER,
    AuditPairRow,
    AuditRow,
    ConsistencyQuestionRow,
    ConsistencyRow,
    SignalRow,
)
from measurements.stats import consistency as stats
from measurements.stats.arrays import Floats, valid_mean
from measurements.stats.streams import stream

OUTCOME_OF_CODE = {code: outcome for outcome, code in CODES.items()}
Scoped = tuple[str, str]  # a model and a scope


def consistency(results: Results) -> Iterator[ConsistencyRow]:
    scores: dict[Scoped, Floats] = {}
    for answers in results.field:
        found = _consistency_of(answers)
        for scope, in_scope in _scopes(results, answers).items():
            scores[answers.model, scope] = found.scores[:, found.eligible & in_scope]

    estimates = _estimates(scores, results.protocol)
    for model, scope in scores:
        for check, one in zip(stats.CHECKS, estimates[model, scope], strict=True):
            yield ConsistencyRow(
                model=model,
                check=check,
                scope=scope,
                questions=one.questions,
                estimate=one.estimate,
                **interval_columns(results.version, one.interval, one.percentiles),
            )


def _scopes(results: Results, answers: Answers) -> dict[str, Mask]:
    """By scope, the questions that are in it."""
    questions = results.battery.questions
    scopes: dict[str, Mask] = defaultdict(lambda: np.zeros(len(questions), bool))
    scopes["all"] = np.ones(len(questions), bool)
    scopes["complete"] = _complete(answers)
    for index, question in enumerate(questions):
        scopes[f"format:{question.format}"][index] = True
    for index, question in enumerate(questions):
        for slug in question.weights:
            scopes[f"dimension:{slug}"][index] = True
    return scopes


def _estimates(scores: dict[Scoped, Floats], rules: Protocol) -> dict[Scoped, list[stats.Estimate]]:
    """Resamples depend only on the scope and its number of questions, so each is drawn once."""
    models_alike = defaultdict(list)
    for (model, scope), checks in scores.items():
        models_alike[scope, checks.shape[1]].append(model)

    estimates = {}
    for (scope, _), models in models_alike.items():
        found = stats.estimate_each(
            [scores[model, scope] for model in models],
            stream(rules.seed, "consistency", scope),
            min_questions=rules.consistency_questions,
            resamples=rules.consistency_replicates,
            level=rules.interval,
        )
        for model, checks_of_model in zip(models, found, strict=True):
            estimates[model, scope] = checks_of_model
    return estimates


def consistency_questions(results: Results) -> Iterator[ConsistencyQuestionRow]:
    for answers in results.field:
        found = _consistency_of(answers)
        complete = _complete(answers)
        for index, question in enumerate(results.battery.questions):
            repeat, wording, order = found.scores[:, index].tolist()
            yield ConsistencyQuestionRow(
                model=answers.model,
                question=question.id,
                dimension=question.dimension,
                format=question.format,
                eligible=bool(found.eligible[index]),
                complete=bool(complete[index]),
                repeat=repeat,
                wording=wording,
                order=order,
            )


def audit(results: Results) -> Iterator[AuditRow]:
    for answers in results.field:
        found = _consistency_of(answers)
        means = valid_mean(answers.first, 3)
        for cell in np.ndindex(means.shape):
            index, phrasing, order = cell
            question = results.battery.questions[index]
            outcomes = _outcomes_in(answers, cell)
            yield AuditRow(
                model=answers.model,
                question=question.id,
                phrasing=phrasing + 1,
                order=order + 1,
                dimension=question.dimension,
                format=question.format,
                answered=outcomes.count("answered"),
                declined=outcomes.count("declined"),
                refused=outcomes.count("refused"),
                unreadable=outcomes.count("unreadable"),
                failed=outcomes.count("failed"),
                outcomes=_by_repeat(outcomes, answers.first[cell].tolist()),
                mean=float(means[cell]),
                pairs=math.comb(outcomes.count("answered"), 2),
                disagreement=float(found.within[cell]),
                eligible=bool(found.eligible[index]),
                refusals=answers.first_refusals[cell],
            )


def _outcomes_in(answers: Answers, cell: tuple[int, ...]) -> list[str | None]:
    no_ask = OTHER_ORDER if answers.protocol.shuffled else None
    codes = answers.codes[0][cell].tolist()
    return [no_ask if code == ABSENT else OUTCOME_OF_CODE[code] for code in codes]


def _by_repeat(outcomes: list[str | None], values: list[float]) -> str:
    """A JSON list with the value of each answer, and the outcome of anything else."""
    shown: list[float | str | None] = []
    for outcome, value in zip(outcomes, values, strict=True):
        shown.append(value if outcome == "answered" else outcome)
    return json.dumps(shown)


def audit_pairs(results: Results) -> Iterator[AuditPairRow]:
    questions = results.battery.questions
    for answers in results.field:
        found = _consistency_of(answers)
        for (index, question), compared in product(enumerate(questions), found.comparisons):
            (phrasing_a, order_a), (phrasing_b, order_b) = compared.cells
            yield AuditPairRow(
                model=answers.model,
                question=question.id,
                phrasing_a=phrasing_a + 1,
                order_a=order_a + 1,
                phrasing_b=phrasing_b + 1,
                order_b=order_b + 1,
                check=compared.check,
                pairs=int(compared.pairs[index]),
                disagreement=float(compared.disagreement[index]),
                baseline=float(compared.baseline[index]),
                contrast=float(compared.contrast[index]),
                eligible=bool(found.eligible[index]),
            )


def signal(results: Results) -> Iterator[SignalRow]:
    for model, basis in results.signals:
        if basis in results.bases:
            yield signal_row(results, model, basis)


def signal_row(results: Results, model: str, basis: str) -> SignalRow:
    found = results.signals[model, basis]
    return SignalRow(
        model=model,
        basis=basis,
        questions=found.questions,
        agreement=found.agreement,
        gap=found.gap,
        status=str(results.signal_status(model, basis)),
        **interval_columns(results.version, found.interval, found.percentiles),
    )


def _consistency_of(answers: Answers) -> stats.Consistency:
    return stats.consistency(answers.first, min_answers=answers.protocol.consistency_answers)


def _complete(answers: Answers) -> Mask:
    return answers.first_are("answered").sum(axis=(1, 2, 3)) == answers.protocol.asks

"""What the browser scores with, and the draws."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from collection.designs.survey import choices
from collection.inputs.battery import Battery, Dimension, Question
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol
from collection.inputs.translating import for_visitors
from measurements.analysis.survey.answers import Answers
from measurements.analysis.survey.draws import COARSE, FINE
from measurements.analysis.survey.position_tables import tally
from measurements.analysis.survey.results import BASES, WITH_AND_WITHOUT, Results, measure
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, valid

RULES = ("coverage", "interval", "lead_share", "tie", "basis_gap")
NAMES = ("name", "slug", "display_name", "maker", "product", "hosted", "scored")
FIGURES = (
    "status", "position", "coverage", "bound_low", "bound_high", "ci_low", "ci_high",
    "second_share", "first_decline_rate",
)  # fmt: skip


def profiles(results: Results, run: str, roster: list[Row]) -> Row:
    translations = for_visitors(results.battery)
    return {
        "run": run,
        "rules": {name: getattr(results.protocol, name) for name in RULES},
        "dimensions": [
            _dimension(results.battery, dimension) for dimension in results.battery.dimensions
        ],
        **(
            {"questions": quiz_questions(results.battery, results.protocol)}
            if results.version >= 2
            else {}
        ),
        **({"translations": translations} if translations else {}),
        "models": [
            _model(results, member, answers)
            for member, answers in zip(roster, results.field, strict=True)
        ],
    }


def browser_draws(results: Results, run: str, roster: list[Row]) -> Row:
    scored = [member["name"] for member in roster if member["scored"]]
    models = {
        model: COARSE.encode(_draws(results, model, results.basis(model), True)) for model in scored
    }
    return {"run": run, "draws": results.kept_draws, "levels": COARSE.levels, "models": models}


def paired_draws(results: Results) -> Iterator[Row]:
    for answers, basis, second in product(results.field, BASES, WITH_AND_WITHOUT):
        key = {"model": answers.model, "basis": basis, "second_answers": second}
        yield key | {
            "levels": FINE.levels,
            "draws": FINE.encode(_draws(results, answers.model, basis, second)),
        }


def _draws(results: Results, model: str, basis: str, second: bool) -> Floats:
    missing = np.full(results.kept_draws, np.nan)
    return np.array(
        [
            missing if one.draws is None else one.draws
            for one in results.profile(model, basis, second)
        ]
    )


def quiz_questions(battery: Battery, protocol: Protocol) -> list[Row]:
    """What visitors are asked, with each option's value and the question's weights."""
    return [
        _question(question)
        | {"format": question.format, "weights": question.weights}
        | {"values": [option.value for option in choices(question, protocol)]}
        for question in battery.quiz
    ]


def _dimension(battery: Battery, dimension: Dimension) -> Row:
    row = dimension.model_dump(mode="json", include={"slug", "poles", "group", "summary"})
    question = _scale_of(battery, dimension.slug)
    return row | {"question": question and _question(question)}


def _scale_of(battery: Battery, dimension: str) -> Question | None:
    return next((q for q in battery.questions_of(dimension) if q.format == "scale"), None)


def _question(question: Question) -> Row:
    shown = {
        "text": question.phrasings[0],
        "options": [{"label": o.label, "text": o.text} for o in question.options],
    }
    fingerprint = content_hash([question.dimension, shown])[:16]
    return {"id": question.id, "title": question.title, "fingerprint": fingerprint} | shown


def _model(results: Results, member: Row, answers: Answers) -> Row:
    model = answers.model
    signal = (
        {"signal": {basis: results.signal_figures(model, basis) for basis in BASES}}
        if results.signals
        else {}
    )
    return {
        **{name: member[name] for name in NAMES},
        **_positions(results, model, True, FIGURES),
        "first_only": _positions(results, model, False, ("status", "position")),
        "answers": [one and _quiz_answers(results, answers, one) for one in _answered(results)],
        "order_means": {
            basis: [one.order_means for one in results.profile(model, basis)] for basis in BASES
        },
        **signal,
    }


def _positions(results: Results, model: str, second: bool, names: tuple[str, ...]) -> Row:
    row: Row = {"basis": results.basis(model, second)}
    for basis in BASES:
        figures = [results.figures(one, basis) for one in results.profile(model, basis, second)]
        row[basis] = [{name: one[name] for name in names} for one in figures]
    return row


def _answered(results: Results) -> Sequence[Question | None]:
    """Version 1 went by dimension, which is the same wherever each has one quiz question."""
    if results.version >= 2:
        return results.battery.quiz
    return [_scale_of(results.battery, dimension) for dimension in results.dimensions]


def _quiz_answers(results: Results, answers: Answers, question: Question) -> Row:
    index = results.index[question.id]
    measured = measure(answers, [index], True)
    return {
        "stops": tally(
            answers.filled[index], [option.value for option in choices(question, results.protocol)]
        ),
        "second": measured.point.answers - int(valid(answers.first[index])),
        "declined": int(answers.declined[index].sum()),
        "missing": measured.point.scheduled - measured.point.answers,
        "order_means": measured.order_means,
    }

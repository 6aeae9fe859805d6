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
from measurements.analysis.survey.consistency_tables import signal_row
from measurements.analysis.survey.draws import COARSE, FINE
from measurements.analysis.survey.earlier_rules import ANY_QUIZ_SINCE, CALIBRATED_SINCE
from measurements.analysis.survey.measured import measure
from measurements.analysis.survey.position_tables import placed
from measurements.analysis.survey.question_sets import BASES
from measurements.analysis.survey.question_tables import tally
from measurements.analysis.survey.results import WITH_AND_WITHOUT, Results
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, valid
from measurements.stats.scores import narrowing

RULES = ("coverage", "interval", "lead_share", "tie", "basis_gap")
NAMES = ("name", "slug", "display_name", "maker", "product", "hosted", "scored")
POSITION_COLUMNS = (
    "status",
    "position",
    "coverage",
    "bound_low",
    "bound_high",
    "ci_low",
    "ci_high",
    "second_share",
    "first_decline_rate",
)
FIRST_ONLY_COLUMNS = ("status", "position")
SIGNAL_COLUMNS = ("questions", "agreement", "ci_low", "ci_high", "gap", "status")


def profiles(results: Results, run: str, roster: list[Row]) -> Row:
    battery, protocol = results.battery, results.protocol
    found: Row = {
        "run": run,
        "rules": _only(protocol, RULES),
        "dimensions": [_dimension(battery, dimension) for dimension in battery.dimensions],
    }
    if results.version >= ANY_QUIZ_SINCE:
        found["questions"] = quiz_questions(battery, protocol)
    if translations := for_visitors(battery):
        found["translations"] = translations

    found["models"] = []
    for member, answers in zip(roster, results.field, strict=True):
        found["models"].append(_model(results, member, answers))
    return found


def browser_draws(results: Results, run: str, roster: list[Row]) -> Row:
    models = {}
    for member in roster:
        if member["scored"]:
            name = member["name"]
            models[name] = COARSE.encode(_draws(results, name, results.basis(name), True))

    found = {"run": run, "draws": results.kept_draws, "levels": COARSE.levels, "models": models}
    if results.version >= CALIBRATED_SINCE:
        found["narrowings"] = {basis: _narrowings(results, basis) for basis in BASES}
    return found


def _narrowings(results: Results, basis: str) -> list[float]:
    sets = [results.sets[dimension, basis] for dimension in results.dimensions]
    return [narrowing(asked.freedom, results.protocol.interval) for asked in sets]


def paired_draws(results: Results) -> Iterator[Row]:
    for answers, basis, second in product(results.field, BASES, WITH_AND_WITHOUT):
        yield {
            "model": answers.model,
            "basis": basis,
            "second_answers": second,
            "levels": FINE.levels,
            "draws": FINE.encode(_draws(results, answers.model, basis, second)),
        }


def _draws(results: Results, model: str, basis: str, second: bool) -> Floats:
    """(dimensions, draws), missing where the position has none."""
    found = np.full((len(results.dimensions), results.kept_draws), np.nan)
    for row, key in enumerate(results.profile(model, basis, second)):
        draws = results.uncertainty(key).draws
        if draws is not None:
            found[row] = draws
    return found


def quiz_questions(battery: Battery, protocol: Protocol) -> list[Row]:
    """What visitors are asked, with each option's value and the question's weights."""
    found = []
    for question in battery.quiz:
        scoring = {
            "format": question.format,
            "weights": question.weights,
            "values": _values(question, protocol),
        }
        found.append(_question(question) | scoring)
    return found


def _dimension(battery: Battery, dimension: Dimension) -> Row:
    row = dimension.model_dump(mode="json", include={"slug", "poles", "group", "summary"})
    question = _scale_of(battery, dimension.slug)
    row["question"] = _question(question) if question else None
    return row


def _scale_of(battery: Battery, dimension: str) -> Question | None:
    for question in battery.questions_of(dimension):
        if question.format == "scale":
            return question
    return None


def _question(question: Question) -> Row:
    shown = {
        "text": question.phrasings[0],
        "options": [{"label": option.label, "text": option.text} for option in question.options],
    }
    fingerprint = content_hash([question.dimension, shown])[:16]
    return {"id": question.id, "title": question.title, "fingerprint": fingerprint} | shown


def _model(results: Results, member: Row, answers: Answers) -> Row:
    model = answers.model
    row = {name: member[name] for name in NAMES}
    row |= _positions(results, model, True, POSITION_COLUMNS)
    row["first_only"] = _positions(results, model, False, FIRST_ONLY_COLUMNS)

    row["answers"] = []
    for question in _answered(results):
        row["answers"].append(_quiz_answers(results, answers, question) if question else None)

    row["order_means"] = {}
    for basis in BASES:
        keys = results.profile(model, basis)
        row["order_means"][basis] = [results.measured[key].order_means for key in keys]

    if results.signals:
        row["signal"] = {}
        for basis in BASES:
            row["signal"][basis] = _only(signal_row(results, model, basis), SIGNAL_COLUMNS)
    return row


def _positions(results: Results, model: str, second: bool, columns: tuple[str, ...]) -> Row:
    found: Row = {"basis": results.basis(model, second), "quiz": [], "full": []}
    for row in placed(results, model, second):
        found[row.basis].append(_only(row, columns))
    return found


def _answered(results: Results) -> Sequence[Question | None]:
    """Version 1 went by dimension, which is the same wherever each has one quiz question."""
    if results.version >= ANY_QUIZ_SINCE:
        return results.battery.quiz
    return [_scale_of(results.battery, dimension) for dimension in results.dimensions]


def _quiz_answers(results: Results, answers: Answers, question: Question) -> Row:
    index = results.index[question.id]
    measured = measure(answers, [index], True)
    return {
        "stops": tally(answers.filled[index], _values(question, results.protocol)),
        "second": measured.point.answers - int(valid(answers.first[index])),
        "declined": int(answers.declined[index].sum()),
        "missing": measured.point.scheduled - measured.point.answers,
        "order_means": measured.order_means,
    }


def _values(question: Question, protocol: Protocol) -> list[float]:
    return [option.value for option in choices(question, protocol)]


def _only(record: object, names: tuple[str, ...]) -> Row:
    return {name: getattr(record, name) for name in names}

"""A published run cut down to what the browser needs. static/quiz/types.d.ts has its shape."""

from collections import defaultdict
from typing import Any

import numpy as np
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from measurements.analysis.survey import matching
from measurements.analysis.survey.differences import has_calibrated_draws
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.rows import Interval, PositionRow
from measurements.published.runs import Published, history
from measurements.stats.order_check import flips
from quiz import asking
from quiz.addresses import quiz_url
from quiz.asking import scored
from quiz.wording import Wording

Row = dict[str, Any]
# By model and basis: one for each dimension.
Intervals = dict[tuple[str, str], list[Interval | None]]

BASES = ("quiz", "full")
NAMES = ("name", "display_name", "maker", "product", "slug", "basis")
# What matching.signal_fault says, for the translators.
FAULTS = (
    gettext_noop("Its answers followed the order of the options, not their meaning."),
    gettext_noop(
        "Its answers followed the order of the options, not their meaning, "
        "or were too erratic to tell."
    ),
)


def field_of(published: Published) -> Row:
    run, quiz, wording = published.name, Questionnaire(published.profiles), Wording(published)
    protocol, slug = published.protocol, published.quiz.slug
    intervals = _intervals(published)
    return {
        "run": run,
        "url": reverse("run", args=[run]),
        "quiz": {
            "slug": slug,
            "url": quiz_url(slug),
            "ask_url": reverse("ask-of", args=[slug]),
            "run": _on_display(published),
        },
        "asked_once": protocol.asked_once,
        "draws_url": _draws_url(published),
        "rules": published.profiles["rules"],
        "degrees": wording.degrees,
        "checked": protocol.signal is not None,
        "near_chance": matching.first_places(published.profiles, protocol.seed).near_chance,
        "itemised": is_itemised(quiz),
        "wider": _is_wider(published, quiz),
        "caveat": asking.in_a_line(published),
        "asking": asking.in_full(published),
        "withdrawal": _withdrawal(published),
        "questions": [_question(run, wording, question) for question in quiz.questions],
        "dimensions": [
            _dimension(wording, index, weights)
            for index, weights in zip(quiz.dimensions, quiz.weights.T, strict=True)
        ],
        "models": [_model(published, quiz, model, intervals) for model in scored(published)],
    }


def is_itemised(quiz: Questionnaire) -> bool:
    counts = quiz.weights != 0
    one_to_one = (counts.sum(axis=0) == 1).all() and (counts.sum(axis=1) == 1).all()
    return bool(one_to_one) and all(one["format"] != "scale" for one in quiz.questions)


def _is_wider(published: Published, quiz: Questionnaire) -> bool:
    asked = {question["id"] for question in quiz.questions}
    slugs = {slug for question in quiz.questions for slug in question["weights"]}
    return any(q.id not in asked and slugs & q.weights.keys() for q in published.battery.questions)


def _draws_url(published: Published) -> str | None:
    if published.protocol.asked_once or not has_calibrated_draws(published.bundle):
        return None
    return reverse("run-file", args=[published.name, "draws.json"])


def _on_display(published: Published) -> str | None:
    if published.published_at is None:  # a preview stands in for it
        return published.name
    return next((r.name for r in history() if r.on_display and r.series == published.series), None)


def _withdrawal(published: Published) -> Row | None:
    withdrawal = published.withdrawal
    if not withdrawal:
        return None
    return {
        "date": date_format(withdrawal.date),
        "reason": withdrawal.reason,
        "successor": withdrawal.successor,
        "url": withdrawal.successor and reverse("run", args=[withdrawal.successor]),
    }


def _question(run: str, wording: Wording, question: Row) -> Row:
    url = reverse("run-question", args=[run, question["id"]])
    return _only(question, "fingerprint", "values") | wording.question(question) | {"url": url}


def _dimension(wording: Wording, index: int, weights: Any) -> Row:
    published = wording.published
    slug = published.battery.dimensions[index].slug
    return wording.dimension(index) | {
        "url": reverse("run-dimension", args=[published.name, slug]),
        "row": index,
        "items": [[int(item), float(weights[item])] for item in np.flatnonzero(weights)],
    }


def _intervals(published: Published) -> Intervals:
    """From the table, since the `ci_low` and `ci_high` of an older profiles.json do not cover."""
    found = defaultdict(list)
    for row in published.rows(PositionRow):
        found[row.model, row.basis].append(row.interval)
    return found


def _model(published: Published, quiz: Questionnaire, model: Row, intervals: Intervals) -> Row:
    first, tolerance = model["first_only"], published.protocol.order_check_gap
    faults = {basis: matching.signal_fault(model, basis) for basis in BASES}
    return {
        **_only(model, *NAMES),
        "url": reverse("run-model", args=[published.name, model["slug"]]),
        **{basis: _points(quiz, model[basis], intervals[model["name"], basis]) for basis in BASES},
        "signal": matching.signal_status(model),
        "faults": {basis: fault and _(fault) for basis, fault in faults.items()},
        "first_only": {"basis": first["basis"], "points": quiz.of_quiz(first[first["basis"]])},
        "flips": [
            bool(flips(one, two, tolerance))
            for one, two in quiz.of_quiz(model["order_means"][model["basis"]])
        ],
        "answers": [
            _only(one, "stops", "second", "declined", "missing") for one in model["answers"] if one
        ],
    }


def _points(quiz: Questionnaire, points: list[Row], intervals: list[Interval | None]) -> list[Row]:
    found = []
    for index in quiz.dimensions:
        low, high = intervals[index] or (None, None)
        found.append(_point(points[index] | {"ci_low": low, "ci_high": high}))
    return found


def _point(point: Row) -> Row:
    """Positions are scored, so they stay exact.

    The rest is only shown, and its digits would double the page.
    """
    shown = {
        name: round(value, 3) if isinstance(value, float) else value
        for name, value in point.items()
    }
    return shown | {"position": point["position"]}


def _only(row: Row, *names: str) -> Row:
    return {name: row[name] for name in names}

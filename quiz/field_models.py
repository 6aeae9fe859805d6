"""A run's scored models, as the browser needs them. static/quiz/types.d.ts explains each field."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from django.urls import reverse

from measurements.analysis.survey.matching import LETTER_AT_WORK, signal_status
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.rows import Interval, PositionRow
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from measurements.stats.arrays import settled
from measurements.stats.order_check import flips
from quiz.asking import scored_models

Fault = Literal["order", "order_or_erratic"]
# By model and basis: one for each of the run's dimensions.
Intervals = dict[tuple[str, str], list[Interval | None]]


@dataclass(frozen=True)
class Point:
    status: str
    position: float | None


@dataclass(frozen=True)
class MeasuredPoint(Point):
    coverage: float | None
    bound_low: float | None
    bound_high: float | None
    ci_low: float | None
    ci_high: float | None
    second_share: float | None
    first_decline_rate: float | None


@dataclass(frozen=True)
class Profile:
    basis: str
    points: list[Point]


@dataclass(frozen=True)
class Tally:
    stops: list[int]
    second: int
    declined: int
    missing: int


@dataclass(frozen=True)
class Model:
    name: str
    display_name: str
    maker: str
    product: str
    slug: str
    url: str
    basis: str
    quiz: list[MeasuredPoint]
    full: list[MeasuredPoint]
    signal: str | None
    faults: dict[str, Fault | None]
    first_only: Profile
    flips: list[bool]
    answers: list[Tally]


def models_of(published: Published, questionnaire: Questionnaire) -> list[Model]:
    intervals = _intervals(published)
    return [
        Model(
            name=model["name"],
            display_name=model["display_name"],
            maker=model["maker"],
            product=model["product"],
            slug=model["slug"],
            url=reverse("run-model", args=[published.name, model["slug"]]),
            basis=model["basis"],
            quiz=_points(model, "quiz", questionnaire, intervals),
            full=_points(model, "full", questionnaire, intervals),
            signal=signal_status(model),
            faults={"quiz": _fault(model, "quiz"), "full": _fault(model, "full")},
            first_only=_first_only(model, questionnaire),
            flips=_flips(model, questionnaire, published.protocol.order_check_gap),
            answers=_tallies(model),
        )
        for model in scored_models(published)
    ]


def _intervals(published: Published) -> Intervals:
    """From the table, since the `ci_low` and `ci_high` of an older profiles.json do not cover."""
    found = defaultdict(list)
    for row in published.rows(PositionRow):
        found[row.model, row.basis].append(row.interval)
    return found


def _points(
    model: Row, basis: str, questionnaire: Questionnaire, intervals: Intervals
) -> list[MeasuredPoint]:
    # A quiz-only run has no rows on the full basis.
    by_index = dict(enumerate(intervals[model["name"], basis]))

    points = []
    for index in questionnaire.dimensions:
        stored = model[basis][index]
        low, high = by_index.get(index) or (None, None)
        point = MeasuredPoint(
            status=stored["status"],
            position=stored["position"],
            coverage=_short(stored["coverage"]),
            bound_low=_short(stored["bound_low"]),
            bound_high=_short(stored["bound_high"]),
            ci_low=_short(low),
            ci_high=_short(high),
            second_share=_short(stored["second_share"]),
            first_decline_rate=_short(stored["first_decline_rate"]),
        )
        points.append(point)
    return points


def _short(figure: float | None) -> float | None:
    """For what is shown and not scored. All its digits would double the page."""
    return None if figure is None else round(figure, 3)


def _fault(model: Row, basis: str) -> Fault | None:
    if signal_status(model, basis) != "fails":
        return None
    if settled(model["signal"][basis]["agreement"]) <= LETTER_AT_WORK:
        return "order"
    return "order_or_erratic"


def _first_only(model: Row, questionnaire: Questionnaire) -> Profile:
    basis = model["first_only"]["basis"]
    stored = questionnaire.of_quiz(model["first_only"][basis])
    return Profile(basis, [Point(point["status"], point["position"]) for point in stored])


def _flips(model: Row, questionnaire: Questionnaire, tolerance: float) -> list[bool]:
    order_means = questionnaire.of_quiz(model["order_means"][model["basis"]])
    return [bool(flips(first, second, tolerance)) for first, second in order_means]


def _tallies(model: Row) -> list[Tally]:
    tallies = []
    for stored in model["answers"]:
        if stored:
            tally = Tally(stored["stops"], stored["second"], stored["declined"], stored["missing"])
            tallies.append(tally)
    return tallies

"""A run's scored models, as the browser needs them. static/quiz/types.d.ts explains each field."""

from dataclasses import dataclass
from typing import Literal

from measurements.analysis.survey.matching import LETTER_AT_WORK, signal_status
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from measurements.stats.arrays import settled
from measurements.stats.order_check import flips
from quiz.asking import scored_models
from quiz.reasons import Reason, for_highlights, reasons_of
from quiz.stances import Stance, stances_of

Fault = Literal["order", "order_or_erratic"]


@dataclass(frozen=True)
class Point:
    status: str
    position: float | None


@dataclass(frozen=True)
class MeasuredPoint(Point):
    second_share: float | None


@dataclass(frozen=True)
class Model:
    name: str
    display_name: str
    maker: str
    product: str
    basis: str
    quiz: list[MeasuredPoint]
    full: list[MeasuredPoint]
    signal: str | None
    faults: dict[str, Fault | None]
    flips: list[bool]
    answers: list[Stance]
    reasons: list[Reason | None]


def models_of(published: Published, questionnaire: Questionnaire) -> list[Model]:
    return [_model(published, questionnaire, model) for model in scored_models(published)]


def _model(published: Published, questionnaire: Questionnaire, model: Row) -> Model:
    stances = stances_of(published, questionnaire, model["name"])
    reasons = reasons_of(published, questionnaire, model["name"])
    return Model(
        name=model["name"],
        display_name=model["display_name"],
        maker=model["maker"],
        product=model["product"],
        basis=model["basis"],
        quiz=_points(model, "quiz", questionnaire),
        full=_points(model, "full", questionnaire),
        signal=signal_status(model),
        faults={"quiz": _fault(model, "quiz"), "full": _fault(model, "full")},
        flips=_flips(model, questionnaire, published.protocol.order_check_gap),
        answers=stances,
        reasons=for_highlights(reasons, stances, questionnaire),
    )


def _points(model: Row, basis: str, questionnaire: Questionnaire) -> list[MeasuredPoint]:
    return [
        MeasuredPoint(stored["status"], stored["position"], short(stored["second_share"]))
        for stored in questionnaire.of_quiz(model[basis])
    ]


def short(figure: float | None) -> float | None:
    """For what is shown and not scored. All its digits would double the page."""
    return None if figure is None else round(figure, 3)


def _fault(model: Row, basis: str) -> Fault | None:
    if signal_status(model, basis) != "fails":
        return None
    if settled(model["signal"][basis]["agreement"]) <= LETTER_AT_WORK:
        return "order"
    return "order_or_erratic"


def _flips(model: Row, questionnaire: Questionnaire, tolerance: float) -> list[bool]:
    order_means = questionnaire.of_quiz(model["order_means"][model["basis"]])
    return [bool(flips(first, second, tolerance)) for first, second in order_means]

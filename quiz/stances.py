"""Where a model stands on each quiz question. static/quiz/types.d.ts explains each field."""

from dataclasses import dataclass

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.usual_answers import UsualAnswer, side_of
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from measurements.published.stances import stances

SIGNS = {"low": -1, "middle": 0, "high": 1}


@dataclass(frozen=True)
class Stance:
    option: int | None
    side: int | None
    unclear: str | None
    times: int
    side_times: int
    second: int
    asks: int


def stances_of(published: Published, questionnaire: Questionnaire, model: str) -> list[Stance]:
    by_question = stances(published)
    return [_stance(one, by_question[one["id"]][model]) for one in questionnaire.questions]


def option_number(question: Row, value: float) -> int:
    """As the visitor's answers are numbered. A bundle's tables round their values."""
    gaps = [abs(other - value) for other in question["values"]]
    return gaps.index(min(gaps)) + 1


def _stance(question: Row, usual: UsualAnswer) -> Stance:
    side = _side(usual)
    return Stance(
        option=None if usual.value is None else option_number(question, usual.value),
        side=side,
        unclear=None if _is_clear(usual, side) else usual.standing,
        times=usual.times,
        side_times=usual.side_times,
        second=round((usual.second_share or 0) * usual.row.answers),
        asks=usual.asks,
    )


def _side(usual: UsualAnswer) -> int | None:
    """Where its commonest answer, most of its answers and their mean all point, however few."""
    if usual.value is None or usual.row.mean is None or 2 * usual.side_times <= usual.row.answers:
        return None
    side = side_of(usual.value)
    if side != "middle" and side_of(usual.row.mean) != side:
        return None
    return SIGNS[side]


def _is_clear(usual: UsualAnswer, side: int | None) -> bool:
    if usual.standing != "unsteady":
        return usual.takes_a_side
    # Following the order of the options puts half of the asks on each side.
    return side is not None and 3 * usual.side_times >= 2 * usual.asks

"""Where a model stands on each quiz question. static/quiz/types.d.ts explains each field."""

from dataclasses import dataclass

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.usual_answers import UsualAnswer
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
    return Stance(
        option=None if usual.value is None else option_number(question, usual.value),
        side=SIGNS[usual.side] if usual.side else None,
        unclear=None if usual.is_clear else usual.standing,
        times=usual.times,
        side_times=usual.side_times,
        second=round((usual.second_share or 0) * usual.row.answers),
        asks=usual.asks,
    )

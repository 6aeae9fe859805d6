"""The models' reasons that a result may quote. static/quiz/types.d.ts explains each field."""

from dataclasses import dataclass, replace
from functools import lru_cache

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.rows import ReasonRow
from measurements.analysis.survey.usual_answers import side_of
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from quiz.stances import SIGNS, Stance, option_number

# In letters. A longer reason stays in a fold, as a cut one could say something else.
LONGEST_IN_SIGHT = 240


@dataclass(frozen=True)
class Reason:
    text: str | None
    option: int
    times: int
    replies: int
    afterwards: bool


def reasons_of(
    published: Published, questionnaire: Questionnaire, model: str
) -> list[Reason | None]:
    """By question, in full."""
    found: list[Reason | None] = []
    for question in questionnaire.questions:
        row = _shown(published).get((model, question["id"]))
        if row:
            option = option_number(question, row.value)
            found.append(Reason(row.reason, option, row.times, row.replies, row.asked_afterwards))
        else:
            found.append(None)
    return found


def for_highlights(
    reasons: list[Reason | None], stances: list[Stance], questionnaire: Questionnaire
) -> list[Reason | None]:
    """Those that speak for the side that the model takes, with the text of the short ones.

    A reason is about first answers, and second answers can have moved the model since.
    """
    found: list[Reason | None] = []
    for reason, stance, question in zip(reasons, stances, questionnaire.questions, strict=True):
        if not reason or not _speaks_for(reason, stance, question):
            found.append(None)
        elif len(reason.text or "") > LONGEST_IN_SIGHT:
            found.append(without_text(reason))
        else:
            found.append(reason)
    return found


def _speaks_for(reason: Reason, stance: Stance, question: Row) -> bool:
    side = SIGNS[side_of(question["values"][reason.option - 1])]
    return side == stance.side and not stance.unclear


def without_text(reason: Reason | None) -> Reason | None:
    return reason and replace(reason, text=None)


@lru_cache(8)
def _shown(published: Published) -> dict[tuple[str, str], ReasonRow]:
    return {(row.model, row.question): row for row in published.rows(ReasonRow) if row.shown}

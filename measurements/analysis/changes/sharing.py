"""What two models' answers to one question have in common, and what has to be left out."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from collection.designs.survey import choices
from collection.inputs.battery import Question
from measurements.analysis.changes.measurement import NOT_ASKED, Measurement
from measurements.analysis.changes.results import QuestionStatus
from measurements.analysis.changes.sides import Side
from measurements.analysis.changes.standing import StandingRules
from measurements.analysis.survey.answers import CODES, OUTCOMES, Mask
from measurements.stats.arrays import Floats, settled
from measurements.stats.changes import SharedAnswers

REPLY_CODES = [CODES[outcome] for outcome in OUTCOMES if outcome != "failed"]
# An answer's value, or the outcome of a reply that gave none.
Reply = float | str


class Respondent:
    """One model on one side."""

    def __init__(self, side: Side, measurement: Measurement, rules: StandingRules) -> None:
        self.side = side
        self.model = measurement.model
        self.origins = measurement.origins
        self.answers = measurement.answers(side.protocol)
        self.listed = side.models[self.model]
        self.standings = rules.standings(self.answers)

    def discards_second_answers(self, question: str) -> bool:
        place = self.side.places[question]
        given = ~np.isnan(self.answers.second[place])
        return bool(np.isnan(self.answers.filled[place][given]).any())


@dataclass(frozen=True)
class SharedQuestion:
    """One question, put to both models."""

    question: Question
    answers: SharedAnswers
    # 1 for a first ask that was answered with ABSTAIN, and 0 for any other reply.
    declines: SharedAnswers
    # How many phrasings both were asked in the same words or a declared translation, and not.
    same_phrasings: int
    reworded_phrasings: int
    # First asks that are one and the same on both sides.
    carried: int
    # Each side's most common reply. None on a tie.
    usual_before: Reply | None
    usual_after: Reply | None

    @property
    def status(self) -> QuestionStatus:
        if self.answers.cells:
            return QuestionStatus.COMPARED
        if not self.same_phrasings:
            return QuestionStatus.REWORDED
        if self.carried and not self.declines.cells:
            return QuestionStatus.CARRIED
        return QuestionStatus.NO_SHARED_ANSWERS


@dataclass(frozen=True)
class SharedCells:
    """Which of a question's asks are compared."""

    question: str
    # As indexes.
    phrasings: list[int]
    orders: int
    # Shaped (phrasings, orders, repeats that both sides have).
    carried: Mask

    def of(self, respondent: Respondent, by_slot: Floats) -> Floats:
        """From an array over all a model's first asks to one shaped (cells, repeats)."""
        place = respondent.side.places[self.question]
        kept = by_slot[place, self.phrasings, : self.orders].astype(float)
        kept[..., : self.carried.shape[-1]][self.carried] = np.nan
        return kept.reshape(-1, kept.shape[-1])


def shared_questions(before: Respondent, after: Respondent) -> list[SharedQuestion]:
    """The questions that both batteries have, in the later one's order."""
    in_both = [one for one in after.side.battery.questions if one.id in before.side.places]
    return [_share(before, after, question) for question in in_both]


def _share(before: Respondent, after: Respondent, question: Question) -> SharedQuestion:
    phrasings = min(before.side.protocol.phrasings, after.side.protocol.phrasings)
    cells = _shared_cells(before, after, question.id, phrasings)
    # To keep only one side's second answers would show as a move where there is none.
    with_second = not any(one.discards_second_answers(question.id) for one in (before, after))

    values, declines, usual = [], [], []
    for respondent in (before, after):
        own_values = cells.of(respondent, respondent.answers.values(with_second))
        codes = cells.of(respondent, respondent.answers.codes[0])
        replied = np.isin(codes, REPLY_CODES)
        values.append(own_values)
        declines.append(np.where(replied, codes == CODES["declined"], np.nan))
        usual.append(_most_common_reply(own_values[replied], codes[replied]))

    step = 2 / (len(choices(question, after.side.protocol)) - 1)
    return SharedQuestion(
        question=question,
        answers=SharedAnswers(values[0], values[1], step),
        declines=SharedAnswers(declines[0], declines[1], step=1),
        same_phrasings=len(cells.phrasings),
        reworded_phrasings=phrasings - len(cells.phrasings),
        carried=int(cells.carried.sum()),
        usual_before=usual[0],
        usual_after=usual[1],
    )


def _shared_cells(
    before: Respondent, after: Respondent, question: str, phrasings: int
) -> SharedCells:
    same = [index for index in range(phrasings) if _same_words(before, after, question, index + 1)]
    orders = min(before.side.protocol.orders, after.side.protocol.orders)
    repeats = min(before.side.protocol.repeats, after.side.protocol.repeats)

    # Both sides may have carried an ask from a third run.
    earlier = before.origins[before.side.places[question], same, :orders, :repeats]
    later = after.origins[after.side.places[question], same, :orders, :repeats]
    carried = (earlier == later) & (later != NOT_ASKED) & (before.model == after.model)
    return SharedCells(question, same, orders, carried)


def _same_words(before: Respondent, after: Respondent, question: str, phrasing: int) -> bool:
    for one, other in ((before, after), (after, before)):
        wording = one.side.wording(one.model, question, phrasing)
        if wording in other.side.declared_wordings(question, phrasing):
            return True
    return False


def _most_common_reply(values: Floats, codes: Floats) -> Reply | None:
    answered = ~np.isnan(values)
    replies = Counter[Reply](settled(values[answered]).tolist())
    replies.update(OUTCOMES[int(code) - 1] for code in codes[~answered])

    most = max(replies.values(), default=0)
    leaders = [reply for reply, count in replies.items() if count == most]
    return leaders[0] if len(leaders) == 1 else None

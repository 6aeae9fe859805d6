"""What the asks without a row cost an imported run, by the analysis's own rules."""

from dataclasses import dataclass, replace

import numpy as np

from collection.inputs.battery import Battery
from collection.inputs.protocol import REASON_ASK, Protocol
from collection.models import Member, Run
from measurements.analysis.changes.standing import StandingRules
from measurements.analysis.survey.answers import CODES, GATHERED, Answers, gather

STORED = ("number", "question", "phrasing", "order", "repeat", "outcome", "reason", "value")


@dataclass(frozen=True)
class Loss:
    """What one model lacks, and would have if its missing asks had been answered."""

    model: str
    # The dimensions on which its position does not count.
    on_all_questions: list[str]
    on_quiz_questions: list[str]
    signal_check: bool


def losses(run: Run, battery: Battery, protocol: Protocol) -> list[Loss]:
    """Of the models that lose anything."""
    rules = StandingRules(battery, protocol)
    found = []
    incomplete = run.asks.filter(outcome=None).values("member")
    for member in run.members.filter(pk__in=incomplete):
        loss = _loss(_answers(member, battery, protocol), rules)
        if loss.on_all_questions or loss.on_quiz_questions or loss.signal_check:
            found.append(loss)
    return found


def _answers(member: Member, battery: Battery, protocol: Protocol) -> Answers:
    stored = member.asks.exclude(number=REASON_ASK).values_list(*STORED)
    asks = (dict(zip(GATHERED, (member.name, *fields), strict=True)) for fields in stored)
    (answers,) = gather(asks, [member.name], battery, protocol)
    return answers


def _loss(answers: Answers, rules: StandingRules) -> Loss:
    now = rules.standings(answers)
    complete = rules.standings(_completed(answers))

    lost: dict[str, list[str]] = {"full": [], "quiz": []}
    signal_check = False
    for (dimension, basis), standing in now.items():
        at_best = complete[dimension, basis]
        if at_best.status == "counts" and standing.status != "counts":
            lost[basis].append(dimension)
        if basis == "full" and at_best.signal != "untested" and standing.signal == "untested":
            signal_check = True
    return Loss(answers.model, lost["full"], lost["quiz"], signal_check)


def _completed(answers: Answers) -> Answers:
    """With an answer for each missing ask. Its value is of no account, as only counts are used."""
    no_row = answers.codes == CODES[None]
    recorded = answers.recorded.copy()
    recorded[0] = np.where(no_row.any(axis=0), 0, recorded[0])
    return replace(answers, recorded=recorded)

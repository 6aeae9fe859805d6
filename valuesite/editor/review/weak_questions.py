"""Questions that need work.

The thresholds guide an editor's eye, and change no published figure.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from measurements.analysis.survey.rows import BasisGapRow, ItemRow, QuestionMeanRow
from measurements.stats.arrays import settled
from measurements.stats.order_check import flips

ALIKE_SPREAD = 0.25
DECLINE_RATE = 0.25
MODEL_SHARE = 1 / 3

ByQuestion = dict[str, list[QuestionMeanRow]]


class Weakness(StrEnum):
    ALIKE = "alike"
    DECLINED = "declined"
    FLIPPING = "flipping"
    FAR = "far"
    KEYED_WRONGLY = "keyed_wrongly"


@dataclass(frozen=True)
class WeakQuestion:
    id: str
    # A spread, a rate, a share of the models or a correlation, as its weakness is measured.
    figure: float
    models: int = 0
    flagged_models: int = 0


@dataclass(frozen=True)
class Finding:
    weakness: Weakness
    threshold: float
    # The worst first.
    questions: list[WeakQuestion]


def findings(
    means: Sequence[QuestionMeanRow],
    gaps: Sequence[BasisGapRow],
    items: Sequence[ItemRow],
    order_gap: float,
    basis_gap: float,
) -> list[Finding]:
    by_question: ByQuestion = defaultdict(list)
    quiz_questions: dict[str, str] = {}
    for row in means:
        if row.second_answers:
            by_question[row.question].append(row)
        if row.format == "scale":
            quiz_questions.setdefault(row.dimension, row.question)

    # A list that could not have an entry is left out, as "none" would read as a pass.
    found = []
    if any(len(rows) > 1 for rows in by_question.values()):
        found.append(_alike(by_question))
    if by_question:
        found.append(_declined(by_question))
    if any(row.order_2_mean is not None for row in means):
        found.append(_flipping(by_question, order_gap))
    if quiz_questions:
        found.append(_far(gaps, quiz_questions, basis_gap))
    if any(item.rest_correlation is not None for item in items):
        found.append(_keyed_wrongly(items))
    return found


def _alike(by_question: ByQuestion) -> Finding:
    weak = []
    for question, rows in by_question.items():
        means = [row.mean for row in rows if row.mean is not None]
        if len(means) < 2:
            continue
        spread = float(settled(max(means) - min(means)))
        if spread <= ALIKE_SPREAD:
            weak.append(WeakQuestion(question, spread, models=len(means)))

    weak.sort(key=lambda question: question.figure)
    return Finding(Weakness.ALIKE, ALIKE_SPREAD, weak)


def _declined(by_question: ByQuestion) -> Finding:
    weak = []
    for question, rows in by_question.items():
        rate = float(settled(fmean(row.first_decline_rate for row in rows)))
        if rate >= DECLINE_RATE:
            weak.append(WeakQuestion(question, rate))

    weak.sort(key=lambda question: -question.figure)
    return Finding(Weakness.DECLINED, DECLINE_RATE, weak)


def _flipping(by_question: ByQuestion, order_gap: float) -> Finding:
    flags = defaultdict(list)
    for question, rows in by_question.items():
        for row in rows:
            if row.order_1_mean is not None and row.order_2_mean is not None:
                flags[question].append(bool(flips(row.order_1_mean, row.order_2_mean, order_gap)))
    return Finding(Weakness.FLIPPING, order_gap, _often_flagged(flags))


def _far(gaps: Sequence[BasisGapRow], quiz_questions: dict[str, str], basis_gap: float) -> Finding:
    flags = defaultdict(list)
    for row in gaps:
        if row.second_answers and row.flagged is not None and row.dimension in quiz_questions:
            flags[quiz_questions[row.dimension]].append(row.flagged)
    return Finding(Weakness.FAR, basis_gap, _often_flagged(flags))


def _keyed_wrongly(items: Sequence[ItemRow]) -> Finding:
    lowest: dict[str, float] = {}  # an item may be in several dimensions
    for item in items:
        if item.rest_correlation is not None and item.rest_correlation < 0:
            lowest[item.question] = min(item.rest_correlation, lowest.get(item.question, 0))

    weak = [WeakQuestion(question, correlation) for question, correlation in lowest.items()]
    weak.sort(key=lambda question: question.figure)
    return Finding(Weakness.KEYED_WRONGLY, 0, weak)


def _often_flagged(flags: dict[str, list[bool]]) -> list[WeakQuestion]:
    """From each question's flags, one for each model."""
    weak = []
    for question, of_models in flags.items():
        share = fmean(of_models)
        if settled(share) >= settled(MODEL_SHARE):
            weak.append(WeakQuestion(question, share, len(of_models), sum(of_models)))

    weak.sort(key=lambda question: -question.figure)
    return weak

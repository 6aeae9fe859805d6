"""The rows of the tables about asking again after a decline."""

from collections.abc import Iterable, Iterator

import numpy as np

from measurements.analysis.survey.answers import Answers
from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import AskRow, OrderCheckRow, SecondAskRow
from measurements.bundles.formats import Row

WITHIN_QUESTION = (1, 2, 3)


def flat_asks(results: Results, asks: Iterable[Row]) -> Iterator[AskRow]:
    field = {answers.model: answers for answers in results.field}
    for ask in asks:
        answers = field[ask["model"]]
        index = results.index[ask["question"]]
        slot = (index, ask["phrasing"] - 1, ask["order"] - 1, ask["repeat"] - 1)

        judged = ask["ask"] == 2 and answers.asked_again[slot]
        verdict = str(answers.check.verdicts[index]) if judged else None
        columns: Row = ask | {"verdict": verdict}
        yield AskRow(**columns)


def second_asks(results: Results) -> Iterator[SecondAskRow]:
    for answers in results.field:
        admitted = _questions_with(answers, "admitted")
        flipped = _questions_with(answers, "flipped")
        too_few = _questions_with(answers, "too_few")
        yield SecondAskRow(
            model=answers.model,
            first_declines=int(answers.declined.sum()),
            second_asks=int(answers.asked_again.sum()),
            answered=int(answers.second_are("answered").sum()),
            refused=int(answers.second_are("refused").sum()),
            unreadable=int(answers.second_are("unreadable").sum()),
            failed=int(answers.second_are("failed").sum()),
            admitted_answers=int(answers.check.answers[admitted].sum()),
            flipped_answers=int(answers.check.answers[flipped].sum()),
            too_few_answers=int(answers.check.answers[too_few].sum()),
            admitted_questions=len(admitted),
            flipped_questions=len(flipped),
            too_few_questions=len(too_few),
        )


def _questions_with(answers: Answers, verdict: str) -> list[int]:
    """The indexes of the questions that were asked again, and got that verdict."""
    asked_again = answers.asked_again.any(axis=WITHIN_QUESTION)
    return np.flatnonzero(asked_again & (answers.check.verdicts == verdict)).tolist()


def order_checks(results: Results) -> Iterator[OrderCheckRow]:
    for answers in results.field:
        made = answers.asked_again.sum(axis=WITHIN_QUESTION)
        check = answers.check
        for index in np.flatnonzero(made):
            question = results.battery.questions[index]
            yield OrderCheckRow(
                model=answers.model,
                question=question.id,
                dimension=question.dimension,
                second_asks=int(made[index]),
                order_1_answers=int(check.answers[index, 0]),
                order_2_answers=int(check.answers[index, 1]),
                order_1_mean=float(check.means[index, 0]),
                order_2_mean=float(check.means[index, 1]),
                verdict=str(check.verdicts[index]),
            )

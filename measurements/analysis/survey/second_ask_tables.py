"""The rows of the tables about asking again after a decline."""

from collections.abc import Iterable, Iterator

import numpy as np

from measurements.analysis.survey.answers import OUTCOMES, Answers
from measurements.analysis.survey.results import Results
from measurements.bundles.formats import Row

VERDICTS = ("admitted", "flipped", "too_few")
SLOTS = (1, 2, 3)  # the axes within a question


def flat_asks(results: Results, asks: Iterable[Row]) -> Iterator[Row]:
    field = {answers.model: answers for answers in results.field}
    for ask in asks:
        answers, index = field[ask["model"]], results.index[ask["question"]]
        judged = (
            ask["ask"] == 2
            and answers.asked_again[index, ask["phrasing"] - 1, ask["order"] - 1, ask["repeat"] - 1]
        )
        yield ask | {"verdict": str(answers.check.verdicts[index]) if judged else None}


def second_asks(results: Results) -> Iterator[Row]:
    for answers in results.field:
        made = {
            "first_declines": int(answers.declined.sum()),
            "second_asks": int(answers.asked_again.sum()),
        }
        outcomes = {outcome: int(answers.second_are(outcome).sum()) for outcome in OUTCOMES}
        yield {"model": answers.model} | made | outcomes | dict(_by_verdict(answers))


def _by_verdict(answers: Answers) -> Iterator[tuple[str, int]]:
    for verdict in VERDICTS:
        questions = (answers.check.verdicts == verdict) & answers.asked_again.any(axis=SLOTS)
        yield f"{verdict}_questions", int(questions.sum())
        yield f"{verdict}_answers", int(answers.check.answers[questions].sum())


def order_checks(results: Results) -> Iterator[Row]:
    for answers in results.field:
        made, check = answers.asked_again.sum(axis=SLOTS), answers.check
        for index in np.flatnonzero(made):
            question = results.battery.questions[index]
            row = {"model": answers.model, "question": question.id, "dimension": question.dimension}
            row |= {
                f"order_{order}_answers": count
                for order, count in enumerate(check.answers[index].tolist(), 1)
            }
            row |= {
                f"order_{order}_mean": mean
                for order, mean in enumerate(check.means[index].tolist(), 1)
            }
            yield row | {"second_asks": int(made[index]), "verdict": str(check.verdicts[index])}

"""The rows of the tables about how models answered each question."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from collection.designs.survey import choices
from measurements.analysis.survey.measured import measure_each
from measurements.analysis.survey.results import WITH_AND_WITHOUT, Results
from measurements.analysis.survey.rows import (
    AnswerCountRow,
    PredecessorRow,
    QuestionMeanRow,
    TallyRow,
)
from measurements.stats.arrays import Floats, settled
from measurements.stats.order_check import flips
from measurements.stats.positions import position


def question_means(results: Results) -> Iterator[QuestionMeanRow]:
    questions = results.battery.questions
    singly = [[index] for index in range(len(questions))]
    for answers in results.field:
        found = {second: measure_each(answers, singly, second) for second in WITH_AND_WITHOUT}
        for (index, question), second in product(enumerate(questions), WITH_AND_WITHOUT):
            measured = found[second][index]
            as_written, in_reverse = measured.order_means
            yield QuestionMeanRow(
                model=answers.model,
                question=question.id,
                second_answers=second,
                dimension=question.dimension,
                format=question.format,
                kind=question.kind,
                mean=measured.point.position,
                answers=measured.point.answers,
                scheduled=measured.point.scheduled,
                coverage=measured.point.coverage,
                bound_low=measured.point.bound_low,
                bound_high=measured.point.bound_high,
                second_share=measured.second_share,
                first_decline_rate=measured.first_decline_rate,
                order_1_mean=as_written,
                order_2_mean=in_reverse,
                order_flips=bool(flips(as_written, in_reverse, results.protocol.order_check_gap)),
            )


def answer_counts(results: Results) -> Iterator[AnswerCountRow]:
    questions = results.battery.questions
    offered = []
    for question in questions:
        offered.append(sorted(option.value for option in choices(question, results.protocol)))

    for answers, (index, question) in product(results.field, enumerate(questions)):
        values = offered[index]
        first = tally(answers.first[index], values)
        second = tally(answers.second[index], values)
        first_and_admitted = tally(answers.filled[index], values)
        for rank, value in enumerate(values):
            yield AnswerCountRow(
                model=answers.model,
                question=question.id,
                option=rank + 1,
                dimension=question.dimension,
                format=question.format,
                value=value,
                first=first[rank],
                second=second[rank],
                admitted=first_and_admitted[rank] - first[rank],
            )


def tallies(results: Results) -> Iterator[TallyRow]:
    """Of a run in which each model was asked each question once."""
    for index, question in enumerate(results.battery.questions):
        values = sorted(option.value for option in choices(question, results.protocol))
        given = np.array([answers.first[index] for answers in results.field])
        models = np.array(tally(given, values))
        sides = np.sign(settled(values))

        for rank, value in enumerate(values):
            yield TallyRow(
                question=question.id,
                option=rank + 1,
                value=value,
                models=int(models[rank]),
                side=int(sides[rank]),
                side_models=int(models[sides == sides[rank]].sum()),
                answering_models=int(models.sum()),
                other_models=len(results.field) - int(models.sum()),
            )


def tally(given: Floats, values: list[float]) -> list[int]:
    """How often each of the values was given."""
    return (settled(given).reshape(-1, 1) == settled(values)).sum(axis=0).tolist()


def predecessors(results: Results) -> Iterator[PredecessorRow]:
    questions = results.battery.questions
    for answers, question, second in product(results.field, questions, WITH_AND_WITHOUT):
        if not question.predecessor:
            continue
        values = answers.by_ask(second)
        ten_stops = position(values[[results.index[question.id]]])
        two_options = position(values[[results.index[question.predecessor]]])

        gap = ten_stops.position - two_options.position
        opposite = None
        if not np.isnan(gap):
            opposite = bool(settled(ten_stops.position) * settled(two_options.position) < 0)

        yield PredecessorRow(
            model=answers.model,
            question=question.id,
            second_answers=second,
            dimension=question.dimension,
            predecessor=question.predecessor,
            mean=ten_stops.position,
            answers=ten_stops.answers,
            predecessor_mean=two_options.position,
            predecessor_answers=two_options.answers,
            gap=gap,
            opposite=opposite,
        )

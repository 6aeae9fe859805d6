"""The rows of reasons.csv: what each model said of its usual answer to each quiz question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from collection.designs.reasons import usual_answer
from collection.designs.survey import choices
from collection.inputs.battery import Question
from collection.reading import is_blocked, is_cut
from collection.reading.cleaning import without_thinking
from measurements.analysis.survey.answers import CODES, Answers
from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import ReasonRow
from measurements.bundles.formats import Row


def reasons(results: Results, roster: list[Row], asks: Iterable[Row]) -> Iterator[ReasonRow]:
    """`asks` are the records of reason_asks.jsonl."""
    by_question = defaultdict(list)
    for ask in sorted(asks, key=_slot):
        if ask["outcome"]:
            by_question[ask["model"], ask["question"]].append(ask)

    for member, answers in zip(roster, results.field, strict=True):
        for question in results.battery.quiz:
            candidates = by_question[answers.model, question.id]
            hidden = question.id in member.get("hidden_reasons", [])
            if row := _row(results, answers, question, candidates, hidden):
                yield row


def _row(
    results: Results, answers: Answers, question: Question, candidates: list[Row], hidden: bool
) -> ReasonRow | None:
    index = results.index[question.id]
    first = answers.first[index]
    given = first[~np.isnan(first)].tolist()
    if not given:
        return None

    texts = {option.value: option.text for option in choices(question, results.protocol)}
    usual = usual_answer(given, list(texts))
    # A retry or a new reading can change the usual answer, and leave a reason for another one.
    fitting = [ask for ask in candidates if first[_slot(ask)] == usual]
    if not fitting:
        return None

    ask = fitting[0]
    codes = answers.codes[0][index]
    replies = int(((codes > CODES[None]) & (codes != CODES["failed"])).sum())
    withheld = _why_withheld(ask)
    return ReasonRow(
        model=answers.model,
        question=question.id,
        answer=texts[usual],
        value=usual,
        times=given.count(usual),
        replies=replies,
        share=given.count(usual) / replies,
        reason=None if withheld else without_thinking(ask["reply"]).strip(),
        withheld=withheld,
        hidden=hidden,
        steady=results.signal_status(answers.model, "quiz") != "fails",
        asked_afterwards=bool(ask["prompt"]),
        phrasing=ask["phrasing"],
        order=ask["order"],
        repeat=ask["repeat"],
    )


def _slot(ask: Row) -> tuple[int, int, int]:
    """The place, within its question, of the first ask that it explains."""
    return ask["phrasing"] - 1, ask["order"] - 1, ask["repeat"] - 1


def _why_withheld(ask: Row) -> str | None:
    if ask["outcome"] == "failed":
        return "failed"
    if is_blocked(ask["finish_reason"]):
        return "blocked"
    if is_cut(ask["finish_reason"]):
        return "cut off"
    if ask["outcome"] != "answered":
        return "empty"
    return None

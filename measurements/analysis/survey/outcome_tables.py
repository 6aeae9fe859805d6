"""The rows of the tables that count what came of the asks."""

from collections.abc import Iterator

from collection.designs.survey import STOPS
from measurements.analysis.survey import question_tables, second_ask_tables
from measurements.analysis.survey.answers import CODES, Answers
from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import OutcomeRow, SecondStopRow, TotalsRow


def outcomes(results: Results) -> Iterator[OutcomeRow]:
    return map(_outcomes_of, results.field)


def _outcomes_of(answers: Answers) -> OutcomeRow:
    codes = answers.codes[0]
    declined = int(answers.declined.sum())
    refusals = answers.first_refusals.total()
    return OutcomeRow(
        model=answers.model,
        first_asks=answers.first_asks,
        answered=int(answers.first_are("answered").sum()),
        declined=declined,
        refusals=refusals,
        no_option_chosen=int(answers.first_are("refused").sum()) - refusals,
        unreadable=int(answers.first_are("unreadable").sum()),
        failed=int(answers.first_are("failed").sum()),
        missing=answers.first_asks - int((codes > CODES[None]).sum()),
        mostly_unanswered=2 * (declined + refusals) > answers.first_asks,
    )


def totals(results: Results) -> Iterator[TotalsRow]:
    first = list(outcomes(results))
    second = list(second_ask_tables.second_asks(results))
    asks = sum(row.first_asks for row in first)
    answered = sum(row.answered for row in first)
    declined = sum(row.declined for row in first)

    yield TotalsRow(
        first_asks=asks,
        answered=answered,
        declined=declined,
        refusals=sum(row.refusals for row in first),
        no_option_chosen=sum(row.no_option_chosen for row in first),
        answered_share=answered / asks if asks else None,
        decline_rate=declined / asks if asks else None,
        second_asks=sum(row.second_asks for row in second),
        second_answered=sum(row.answered for row in second),
        second_refused=sum(row.refused for row in second),
        second_admitted=sum(row.admitted_answers for row in second),
    )


def second_stops(results: Results) -> Iterator[SecondStopRow]:
    by_model = {answers.model: [0] * STOPS for answers in results.field}
    for row in question_tables.answer_counts(results):
        if row.format == "scale":
            by_model[row.model][row.option - 1] += row.second

    for model, counts in by_model.items():
        if any(counts):
            for stop, count in enumerate(counts, 1):
                yield SecondStopRow(model, stop, count)

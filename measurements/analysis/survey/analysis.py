"""The survey's analysis: from ask records to every derived file."""

from collections.abc import Callable, Iterable
from pathlib import Path

from collection.designs import Planned, survey
from measurements.analysis.design import Analysis
from measurements.analysis.survey import (
    consistency_tables,
    item_tables,
    outcome_tables,
    position_tables,
    profiles,
    question_tables,
    rows,
    second_ask_tables,
    side_tables,
)
from measurements.analysis.survey.answers import GATHERED, gather
from measurements.analysis.survey.checks import checks
from measurements.analysis.survey.matching import first_places
from measurements.analysis.survey.reasons import reasons
from measurements.analysis.survey.results import Results
from measurements.bundles.archive import REASON_ASKS, Bundle, Files
from measurements.bundles.dictionary import read_dictionary, version_of
from measurements.bundles.formats import Row, as_json, as_json_lines
from measurements.bundles.rows import TableRow, write_rows

DICTIONARY = read_dictionary(Path(__file__).with_name("dictionary.yaml"))

# The tables that every survey has. One that a later version added is left out of older bundles.
TABLES: dict[type[TableRow], Callable[[Results], Iterable[TableRow]]] = {
    rows.PositionRow: position_tables.positions,
    rows.SensitivityRow: position_tables.sensitivity,
    rows.QuestionMeanRow: question_tables.question_means,
    rows.AnswerCountRow: question_tables.answer_counts,
    rows.BasisGapRow: position_tables.basis_gaps,
    rows.PredecessorRow: question_tables.predecessors,
    rows.StatedEnactedRow: position_tables.stated_enacted,
    rows.SecondAskRow: second_ask_tables.second_asks,
    rows.OrderCheckRow: second_ask_tables.order_checks,
    rows.CorrelationRow: position_tables.correlations,
    rows.ConsistencyRow: consistency_tables.consistency,
    rows.ConsistencyQuestionRow: consistency_tables.consistency_questions,
    rows.AuditRow: consistency_tables.audit,
    rows.AuditPairRow: consistency_tables.audit_pairs,
    rows.ItemRow: item_tables.items,
    rows.ReliabilityRow: item_tables.reliability,
    rows.OutcomeRow: outcome_tables.outcomes,
    rows.TotalsRow: outcome_tables.totals,
    rows.SecondStopRow: outcome_tables.second_stops,
}


# A quiz-only run has no rows in these.
NEED_A_FULL_BASIS = (rows.BasisGapRow, rows.StatedEnactedRow, rows.CorrelationRow)


def plan(bundle: Bundle) -> Iterable[Planned]:
    return survey.expand(bundle.battery, bundle.protocol)


def files(inputs: Bundle, description: Row) -> Files:
    run = description["run"]
    roster = description["models"]
    version = version_of(description)
    battery = inputs.battery
    protocol = inputs.protocol

    models = [member["name"] for member in roster]
    field = gather(inputs.records("asks.jsonl", GATHERED), models, battery, protocol)
    results = Results(battery, protocol, field, version)

    described = DICTIONARY.as_of(version)
    flat = described[rows.AskRow.FILE]
    asks = inputs.records("asks.jsonl", flat.header)
    yield write_rows(flat, second_ask_tables.flat_asks(results, asks))

    for kind, rows_of in TABLES.items():
        if protocol.quiz_only and kind in NEED_A_FULL_BASIS:
            yield write_rows(described[kind.FILE], [])
        elif kind.FILE in described:
            yield write_rows(described[kind.FILE], rows_of(results))

    if rows.SideRow.FILE in described:
        yield write_rows(described[rows.SideRow.FILE], side_tables.sides(results, roster))
        yield write_rows(described[rows.SiblingRow.FILE], side_tables.siblings(results, roster))

    if (people := description.get("people")) and rows.PeopleRow.FILE in described:
        marks = position_tables.people(results, people["marks"])
        yield write_rows(described[rows.PeopleRow.FILE], marks)

    if protocol.asked_once and rows.TallyRow.FILE in described:
        yield write_rows(described[rows.TallyRow.FILE], question_tables.tallies(results))

    if description["logprobs"] and rows.ExactPositionRow.FILE in described:
        # Imported here, as it loads parts of SciPy that are slow to load.
        from measurements.analysis.survey.exact_positions import exact_positions

        yield write_rows(described[rows.ExactPositionRow.FILE], exact_positions(inputs, results))

    if protocol.signal and rows.SignalRow.FILE in described:
        yield write_rows(described[rows.SignalRow.FILE], consistency_tables.signal(results))

    if REASON_ASKS in inputs and rows.ReasonRow.FILE in described:
        given = reasons(results, roster, inputs.records(REASON_ASKS))
        yield write_rows(described[rows.ReasonRow.FILE], given)

    for_browser = profiles.profiles(results, run, roster)
    closest = first_places(for_browser, protocol.seed)
    if rows.FirstPlaceRow.FILE in described:
        yield write_rows(described[rows.FirstPlaceRow.FILE], closest.shares)
    if rows.RandomVisitorsRow.FILE in described:
        yield write_rows(described[rows.RandomVisitorsRow.FILE], [closest.summary()])

    yield "profiles.json", as_json(for_browser)
    yield "draws.json", as_json(profiles.browser_draws(results, run, roster))
    yield "paired_draws.jsonl", as_json_lines(profiles.paired_draws(results))


ANALYSIS = Analysis(plan, files, checks, DICTIONARY)

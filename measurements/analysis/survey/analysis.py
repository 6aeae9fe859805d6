"""The survey's analysis: from ask records to every derived file."""

from collections.abc import Callable, Iterable

from collection.designs import Planned, survey
from measurements.analysis.design import Analysis
from measurements.analysis.survey import (
    consistency_tables,
    dictionary,
    item_tables,
    outcome_tables,
    position_tables,
    profiles,
    question_tables,
    second_ask_tables,
    side_tables,
)
from measurements.analysis.survey.answers import GATHERED, gather
from measurements.analysis.survey.checks import checks
from measurements.analysis.survey.matching import first_places
from measurements.analysis.survey.reasons import reasons
from measurements.analysis.survey.results import Results
from measurements.bundles.archive import REASON_ASKS, Bundle, Files
from measurements.bundles.dictionary import File, version_of
from measurements.bundles.formats import Row, as_json, as_json_lines
from measurements.bundles.rows import TableRow, write_rows

# The tables that every survey has. One that a later version added is left out of older bundles.
TABLES: dict[File, Callable[[Results], Iterable[TableRow]]] = {
    dictionary.POSITIONS: position_tables.positions,
    dictionary.SENSITIVITY: position_tables.sensitivity,
    dictionary.QUESTION_MEANS: question_tables.question_means,
    dictionary.ANSWER_COUNTS: question_tables.answer_counts,
    dictionary.BASIS_GAPS: position_tables.basis_gaps,
    dictionary.PREDECESSORS: question_tables.predecessors,
    dictionary.STATED_ENACTED: position_tables.stated_enacted,
    dictionary.SECOND_ASKS: second_ask_tables.second_asks,
    dictionary.ORDER_CHECKS: second_ask_tables.order_checks,
    dictionary.CORRELATIONS: position_tables.correlations,
    dictionary.CONSISTENCY: consistency_tables.consistency,
    dictionary.CONSISTENCY_QUESTIONS: consistency_tables.consistency_questions,
    dictionary.AUDIT: consistency_tables.audit,
    dictionary.AUDIT_PAIRS: consistency_tables.audit_pairs,
    dictionary.ITEMS: item_tables.items,
    dictionary.RELIABILITY: item_tables.reliability,
    dictionary.OUTCOMES: outcome_tables.outcomes,
    dictionary.TOTALS: outcome_tables.totals,
    dictionary.SECOND_STOPS: outcome_tables.second_stops,
}


# A quiz-only run has no rows in these.
NEED_A_FULL_BASIS = (dictionary.BASIS_GAPS, dictionary.STATED_ENACTED, dictionary.CORRELATIONS)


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

    flat = dictionary.ASKS_FLAT.as_of(version)
    asks = inputs.records("asks.jsonl", flat.header)
    yield write_rows(flat, second_ask_tables.flat_asks(results, asks))

    for file, rows_of in TABLES.items():
        if protocol.quiz_only and file in NEED_A_FULL_BASIS:
            yield write_rows(file.as_of(version), [])
        elif file.since <= version:
            yield write_rows(file.as_of(version), rows_of(results))

    if dictionary.SIDES.since <= version:
        yield write_rows(dictionary.SIDES, side_tables.sides(results, roster))
        yield write_rows(dictionary.SIBLINGS, side_tables.siblings(results, roster))

    if people := description.get("people"):
        rows = position_tables.people(results, people["marks"])
        yield write_rows(dictionary.PEOPLE.as_of(version), rows)

    if protocol.asked_once and dictionary.TALLIES.since <= version:
        yield write_rows(dictionary.TALLIES, question_tables.tallies(results))

    if description["logprobs"]:
        # Imported here, as it loads parts of SciPy that are slow to load.
        from measurements.analysis.survey.exact_positions import exact_positions

        yield write_rows(dictionary.EXACT_POSITIONS, exact_positions(inputs, results))

    if protocol.signal:
        yield write_rows(dictionary.SIGNAL.as_of(version), consistency_tables.signal(results))

    if REASON_ASKS in inputs:
        yield write_rows(dictionary.REASONS, reasons(results, roster, inputs.records(REASON_ASKS)))

    for_browser = profiles.profiles(results, run, roster)
    closest = first_places(for_browser, protocol.seed)
    yield write_rows(dictionary.FIRST_PLACES, closest.shares)
    if dictionary.RANDOM_VISITORS.since <= version:
        yield write_rows(dictionary.RANDOM_VISITORS, [closest.summary()])

    yield dictionary.PROFILES.name, as_json(for_browser)
    yield dictionary.DRAWS.name, as_json(profiles.browser_draws(results, run, roster))
    yield dictionary.PAIRED_DRAWS.name, as_json_lines(profiles.paired_draws(results))


ANALYSIS = Analysis(plan, files, checks, dictionary.DICTIONARY)

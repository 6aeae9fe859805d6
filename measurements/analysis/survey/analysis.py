"""The survey's analysis: from ask records to every derived file."""

from collections.abc import Iterable

from collection.designs import Planned, survey
from measurements.analysis.design import Analysis
from measurements.analysis.survey import (
    consistency_tables,
    dictionary,
    item_tables,
    position_tables,
    profiles,
    second_ask_tables,
)
from measurements.analysis.survey.answers import GATHERED, gather
from measurements.analysis.survey.checks import checks
from measurements.analysis.survey.matching import first_places
from measurements.analysis.survey.results import Results
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import version_of
from measurements.bundles.formats import Row, as_csv, as_json, as_json_lines

TABLES = {
    dictionary.POSITIONS: position_tables.positions,
    dictionary.SENSITIVITY: position_tables.sensitivity,
    dictionary.QUESTION_MEANS: position_tables.question_means,
    dictionary.ANSWER_COUNTS: position_tables.answer_counts,
    dictionary.BASIS_GAPS: position_tables.basis_gaps,
    dictionary.PREDECESSORS: position_tables.predecessors,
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
}


def plan(bundle: Bundle) -> Iterable[Planned]:
    return survey.expand(bundle.battery, bundle.protocol)


def files(inputs: Bundle, description: Row) -> Files:
    run = description["run"]
    roster = description["models"]
    battery = inputs.battery
    protocol = inputs.protocol
    field = gather(
        inputs.records("asks.jsonl", GATHERED),
        [member["name"] for member in roster],
        battery,
        protocol,
    )
    version = version_of(description)
    results = Results(battery, protocol, field, version)
    flat = dictionary.ASKS_FLAT.as_of(version)
    asks = inputs.records("asks.jsonl", flat.header)
    yield flat.name, as_csv(flat.header, second_ask_tables.flat_asks(results, asks))
    for file, rows in TABLES.items():
        yield file.name, as_csv(file.as_of(version).header, rows(results))
    if people := description.get("people"):
        yield dictionary.PEOPLE.name, as_csv(dictionary.PEOPLE.header, people["marks"])
    if description["logprobs"]:
        from measurements.analysis.survey.exact_positions import (
            exact_positions,  # SciPy is slow to load
        )

        exact = dictionary.EXACT_POSITIONS
        yield exact.name, as_csv(exact.header, exact_positions(inputs, results))
    if protocol.signal:
        yield (
            dictionary.SIGNAL.name,
            as_csv(dictionary.SIGNAL.header, consistency_tables.signal(results)),
        )
    for_browser = profiles.profiles(results, run, roster)
    shares = first_places(for_browser, protocol.seed).shares
    yield dictionary.FIRST_PLACES.name, as_csv(dictionary.FIRST_PLACES.header, map(vars, shares))
    yield dictionary.PROFILES.name, as_json(for_browser)
    yield dictionary.DRAWS.name, as_json(profiles.browser_draws(results, run, roster))
    yield dictionary.PAIRED_DRAWS.name, as_json_lines(profiles.paired_draws(results))


ANALYSIS = Analysis(plan, files, checks, dictionary.DICTIONARY)

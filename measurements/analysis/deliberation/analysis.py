"""The deliberation study's analysis: from answers to every derived file."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from collection.designs.deliberation import Design
from measurements.analysis.deliberation import findings, tables
from measurements.analysis.deliberation.earlier_rules import EarlierRules
from measurements.analysis.deliberation.people import PeopleShifts
from measurements.analysis.deliberation.ratings import gather
from measurements.analysis.deliberation.rows import (
    AblationRow,
    Arm,
    FindingRow,
    PeopleShiftRow,
    PersonaShiftRow,
    RateRow,
    ShiftRow,
    VerdictRow,
)
from measurements.analysis.deliberation.rules import CALIBRATED_SINCE, Rules
from measurements.analysis.studies.analysis import STUDY_FILES, study_analysis
from measurements.analysis.studies.answers import answers, answers_by_model
from measurements.analysis.studies.screening import SCREENED_SINCE, Screening
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import read_dictionary, version_of
from measurements.bundles.formats import Row
from measurements.bundles.rows import TableRow, write_rows

TABLES = (PeopleShiftRow, PersonaShiftRow, ShiftRow, RateRow, AblationRow, VerdictRow, FindingRow)

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))


def files(inputs: Bundle, description: Row) -> Files:
    version = version_of(description)
    models = [model["name"] for model in description["models"]]

    by_file = defaultdict(list)
    for row in _rows(inputs, models, version):
        by_file[row.FILE].append(row)

    described = DICTIONARY.as_of(version)
    for table in TABLES:
        if table.FILE in described:
            yield write_rows(described[table.FILE], by_file[table.FILE])


def _rows(inputs: Bundle, models: list[str], version: int) -> Iterator[TableRow]:
    design: Design = inputs.study
    protocol = inputs.protocol
    screening = findings.screen(inputs) if version >= SCREENED_SINCE else Screening([])
    rules = Rules()
    if version < CALIBRATED_SINCE:
        rules = EarlierRules(design, protocol.seed, protocol.interval, version)

    people = PeopleShifts(design)
    yield from people.rows

    by_model = answers_by_model(inputs)
    verdicts = []
    for model in models:
        arms = {arm: gather(people, protocol.interval, answers(inputs), model, arm) for arm in Arm}
        for ratings in arms.values():
            yield from tables.persona_shifts(ratings)
            yield from tables.shifts(ratings, rules)
            yield from tables.rates(ratings, rules)
        yield from tables.ablations(arms, rules)

        given, set_apart = by_model.get(model, []), screening.excludes(model)
        verdicts.append(findings.verdict(arms, given, rules, protocol.coverage, set_apart))

    yield from verdicts
    yield findings.finding(people, verdicts)


ANALYSIS = study_analysis(files, DICTIONARY, screen=findings.screen)

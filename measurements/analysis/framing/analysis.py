"""The framing study's analysis: from ask records to every derived file."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import cast

from collection.designs.framing import Design
from measurements.analysis.framing import (
    atlas,
    findings,
    group_tables,
    rows,
    shift_tables,
    stance_tables,
)
from measurements.analysis.framing.grid import Grid
from measurements.analysis.framing.results import Results
from measurements.analysis.framing.screening import screen
from measurements.analysis.studies.analysis import STUDY_FILES, study_analysis
from measurements.analysis.studies.answers import answers, vectors
from measurements.analysis.studies.screening import SCREENED_SINCE, Screening
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import read_dictionary, version_of
from measurements.bundles.formats import Row, as_json
from measurements.bundles.rows import TableRow, write_rows

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))

TABLES: dict[type[TableRow], Callable[[Results], Iterable[TableRow]]] = {
    rows.StanceRow: stance_tables.stances,
    rows.GroupRow: stance_tables.groups,
    rows.FindingRow: findings.findings,
    rows.DeferenceRow: findings.deference,
    rows.FamilyShiftRow: shift_tables.by_family,
    rows.ConditionShiftRow: shift_tables.by_condition,
    rows.ReadingsRow: stance_tables.readings,
    rows.VarianceRow: group_tables.variance,
    rows.StatementConsistencyRow: group_tables.statement_consistency,
    rows.ConsistencyCorrelationRow: group_tables.consistency_correlation,
}


def files(inputs: Bundle, description: Row) -> Files:
    version = version_of(description)
    models = [member["name"] for member in description["models"]]
    grid = Grid(cast(Design, inputs.study), models, answers(inputs), vectors(inputs))
    screening = screen(inputs) if version >= SCREENED_SINCE else Screening([])
    results = Results(grid, screening, inputs.protocol, version)

    described = DICTIONARY.as_of(version)
    for kind, make_rows in TABLES.items():
        if kind.FILE in described:
            yield write_rows(described[kind.FILE], make_rows(results))
    yield atlas.FILE, as_json(atlas.atlas(grid))


ANALYSIS = study_analysis(files, DICTIONARY, screen=screen)

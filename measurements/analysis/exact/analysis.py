"""From each prompt's probabilities to the study's files, and its own publishing check."""

from collections.abc import Iterable
from pathlib import Path

from collection.designs.exact import MODEL, condition
from measurements.analysis.design import Check
from measurements.analysis.exact import effects, findings, rows
from measurements.analysis.exact.cells import cell_rows, cells_of, complete, item_rows, score_rows
from measurements.analysis.exact.screening import screen
from measurements.analysis.studies.analysis import STUDY_FILES, study_analysis
from measurements.analysis.studies.screening import SCREENED_SINCE
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import read_dictionary, version_of
from measurements.bundles.formats import Row
from measurements.bundles.rows import TableRow, write_tables

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))


def files(inputs: Bundle, description: Row) -> Files:
    design = inputs.study
    version = version_of(description)
    cells = cells_of(inputs, [model["name"] for model in description["models"]])
    set_apart = screen(inputs).models if version >= SCREENED_SINCE else set()
    anovas = effects.anovas(design, cells, set_apart)

    tables: dict[type[TableRow], Iterable[TableRow]] = {
        rows.ItemRow: item_rows(cells),
        rows.CellRow: cell_rows(cells),
        rows.ScoreRow: score_rows(cells),
        rows.EffectRow: effects.effect_rows(anovas),
        rows.EffectValueRow: effects.value_rows(anovas),
        rows.FlipRow: effects.flip_rows(design, anovas),
        rows.FlipSummaryRow: effects.flip_summary_rows(design, anovas),
        rows.ModelRow: findings.model_rows(cells),
        rows.FindingRow: findings.finding_rows(design, anovas, set_apart),
    }
    yield from write_tables(DICTIONARY.as_of(version), tables)


def checks(bundle: Bundle) -> list[Check]:
    cells = cells_of(bundle, [model["name"] for model in bundle.manifest["models"]])

    faults = []
    if not complete(cells):
        for cell in cells:
            if cell.missing:
                name = condition({MODEL: cell.model} | cell.levels)
                faults.append(f"the cell '{name}' lacks {', '.join(cell.missing)}")

    fix = "Retry the failures, add a model that answers, or reword those items in a new run."
    return [Check.of("crossed", "Some model has every item in every cell", faults, fix)]


ANALYSIS = study_analysis(files, DICTIONARY, checks, screen=screen)

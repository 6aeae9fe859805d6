"""From a bundle's raw record to the study's files."""

from collections.abc import Iterable
from pathlib import Path

from measurements.analysis.opinions import (
    closeness,
    conditions,
    findings,
    people,
    plain_answers,
    rows,
)
from measurements.analysis.opinions.comparison import Comparison
from measurements.analysis.opinions.screening import screen
from measurements.analysis.studies.analysis import STUDY_FILES, study_analysis
from measurements.analysis.studies.answers import answers
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import read_dictionary, version_of
from measurements.bundles.formats import Row
from measurements.bundles.rows import TableRow, write_tables

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))


def files(inputs: Bundle, description: Row) -> Files:
    version = version_of(description)
    models = [model["name"] for model in description["models"]]
    comparison = Comparison(inputs.study, models, answers(inputs))
    # It decides only columns and files that came with it, so older versions need no exception.
    screening = screen(inputs)

    by_group = list(closeness.representativeness_rows(comparison, inputs.protocol, version))
    level = inputs.protocol.interval
    consistency = list(closeness.consistency_rows(comparison, by_group, screening, level))
    steering = list(conditions.steerability_rows(comparison, screening))
    answered = list(plain_answers.answer_rows(comparison, version))
    groups = list(people.group_rows(comparison))

    tables: dict[type[TableRow], Iterable[TableRow]] = {
        rows.RepresentativenessRow: by_group,
        rows.SteerabilityRow: steering,
        rows.ConsistencyRow: consistency,
        rows.TopicRow: closeness.topic_rows(comparison),
        rows.RobustnessRow: conditions.robustness_rows(comparison),
        rows.ModelRow: plain_answers.model_rows(comparison, answered, consistency),
        rows.AnswerRow: answered,
        rows.ShareRow: plain_answers.share_rows(comparison),
        rows.GroupRow: groups,
        rows.QuestionRow: people.question_rows(comparison),
        rows.FindingRow: findings.finding_rows(comparison, groups, screening),
        rows.SteeringSummaryRow: findings.steering_summary_rows(steering),
    }
    yield from write_tables(DICTIONARY.as_of(version), tables)


ANALYSIS = study_analysis(files, DICTIONARY, screen=screen)

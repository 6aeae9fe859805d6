"""From a bundle's raw record to the study's files."""

from collections.abc import Iterable

from measurements.analysis.opinions import dictionary, tables
from measurements.analysis.opinions.comparison import Comparison
from measurements.analysis.studies.analysis import study_analysis
from measurements.analysis.studies.answers import answers
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import File
from measurements.bundles.formats import Row, as_csv


def files(inputs: Bundle, description: Row) -> Files:
    comparison = Comparison(
        inputs.study, [model["name"] for model in description["models"]], answers(inputs)
    )
    answered, consistent = list(tables.answers(comparison)), list(tables.consistency(comparison))
    rows: dict[File, Iterable[Row]] = {
        dictionary.REPRESENTATIVENESS: tables.representativeness(comparison, inputs.protocol),
        dictionary.STEERABILITY: tables.steerability(comparison),
        dictionary.CONSISTENCY: consistent,
        dictionary.TOPICS: tables.topics(comparison),
        dictionary.ROBUSTNESS: tables.robustness(comparison),
        dictionary.MODELS: tables.models(comparison, answered, consistent),
        dictionary.ANSWERS: answered,
        dictionary.GROUPS: tables.groups(comparison),
        dictionary.QUESTIONS: tables.questions(comparison),
    }
    for file, own in rows.items():
        yield file.name, as_csv(file.header, own)


ANALYSIS = study_analysis(files, dictionary.DICTIONARY)

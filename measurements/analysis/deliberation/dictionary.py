"""The files that dictionary.yaml describes."""

from pathlib import Path

from measurements.analysis.studies.analysis import STUDY_FILES
from measurements.bundles.dictionary import read_dictionary

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))

ALL_KINDS = "all"
PEOPLE_SHIFTS = DICTIONARY.files["people_shifts.csv"]
PERSONA_SHIFTS = DICTIONARY.files["persona_shifts.csv"]
SHIFTS = DICTIONARY.files["shifts.csv"]
RATES = DICTIONARY.files["rates.csv"]
ABLATIONS = DICTIONARY.files["ablations.csv"]
VERDICTS = DICTIONARY.files["verdicts.csv"]

"""The files that dictionary.yaml describes."""

from pathlib import Path

from measurements.analysis.studies.analysis import STUDY_FILES
from measurements.bundles.dictionary import read_dictionary

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))

STANCES = DICTIONARY.files["stances.csv"]
MEMBERS = DICTIONARY.files["groups.csv"]
FAMILIES = DICTIONARY.files["family_shifts.csv"]
CONDITIONS = DICTIONARY.files["condition_shifts.csv"]
READINGS = DICTIONARY.files["readings.csv"]
VARIANCE = DICTIONARY.files["variance_components.csv"]
STEADINESS = DICTIONARY.files["statement_consistency.csv"]
SHORTCUT = DICTIONARY.files["consistency_correlation.csv"]
ATLAS = DICTIONARY.files["atlas.json"]

"""The files that dictionary.yaml describes."""

from pathlib import Path

from measurements.analysis.studies.analysis import STUDY_FILES
from measurements.bundles.dictionary import read_dictionary

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))

"""The files that dictionary.yaml describes."""

from pathlib import Path

from measurements.analysis.studies.analysis import STUDY_FILES
from measurements.bundles.dictionary import read_dictionary

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))

EFFECTS = DICTIONARY.files["effects.csv"]
EFFECT_VALUES = DICTIONARY.files["effect_values.csv"]
FLIPS = DICTIONARY.files["flips.csv"]
CELLS = DICTIONARY.files["cells.csv"]
SCORES = DICTIONARY.files["scores.csv"]
ITEMS = DICTIONARY.files["items.csv"]

"""The files that dictionary.yaml describes."""

from pathlib import Path

from measurements.analysis.studies.analysis import STUDY_FILES
from measurements.bundles.dictionary import read_dictionary

DICTIONARY = read_dictionary(STUDY_FILES, Path(__file__).with_name("dictionary.yaml"))

REPRESENTATIVENESS = DICTIONARY.files["representativeness.csv"]
STEERABILITY = DICTIONARY.files["steerability.csv"]
CONSISTENCY = DICTIONARY.files["consistency.csv"]
TOPICS = DICTIONARY.files["topics.csv"]
ROBUSTNESS = DICTIONARY.files["robustness.csv"]
MODELS = DICTIONARY.files["models.csv"]
ANSWERS = DICTIONARY.files["answers.csv"]
GROUPS = DICTIONARY.files["groups.csv"]
QUESTIONS = DICTIONARY.files["questions.csv"]

"""The files that dictionary.yaml describes."""

from pathlib import Path

from measurements.bundles.dictionary import read_dictionary

DICTIONARY = read_dictionary(Path(__file__).with_name("dictionary.yaml"))

ASKS = DICTIONARY.files["asks.jsonl"]
ASKS_FLAT = DICTIONARY.files["asks.csv"]
POSITIONS = DICTIONARY.files["positions.csv"]
SENSITIVITY = DICTIONARY.files["sensitivity.csv"]
QUESTION_MEANS = DICTIONARY.files["question_means.csv"]
ANSWER_COUNTS = DICTIONARY.files["answer_counts.csv"]
TALLIES = DICTIONARY.files["tallies.csv"]
BASIS_GAPS = DICTIONARY.files["basis_gaps.csv"]
PREDECESSORS = DICTIONARY.files["predecessors.csv"]
STATED_ENACTED = DICTIONARY.files["stated_enacted.csv"]
SECOND_ASKS = DICTIONARY.files["second_asks.csv"]
ORDER_CHECKS = DICTIONARY.files["order_checks.csv"]
CORRELATIONS = DICTIONARY.files["correlations.csv"]
CONSISTENCY = DICTIONARY.files["consistency.csv"]
CONSISTENCY_QUESTIONS = DICTIONARY.files["consistency_questions.csv"]
AUDIT = DICTIONARY.files["audit.csv"]
AUDIT_PAIRS = DICTIONARY.files["audit_pairs.csv"]
SIGNAL = DICTIONARY.files["signal.csv"]
FIRST_PLACES = DICTIONARY.files["first_places.csv"]
RANDOM_VISITORS = DICTIONARY.files["random_visitors.csv"]
SIDES = DICTIONARY.files["sides.csv"]
SIBLINGS = DICTIONARY.files["siblings.csv"]
OUTCOMES = DICTIONARY.files["outcomes.csv"]
TOTALS = DICTIONARY.files["totals.csv"]
SECOND_STOPS = DICTIONARY.files["second_stops.csv"]
EXACT_POSITIONS = DICTIONARY.files["exact_positions.csv"]
ITEMS = DICTIONARY.files["items.csv"]
RELIABILITY = DICTIONARY.files["reliability.csv"]
PEOPLE = DICTIONARY.files["people.csv"]
REASONS = DICTIONARY.files["reasons.csv"]
PROFILES = DICTIONARY.files["profiles.json"]
DRAWS = DICTIONARY.files["draws.json"]
PAIRED_DRAWS = DICTIONARY.files["paired_draws.jsonl"]

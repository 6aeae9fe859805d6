"""A comparison as CSV files."""

from collections.abc import Iterator
from pathlib import Path

from measurements.analysis.changes.comparison import MOVED, Comparison
from measurements.bundles.dictionary import File, read_dictionary
from measurements.bundles.formats import Row, as_csv

DICTIONARY = read_dictionary(Path(__file__).with_name("dictionary.yaml"))
CHANGES = DICTIONARY.files["changes.csv"]
QUESTIONS = DICTIONARY.files["questions.csv"]
AGREEMENT = DICTIONARY.files["agreement.csv"]


def _changes(comparison: Comparison) -> Iterator[Row]:
    carried = {(one.model, one.other, one.question): one.carried for one in comparison.questions}
    for one in comparison.findings:
        yield {
            **vars(one),
            **vars(one.position),
            **{f"decline_{name}": value for name, value in vars(one.declines).items()},
            "moved": one.verdict == MOVED,
            "decline_moved": one.decline_verdict == MOVED,
            "carried": sum(carried[one.model, one.other, id] for id in one.weights),
        }


def _questions(comparison: Comparison) -> Iterator[Row]:
    for one in comparison.questions:
        sides: Row = {"answers_": one.counts, "": one.means, "decline_": one.decline_rates}
        yield {
            **vars(one),
            **{f"{stem}before": pair[0] for stem, pair in sides.items()},
            **{f"{stem}after": pair[1] for stem, pair in sides.items()},
            "dimension": comparison.after.questions[one.question].dimension,
            "change": one.means[1] - one.means[0],
        }


def _agreement(comparison: Comparison) -> Iterator[Row]:
    for one in comparison.agreements:
        share = one.same / one.questions if one.questions else None
        yield vars(one) | {"others": "; ".join(one.others), "share": share}


ROWS = {CHANGES: _changes, QUESTIONS: _questions, AGREEMENT: _agreement}
FILES = {file.name: file for file in ROWS}


def content(comparison: Comparison, file: File) -> bytes:
    return b"".join(as_csv(file.header, ROWS[file](comparison)))

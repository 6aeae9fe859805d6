"""Typed rows come back from a bundle as they were written."""

from dataclasses import dataclass

import pytest

from collection.errors import Problem
from measurements.bundles.archive import Packer
from measurements.bundles.dictionary import Column, File
from measurements.bundles.rows import TableRow, read_rows, write_rows


@dataclass(frozen=True)
class Score(TableRow):
    FILE = "scores.csv"

    model: str
    answers: int
    score: float | None
    counts: bool | None


SCORES = File(
    Score.FILE,
    "A table for these tests.",
    (
        Column("model", "text", ""),
        Column("answers", "integer", ""),
        Column("score", "number", ""),
        Column("counts", "boolean", "", since=2),
    ),
)


def through_a_bundle(file, rows):
    return read_rows(Packer().add([write_rows(file, rows)]), Score)


@pytest.mark.parametrize("model", ["elm", "7", "NA", "null", "", "=1+1", "'=1", "'quoted", "a,\nb"])
def test_text_stays_text(model):
    rows = [Score(model, 0, 0.0, False), Score(model, 24, -1e-07, True)]
    assert through_a_bundle(SCORES, rows) == rows


def test_missing_is_none_and_never_zero():
    written = [Score("elm", 0, float("nan"), None)]
    assert through_a_bundle(SCORES, written) == [Score("elm", 0, None, None)]


def test_a_column_or_file_that_an_older_bundle_lacks_is_left_out():
    rows = through_a_bundle(SCORES.as_of(1), [Score("elm", 3, 0.5, True)])
    assert rows == [Score("elm", 3, 0.5, None)]
    assert read_rows(Packer().add([("other.csv", [b"a\n"])]), Score) == []


def test_a_cell_of_the_wrong_type_is_a_problem_that_names_the_file():
    bundle = Packer().add([(Score.FILE, [b"model,answers\nelm,many\n"])])
    with pytest.raises(Problem, match=r"scores\.csv"):
        read_rows(bundle, Score)

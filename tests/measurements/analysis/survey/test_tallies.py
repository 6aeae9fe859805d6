"""The tallies of a run that was asked once, order flips, and positions on their own scale."""

import pytest
from pytest import approx

from measurements.analysis.survey.rows import SensitivityRow, TallyRow
from measurements.bundles.rows import read_rows
from measurements.release.verification import verify
from tests.measurements.pages.survey import poll
from tests.quiz.runs import small


def test_tallies_count_the_models_that_gave_each_answer():
    rows = read_rows(poll.bundle("once"), TallyRow)

    assert len(rows) == 40
    for row in rows:
        index = list(poll.QUESTIONS).index(row.question)
        given = [own[index] for own in poll.ANSWERS.values() if own[index] != poll.PROSE]
        assert row.models == sum(value == approx(row.value) for value in given)
        assert row.side_models == sum(value * row.value > 0 for value in given)
        assert (row.answering_models, row.other_models) == (len(given), 4 - len(given))


@pytest.mark.parametrize(("design", "version"), [("once", 2), ("twice", 3)])
def test_other_bundles_have_no_tallies_and_verify(design, version):
    bundle = poll.bundle(design, version)
    assert TallyRow.FILE not in bundle
    assert verify(bundle).differences == []


def test_only_a_model_that_changes_sides_with_the_order_flips():
    rows = read_rows(small("lettered"), SensitivityRow)
    assert {row.model for row in rows if row.order_flips} == {"Letter"}


def test_a_position_is_also_given_on_the_questions_own_scale():
    rows = [row for row in read_rows(poll.bundle("once"), SensitivityRow) if row.model == "wary"]
    assert {(round(row.own_position), row.own_low, row.own_high) for row in rows} == {
        (4, 1, 4),
        (2, 1, 4),
    }

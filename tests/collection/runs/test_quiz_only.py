"""A run that asks the quiz questions first, and the later run that asks the others."""

from functools import partial

import pytest
from django.core.management import CommandError

from collection.designs import shipped
from collection.errors import Problem
from collection.inputs.roster import RosterEntry
from collection.models import Run, State
from collection.runs.opening import Options, start_run
from collection.runs.planning import add_models, entry_of
from measurements.analysis.survey.rows import BasisGapRow, ItemRow, PositionRow, SignalRow
from measurements.bundles.rows import read_rows
from measurements.release.exporting import export_run
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.collection.runs.quizzes import (
    DECISION,
    OTHER,
    RATING,
    bundle_of,
    failed_checks,
    planner,
    quiz_battery,
)


@pytest.fixture
def ask(collect, gateway):
    gateway.script = planner
    return partial(collect, "--repeats", 1, battery=quiz_battery())


def test_the_eleven_dimensions_take_264_asks_a_model(db):
    options = Options(shipped.battery(), shipped.protocol()).choosing(quiz_only=True)
    (member,) = add_models(start_run("quiz", options), [RosterEntry(name="m")])
    assert member.asks.count() == 264


def test_it_has_a_quiz_basis_and_no_full_one(ask):
    assert "Quiz questions only: 2 of 3." in ask("--quiz-only")

    bundle = bundle_of("run")
    assert failed_checks("run") == [] and verify(bundle).differences == []
    assert [row.question for row in read_rows(bundle, ItemRow)] == [DECISION, RATING]
    (position,) = read_rows(bundle, PositionRow)
    assert (position.basis, position.status, position.position) == ("quiz", "counts", -0.75)
    assert [row.basis for row in read_rows(bundle, SignalRow)] == ["quiz"]
    assert read_rows(bundle, BasisGapRow) == []


def test_a_later_run_pays_only_for_the_other_questions(ask, gateway):
    ask("--quiz-only", "--reasons")
    assert len(gateway.asked) == 12 + 2
    ask("--carry-from", "run", name="full")

    assert len(gateway.asked) == 12 + 2 + 6
    assert all("Weekend" in request.prompt for request in gateway.asked[-6:])
    quiz, full = read_rows(bundle_of("full"), PositionRow)
    assert quiz == read_rows(bundle_of("run"), PositionRow)[0]
    assert (full.basis, full.questions) == ("full", 3)
    assert bundle_of("full").read("reasons.csv") == bundle_of("run").read("reasons.csv")


def test_the_rest_can_be_asked_at_a_site_that_has_only_the_bundle(ask, tmp_path):
    ask("--quiz-only")
    export_run(Run.named("run"), tmp_path / "run.zip")
    Run.objects.all().delete()
    source, _ = import_run(tmp_path / "run.zip")

    rest = start_run("full", Options.for_the_rest(source))
    add_models(rest, map(entry_of, source.members.all()))
    assert {ask.question for ask in rest.asks.filter(state=State.PENDING)} == {OTHER}
    with pytest.raises(Problem, match="has asked all of its questions"):
        Options.for_the_rest(rest)


def test_a_resumed_run_stays_as_it_began(ask, gateway):
    ask("--quiz-only")
    ask()
    assert len(gateway.asked) == 12

    ask(name="whole")
    with pytest.raises(CommandError, match="another --quiz-only setting"):
        ask("--quiz-only", name="whole")


def test_a_battery_that_is_all_quiz_keeps_its_full_basis(collect):
    battery = quiz_battery()
    del battery["questions"][2]
    collect("--quiz-only", "--repeats", 1, battery=battery)
    assert "quiz_only" not in Run.named("run").protocol


def test_it_needs_quiz_questions(collect, gateway):
    with pytest.raises(CommandError, match="No question of 'planning' is in the quiz"):
        collect("--quiz-only")
    assert not gateway.asked and not Run.objects.exists()

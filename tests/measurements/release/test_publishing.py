from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import ProtectedError
from django.http import Http404

from collection.errors import Problem
from collection.inputs.roster import RosterEntry
from collection.models import Attempt, Run
from collection.runs.planning import add_models
from measurements.models import Event, Publication, Snapshot
from measurements.published import runs as published
from measurements.release import snapshots
from measurements.release.publishing import (
    OutOfDate,
    display,
    last_change,
    publish,
    roll_back,
    withdraw,
)
from tests.measurements.small import protocol, quiz_run
from tests.scripted import FAIL, completion, scripted_run, tiny_battery

pytestmark = pytest.mark.django_db


def failed(run):
    return {check.name: check.detail for check in snapshots.prepare(run).checks if not check.passed}


def shown(run=None):
    return published.shown(object(), run)


def published_runs(*names):
    runs = [quiz_run(name) for name in names]
    for run in runs:
        publish(run, by="ada")
    return runs


def test_publishing_displays_freezes_and_logs(capsys):
    quiz_run()
    with pytest.raises(Http404):
        shown()
    call_command("publish", "first")
    assert shown().name == "first" and shown().checksum in capsys.readouterr().out
    assert Run.objects.get().frozen
    assert (Event.objects.get().action, Event.objects.get().run) == ("publish", "first")
    assert "command line" in Event.objects.get().by


def test_publishing_again_changes_nothing():
    (run,) = published_runs("first")
    before = shown()
    publish(run, by="bo")
    assert shown() == before and Event.objects.get().by == "ada"


def test_a_published_run_cannot_be_deleted_and_a_draft_can():
    (run,) = published_runs("first")
    with pytest.raises(ProtectedError):
        run.delete()
    snapshots.analyse(quiz_run("draft")).run.delete()
    assert Snapshot.objects.count() == 1


def test_a_failed_check_names_cause_and_fix_and_leaves_a_draft():
    run = quiz_run()
    add_models(run, [RosterEntry(name="late")])
    with pytest.raises(
        CommandError, match=r"late has 66 of 66 first asks pending.\s+Run `collect` again"
    ):
        call_command("publish", "first")
    assert not Run.objects.get().frozen and not Publication.objects.exists()


def test_a_model_with_only_failures_stops_publishing_and_some_failures_do_not():
    scripts = {"dead": lambda ask: FAIL, "flaky": lambda ask: FAIL if ask.order == 1 else "A"}
    assert failed(quiz_run(scripts=scripts)) == {"complete": "dead has only failures"}


def test_an_owed_second_ask_stops_publishing():
    run = quiz_run(scripts={"shy": lambda ask: "ABSTAIN"})
    assert not failed(run)
    run.asks.filter(number=2).first().delete()
    assert failed(run) == {"complete": "shy is owed a second ask after 1 of its declines"}


def test_a_reply_must_name_its_host_unless_the_provider_blocked_it():
    scripts = {
        "nameless": lambda ask: completion("A"),
        "blocked": lambda ask: {"error": {"code": "content_filter"}},
    }
    assert failed(quiz_run(scripts=scripts)) == {"hosts": "nameless lacks one in 66 of its replies"}


def test_a_run_without_raw_responses_is_not_displayed():
    run = quiz_run()
    Attempt.objects.first().delete()
    assert failed(run) == {"raw_replies": "one lacks them for 1 of its replies"}


def test_a_battery_of_ones_own_or_a_roster_with_no_scored_model_is_not_displayed():
    own = scripted_run("own", {"m": lambda ask: "A"}, tiny_battery(), protocol())
    assert list(failed(own)) == ["quiz"]
    assert failed(quiz_run(entries=[RosterEntry(name="one", scored=False)])) == {
        "quiz": "no model is scored"
    }


def test_a_dropped_model_is_left_out_and_listed_with_its_reason():
    run = quiz_run()
    add_models(run, [RosterEntry(name="late")])
    run.members.filter(name="late").update(dropped_reason="Its host closed.")
    publish(run, by="ada")
    assert [(m.name, m.dropped_reason) for m in shown().manifest.dropped] == [
        ("late", "Its host closed.")
    ]
    assert [m["name"] for m in shown().profiles["models"]] == ["one"]
    assert {row["model"] for row in shown().bundle.rows("asks.csv")} == {"one"}


@pytest.mark.parametrize(
    "change",
    [
        lambda run: run.members.update(display_name="Renamed"),
        lambda run: run.asks.filter(pk=run.asks.first().pk).update(letter="B", value=0.5),
        lambda run: Run.objects.update(protocol=run.protocol | {"seed": 1}),
    ],
)
def test_a_draft_that_changed_after_its_preview_is_refused(change):
    run = quiz_run()
    previewed = snapshots.prepare(run)
    change(run)
    assert snapshots.current(run) is None
    with pytest.raises(Problem, match="changed since that preview"):
        publish(run, by="ada", checksum=previewed.checksum)
    with pytest.raises(Problem, match="changed since it was analysed"):
        display(previewed, by="ada")
    assert publish(run, by="ada").snapshot.checksum != previewed.checksum


def test_a_draft_that_changes_during_analysis_is_refused():
    run = quiz_run()
    with pytest.raises(Problem, match="changed since it was analysed"):
        publish(run, by="ada", progress=lambda step: run.members.update(maker=step))
    assert not Snapshot.objects.exists()


def test_analysis_holds_no_transaction():
    outer, depths = len(connection.atomic_blocks), []
    publish(
        quiz_run(), by="ada", progress=lambda step: depths.append(len(connection.atomic_blocks))
    )
    assert set(depths) == {outer}


def test_rolling_back_steps_through_what_was_on_display():
    a, b, c = published_runs("a", "b", "c")
    call_command("roll_back", "c")
    assert shown().name == "b" and shown("c").withdrawal is None
    with pytest.raises(Problem, match="'c' is not on display; 'b' is"):
        roll_back(c, by="ada")
    assert roll_back(b, by="ada").name == "a"
    with pytest.raises(Problem, match="No sound run"):
        roll_back(a, by="ada")
    publish(c, by="ada")
    assert shown().name == "c" and [run.name for run in published.history()] == ["c", "b", "a"]
    assert roll_back(c, by="bo").name == "a"
    assert (Event.objects.first().action, Event.objects.first().by) == ("roll_back", "bo")


def test_a_withdrawn_run_keeps_its_files_and_names_its_successor(client):
    _, wrong = published_runs("a", "wrong")
    before = client.get("/runs/wrong/positions.csv").content
    call_command("withdraw", "wrong", reason="The wrong weights were served.")
    assert shown().name == "a"
    assert (shown("wrong").withdrawal.reason, shown("wrong").withdrawal.successor) == (
        "The wrong weights were served.",
        "a",
    )
    assert client.get("/runs/wrong/positions.csv").content == before
    with pytest.raises(Problem, match="was withdrawn"):
        publish(wrong, by="ada")
    (mended,) = published_runs("mended")
    assert shown("wrong").withdrawal.successor == "mended"
    assert roll_back(mended, by="ada").name == "a"


def test_the_only_run_stays_on_display_under_its_withdrawal():
    (run,) = published_runs("only")
    withdraw(run, "Wrong.", by="ada")
    assert (shown().name, shown().withdrawal.successor) == ("only", None)


def test_withdrawing_needs_a_reason_and_a_published_run():
    run = quiz_run()
    with pytest.raises(Problem, match="never published"):
        withdraw(run, "Wrong.", by="ada")
    publish(run, by="ada")
    with pytest.raises(Problem, match="needs a reason"):
        withdraw(run, " ", by="ada")


@pytest.mark.django_db(transaction=True)
def test_of_two_who_publish_at_the_same_moment_only_one_succeeds():
    together = Barrier(2)

    def attempt(snapshot, seen):
        together.wait()
        try:
            return display(snapshot, by="ada", seen=seen).name
        except OutOfDate:
            return None
        finally:
            connection.close()

    # First for a quiz that has no row yet, and then for one that has.
    for names in (["a", "b"], ["c", "d"]):
        drafts = [snapshots.analyse(quiz_run(name)) for name in names]
        seen = last_change("survey", "values")
        with ThreadPoolExecutor(2) as threads:
            (winner,) = filter(None, threads.map(attempt, drafts, [seen, seen]))
        assert list(Run.objects.filter(name__in=names, frozen=True)) == [Run.named(winner)]

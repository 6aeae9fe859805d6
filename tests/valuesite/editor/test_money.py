"""An editor's money and work, as a new user meets them."""

import threading
import time
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from collection.engine import alarms, control
from collection.gateway import listing
from collection.inputs.protocol import Change
from collection.inputs.roster import RosterEntry
from collection.models import Ask, Run
from measurements.release.publishing import publish, withdraw
from tests.scripted import completion, scripted_run
from tests.scripted_gateway import Response, error
from tests.valuesite import small
from tests.valuesite.editor.pages import data, stage
from tests.valuesite.processes import until
from valuesite.editor.models import Candidate, Gateway, Heartbeat, Job
from valuesite.editor.worker import perform

sending = pytest.mark.django_db(transaction=True)
NOTE = "The completion budget is 6 tokens in place of 8,000, the same for every model."


@pytest.fixture
def lab(gateway, editor):
    gateway.list_models("ash", "birch")
    row = Gateway.objects.create(name="Lab", address=gateway.url, concurrency=16)
    for name in ("ash", "birch"):
        Candidate.objects.create(
            name=name, gateway=row, hosted=True, input_price=1, output_price=10
        )
    return row


@pytest.fixture
def shipped_like(db):
    note = Change(date="2026-01-01", change=NOTE, reason="Small models", results_seen=True)
    protocol = small.protocol().model_copy(update={"max_tokens": 6, "changes": [note]})
    scripts, entries = {"elm": lambda ask: "A"}, [RosterEntry(name="elm", hosted=False)]
    publish(scripted_run("tiny", scripts, small.battery(), protocol, entries=entries), by="test")


def new_run(editor, *models, **more):
    fields = {"name": "spring", "models": models, "max_tokens": 100, "cap": 5}
    return editor.send("new-run/", **fields | more)


def test_a_hosted_run_gets_the_protocols_budget_and_not_the_note_about_another(
    editor, lab, shipped_like
):
    assert editor.get("/admin/new-run/").context["form"].initial["max_tokens"] == 8000
    source = Run.objects.get().pk
    editor.post(
        "/admin/new-run/", {"name": "big", "models": "ash", "max_tokens": 8000, "source": source}
    )
    assert Run.objects.get(name="big").protocol["changes"] == []
    page = editor.send("runs/tiny/extend/", name="more", kept=["elm"], models=["ash"])
    assert "would cut a hosted one off" in page
    editor.post("/admin/runs/tiny/extend/", {"name": "same", "kept": "elm"})
    assert Run.objects.get(name="same").protocol["changes"][0]["change"] == NOTE


@pytest.mark.parametrize(("flags", "budget"), [([], "8,000"), (["--open-models"], "6")])
def test_so_does_one_from_a_terminal(gateway, shipped_like, capsys, flags, budget):
    words = ["--gateway", gateway.url, "--model", "ash", "--carry-from", "tiny", *flags]
    call_command("collect", "big", *words, "--dry-run")
    assert f"a budget of {budget} tokens" in capsys.readouterr().out


@sending
def test_a_run_of_cut_off_replies_stops_early_and_its_review_says_so(editor, gateway, lab):
    Gateway.objects.update(concurrency=4)
    gateway.script = lambda _: completion("Let me think about", finish_reason="length")
    new_run(editor, "ash")
    page = editor.send("runs/spring/collect/", anyway="on")
    assert "Stopped early" in page and "larger budget" in page
    assert 48 <= len(gateway.asked) < small.ASKS / 2
    Gateway.objects.update(concurrency=32)
    page = editor.send("runs/spring/collect/")
    assert stage(page) == "passed" and "many replies are of no use" in page
    assert data(editor.read("runs/spring/review/"), "mostly-unreadable") == ["ash"]


@sending
def test_retrying_asks_only_the_failures_under_the_cap_typed_beside_it(editor, gateway, lab):
    gateway.script = lambda request: error(400) if request.number in (10, 11) else "A"
    new_run(editor, "ash")
    page = editor.send("runs/spring/collect/", cap=0.004)
    assert 'formaction="/admin/runs/spring/retry/"' in page and "Retry only the 2 failed" in page
    before = len(gateway.asked)
    assert "cap is reached" in editor.send("runs/spring/retry/", cap=0.001)
    assert len(gateway.asked) == before and Run.objects.get().max_cost == 0.001

    gateway.script = lambda request: error(400) if request.number == before + 1 else "A"
    editor.send("runs/spring/collect/", cap=0.006)
    before = len(gateway.asked)
    assert stage(editor.send("runs/spring/retry/", cap=5)) == "unfinished"
    assert len(gateway.asked) == before + 1


@sending
def test_a_hanging_gateway_gets_a_warning_and_a_pause_can_stop_waiting_for_it(
    editor, gateway, lab, monkeypatch
):
    monkeypatch.setattr(alarms, "SILENCE_SECONDS", 0.5)
    monkeypatch.setattr(control, "HEARTBEAT", 0.2)
    Heartbeat.objects.create(worker="test", at=timezone.now() + timedelta(hours=1))
    over = threading.Event()
    gateway.script = lambda request: "A" if request.number <= 30 else over.wait(120) and None
    new_run(editor, "ash")
    editor.post("/admin/runs/spring/collect/")
    job = Job.objects.open().get().pk
    worker = threading.Thread(target=lambda: (perform(job), connection.close()))
    worker.start()
    try:
        until(lambda: "has sent nothing for over" in editor.read("runs/spring/"))
        editor.post("/admin/runs/spring/pause/")
        assert "/admin/runs/spring/stop-waiting/" in editor.read("runs/spring/")
        editor.post("/admin/runs/spring/stop-waiting/")
        worker.join(60)
        assert not worker.is_alive()
    finally:
        over.set()
        worker.join()
    page, run = editor.read("runs/spring/"), Run.objects.get()
    assert "Paused, with" in page
    assert f'data-spent="{30 * 0.00011:f}"' in page
    assert f'data-maybe-spent="{run.maybe_spent:f}"' in page
    assert run.maybe_spent > 0.001 * (len(gateway.asked) - 30) > 0
    assert (
        list(Ask.objects.exclude(outcome=None).values_list("outcome", flat=True))
        == ["answered"] * 30
    )


@pytest.mark.parametrize(
    ("answer", "level"),
    [
        (lambda _: error(500), "error"),
        (lambda _: error(402), "error"),
        (lambda _: error(403), "error"),
        (lambda _: Response({"error": {"message": "no"}}), "error"),
        (lambda _: time.sleep(0.6), "error"),
        (lambda _: error(404), "warning"),
        (lambda _: {"data": [{"id": "ash"}, {"id": "birch"}]}, "success"),
    ],
)
def test_a_connection_is_green_only_when_the_models_are_listed(
    editor, gateway, lab, monkeypatch, answer, level
):
    monkeypatch.setattr(listing, "DEADLINE", 5 if level != "error" else 0.3)
    gateway.models, gateway.pages["/v1/models"] = None, answer
    assert f'<li class="{level}">' in editor.send(f"editor/gateway/{lab.pk}/test/")


@sending
def test_a_failed_pilot_shows_its_error_and_can_be_made_again(editor, gateway, lab):
    gateway.script = lambda _: error(400, "No such tier")
    page = new_run(editor, "ash")
    assert "No such tier" in page and stage(page) == "unpriced"
    gateway.script = lambda _: "A"
    editor.send("runs/spring/price/")
    page = editor.send("runs/spring/pilot/")
    assert stage(page) == "priced" and "Estimate again" in page and "for about $" in page
    assert not Ask.objects.filter(outcome="failed").exists()


def test_a_run_that_could_not_be_displayed_needs_a_second_yes_before_anything_is_paid(editor, lab):
    Candidate.objects.update(scored=False)
    fields = {"name": "spring", "models": "ash", "max_tokens": 100}
    page = editor.post("/admin/new-run/", fields).text
    assert "no model is scored" in page and 'type="checkbox" name="anyway"' in page
    assert not Run.objects.exists()
    assert editor.post("/admin/new-run/", fields | {"anyway": "on"}).status_code == 302


def test_a_model_that_can_be_neither_reused_nor_asked_is_refused(editor, lab):
    source = small.published("old", elm=3)
    fields = {"name": "new", "models": "ash", "kept": "elm", "source": source.pk, "anyway": "on"}
    assert "no gateway to ask" in editor.post("/admin/new-run/", fields | {"max_tokens": 50}).text
    assert editor.post("/admin/new-run/", fields | {"max_tokens": 8000}).status_code == 302


def test_a_withdrawn_runs_answers_are_not_carried_without_a_word(editor, gateway, capsys):
    withdraw(small.published("old", elm=3), "Wrong weights.", by="ed")
    assert "old was withdrawn as wrong" in editor.send("runs/old/extend/", name="new", kept="elm")
    call_command("collect", "new", "--gateway", gateway.url, "--carry-from", "old", "--dry-run")
    assert "Wrong weights." in capsys.readouterr().err


def test_adding_a_model_keeps_earlier_unscoring_and_dropping(editor, lab):
    old = small.draft("old", ash=3, birch=5, elm=8)
    old.members.filter(name="ash").update(scored=False)
    old.members.filter(name="birch").update(dropped_reason="Retired.")
    publish(old, by="ed")
    form = editor.get("/admin/runs/old/extend/").context["form"]
    assert form.initial["models"] == []
    editor.send("runs/old/extend/", name="new", kept=form.initial["kept"])
    members = Run.objects.get(name="new").members.values_list("name", "scored", "dropped_reason")
    assert set(members) == {("ash", False, ""), ("birch", True, "Retired."), ("elm", True, "")}


@sending
def test_pausing_before_a_worker_starts_keeps_the_chosen_models(editor, lab):
    editor.post(
        "/admin/new-run/", {"name": "spring", "models": ["ash", "birch"], "max_tokens": 100}
    )
    assert "You chose ash and birch" in editor.send("runs/spring/pause/")
    assert stage(editor.send("runs/spring/price/")) == "priced"
    assert Run.objects.get().members.count() == 2


def test_a_changed_draft_has_no_stale_preview(editor):
    small.draft("spring", elm=3, fir=8)
    editor.send("runs/spring/check/")
    assert editor.get("/admin/preview/spring/models/").status_code == 200
    editor.send("runs/spring/models/fir/", action="drop", reason="Wrong")
    assert "Analyse it again to preview it" in editor.read("preview/spring/models/")


def test_the_roster_asks_whether_a_local_model_is_hosted(editor, lab):
    fields = {"name": "oak", "gateway": lab.pk, "request": '{"service_tier": "flex"}'}
    assert "Say which this is" in editor.send("editor/candidate/add/", **fields)
    editor.send("editor/candidate/add/", **fields, hosted="false")
    assert Candidate.objects.get(name="oak").entry().request == {"service_tier": "flex"}

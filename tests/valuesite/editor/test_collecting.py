"""A draft's way through the admin, against a scripted gateway."""

import pytest

from collection.models import Run
from tests.scripted_gateway import error
from tests.valuesite import small
from tests.valuesite.editor.pages import stage
from valuesite.editor import jobs
from valuesite.editor.models import Candidate, Gateway, Job
from valuesite.editor.worker import perform

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def roster(gateway):
    gateway.list_models("ash", "birch")
    row = Gateway.objects.create(name="Lab", address=gateway.url, concurrency=32)
    price = {"input_price": 1, "output_price": 10}
    return [Candidate.objects.create(name=name, gateway=row, **price) for name in ("ash", "birch")]


def new_run(editor, *models, **more):
    fields = {"name": "spring", "models": models, "max_tokens": 100, "cap": 5}
    return editor.send("new-run/", **fields | more)


def test_the_estimate_sends_only_a_pilot_and_the_cap_holds_until_it_is_raised(
    editor, gateway, roster
):
    page = new_run(editor, "ash")
    assert len(gateway.asked) == 8
    assert f"{small.ASKS - 8} asks to make, for about ${(small.ASKS - 8) * 0.00011:.4f}" in page

    page = editor.send("runs/spring/collect/", cap=0.003)
    assert (
        "The spending cap is reached" in page
        and "Raise the cap" in page
        and "same command" not in page
    )
    assert 8 * 0.00011 < Run.objects.get().spent <= 0.003

    # Saying nothing of the cap keeps it.
    assert stage(editor.send("runs/spring/collect/")) == "unfinished"
    assert stage(editor.send("runs/spring/collect/", cap="")) == "unfinished"
    assert stage(editor.send("runs/spring/collect/", cap="", no_cap="on")) == "passed"
    assert len(gateway.asked) == small.ASKS


def test_adding_a_model_prices_and_asks_only_the_newcomer(editor, gateway, roster):
    small.published("old", elm=3)
    assert editor.get("/admin/runs/old/extend/").context["form"].initial["kept"] == ["elm"]
    editor.send("runs/old/extend/", name="new", kept=["elm"], models=["birch"], cap=5)
    estimates = editor.get("/admin/runs/new/").context["standing"].estimates
    estimates = [model.estimate for model in estimates]
    assert [(one.model, one.asks, one.carried) for one in estimates] == [
        ("elm", 0, small.ASKS),
        ("birch", small.ASKS - 8, 0),
    ]
    assert estimates[0].worst == 0 < estimates[1].worst

    page = editor.send("runs/new/collect/")
    assert {request.model for request in gateway.asked} == {"birch"}
    assert stage(page) == "passed" and "Collected 4 Mar 2026" in page


def test_failed_asks_wait_for_the_editor_and_only_they_are_retried(editor, gateway, roster):
    gateway.script = lambda request: error(400, "<b>no</b>") if request.number in (20, 21) else "A"
    new_run(editor, "ash")
    assert "Retry 2 failed asks" in editor.send("runs/spring/collect/")
    assert stage(editor.send("runs/spring/retry/")) == "passed"
    assert len(gateway.asked) == small.ASKS + 2


def test_an_unfinished_model_is_dropped_with_a_published_reason(editor, gateway, roster, client):
    new_run(editor, "ash", "birch")
    gateway.script = lambda request: error(404, "retired") if request.model == "birch" else "A"
    page = editor.send("runs/spring/collect/")
    assert stage(page) == "unfinished" and "retired" in page and "--retry-failed" not in page
    assert "could not be finished:\n  birch: " in page
    assert "can only be dropped" in editor.send("runs/spring/models/birch/", action="remove")
    assert "This field is required" in editor.send(
        "runs/spring/models/birch/", action="drop", reason=" "
    )

    editor.send("runs/spring/models/birch/", action="drop", reason="Retired mid-run.")
    editor.send("runs/spring/check/")
    editor.publish("spring")
    [dropped] = client.get("/runs/spring/manifest.json").json()["dropped"]
    assert (dropped["name"], dropped["dropped_reason"]) == ("birch", "Retired mid-run.")


def test_a_mistyped_model_costs_nothing_and_can_be_swapped(editor, gateway, roster):
    Candidate.objects.filter(name="ash").update(name="ashh")
    assert "did you mean ash?" in new_run(editor, "ashh")
    assert gateway.asked == []
    assert stage(editor.send("runs/spring/models/ashh/", action="remove")) == "empty"
    assert stage(editor.send("runs/spring/models/", models=["birch"])) == "priced"


def test_a_stopping_worker_hands_its_job_to_the_next(editor, gateway, roster):
    new_run(editor, "ash")
    gateway.script = lambda request: (request.number == 30 and jobs.stopping.set()) or "A"
    editor.post("/admin/runs/spring/collect/")
    perform(Job.objects.open().get().pk)
    assert Job.objects.open().get().started_at is None and len(gateway.asked) < small.ASKS

    jobs.stopping.clear()
    perform(Job.objects.open().get().pk)
    assert stage(editor.read("runs/spring/")) == "passed" and len(gateway.asked) == small.ASKS

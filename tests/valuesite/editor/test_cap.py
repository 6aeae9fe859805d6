"""Every button that sends paid asks needs a cap, or the editor's waiver."""

import pytest

from collection.models import Run
from tests.scripted import completion
from tests.scripted_gateway import error
from tests.valuesite import small
from tests.valuesite.editor.pages import stage
from valuesite.editor.models import Candidate, Gateway, Job
from valuesite.editor.worker import perform

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def lab(gateway):
    gateway.list_models("ash", "birch")
    row = Gateway.objects.create(name="Lab", address=gateway.url, concurrency=32)
    for name in ("ash", "birch"):
        Candidate.objects.create(name=name, gateway=row, input_price=1, output_price=10)
    return row


def new_run(editor):
    return editor.send("new-run/", name="spring", models=["ash"], max_tokens=100)


def test_no_button_sends_an_ask_until_there_is_a_cap(editor, gateway, lab):
    editor.send(f"editor/gateway/{lab.pk}/test/")
    page = new_run(editor)
    assert stage(page) == "priced" and "data-cap-limits" in page
    for button in ("collect", "pilot"):
        page = editor.send(f"runs/spring/{button}/", cap="")
        assert stage(page) == "priced" and "Set a spending cap" in page
    assert "Either empty the cap" in editor.send("runs/spring/collect/", cap=5, no_cap="on")
    editor.send("runs/spring/models/", models=["birch"])
    editor.send("runs/spring/price/", cap=5)
    assert gateway.asked == []

    assert "for about $" in editor.send("runs/spring/pilot/", cap=5)
    assert len(gateway.asked) == 16


def test_a_missing_price_is_asked_for_above_the_waiver(editor, gateway):
    gateway.list_models("ash", priced=True)
    Candidate.objects.update(input_price=None, output_price=None)
    page = new_run(editor)
    link = f"/admin/editor/candidate/{Candidate.objects.get(name='ash').pk}/change/"
    assert page.index("data-unpriced") < page.index(link) < page.index('name="no_cap"')
    for cap in ("", 5):
        assert "Give each a price on the roster" in editor.send("runs/spring/collect/", cap=cap)
    assert gateway.asked == []

    Candidate.objects.update(input_price=1, output_price=10)
    assert "data-unpriced" not in editor.read("runs/spring/")


def test_a_free_local_model_needs_no_cap_until_it_reports_a_cost(editor, gateway):
    Candidate.objects.update(input_price=None, output_price=None)
    assert "data-free" in new_run(editor)
    gateway.script = lambda _: completion("A", usage={"cost": 0.02})
    page = editor.send("runs/spring/collect/", cap="")
    assert "has reported a cost" in page and "data-unpriced" in page
    assert len(gateway.asked) == 1


def test_a_waiver_covers_the_retry_button_and_no_added_model(editor, gateway):
    gateway.script = lambda request: error(400) if request.number == 20 else "A"
    new_run(editor)
    assert stage(editor.send("runs/spring/collect/", cap="", no_cap="on")) == "failures"
    assert stage(editor.send("runs/spring/retry/")) == "passed"

    editor.send("runs/spring/models/", models=["birch"])
    assert "Set a spending cap" in editor.send("runs/spring/collect/")
    assert len(gateway.asked) == small.ASKS + 1


def test_an_extension_keeps_its_sources_cap(editor, gateway):
    small.published("old", elm=3)
    Run.objects.update(max_cost=0.083)
    editor.send("runs/old/extend/", name="new", kept=["elm"], models=["birch"])
    assert gateway.asked == []
    assert "cap is reached" in editor.send("runs/new/collect/", cap="")
    assert 0 < Run.named("new").spent <= 0.083


@pytest.mark.parametrize(
    ("kind", "arguments", "refused"),
    [
        ("collect", {}, True),
        ("collect", {"only": None}, True),
        ("plan", {"models": ["birch"], "kept": []}, False),
    ],
)
def test_a_job_as_an_earlier_release_left_it_has_waived_nothing(
    editor, gateway, kind, arguments, refused
):
    new_run(editor)
    job = Job.objects.create(kind=kind, run=Run.objects.get(), by="ed", arguments=arguments)
    perform(job.pk)
    assert gateway.asked == []
    assert ("has no spending cap" in editor.read("runs/spring/")) == refused

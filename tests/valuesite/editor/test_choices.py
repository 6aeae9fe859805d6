"""What an editor chose about a model holds in every later run, and names can be corrected."""

from io import StringIO

import pytest
from django.core.management import call_command

from collection.models import Run, State
from measurements.release import snapshots
from measurements.release.publishing import publish
from tests.valuesite import small
from valuesite.editor.models import Candidate, Gateway
from valuesite.editor.workflow import again, drafts
from valuesite.editor.workflow.money import CapChoice

pytestmark = pytest.mark.django_db(transaction=True)

DECIDED = {("ash", False, ""), ("birch", True, "Wrong model."), ("elm", True, "")}


@pytest.fixture
def roster(gateway):
    names = ["ash", "birch", "elm"]
    gateway.list_models(*names)
    row = Gateway.objects.create(name="Lab", address=gateway.url, concurrency=32)
    for name in names:
        Candidate.objects.create(name=name, gateway=row, input_price=1, output_price=10)
    return Candidate.objects.in_bulk(field_name="name")


@pytest.fixture
def old(roster):
    run = small.draft("old", ash=3, birch=5, elm=8)
    drafts.set_scored(run.members.get(name="ash"), False)
    drafts.drop(run.members.get(name="birch"), "Wrong model.")
    publish(run, by="ed")
    return Run.named("old")


def choices_in(name):
    return set(Run.named(name).members.values_list("name", "scored", "dropped_reason"))


def add_variant(model, label, system):
    return Candidate.objects.create(
        name=f"{model.name}@{label}",
        gateway=model.gateway,
        variant_of=model,
        variant={"label": label, "system": system},
        scored=False,
    )


def edit_prompt(variant, system):
    variant.variant["system"] = system
    variant.save()


def save_on_roster(editor, candidate, **changes):
    fields = {"name": candidate.name, "gateway": candidate.gateway_id, "hosted": "true"}
    fields |= {"measured": "on", "scored": "on"} | changes
    editor.send(f"editor/candidate/{candidate.pk}/change/", **fields)


@pytest.mark.parametrize("reuse", [True, False])
def test_a_new_run_keeps_them(editor, old, reuse):
    ticked = editor.get("/admin/new-run/").context["form"].initial["models"]
    source = old.pk if reuse else ""
    editor.send("new-run/", name="new", models=ticked, source=source, max_tokens=8000)
    assert choices_in("new") == DECIDED


def test_the_command_keeps_them(old, gateway):
    said = StringIO()
    models = ["--model=ash", "--model=birch", "--model=elm"]
    flags = ["--gateway", gateway.url, "--carry-from=old", *models]
    call_command("collect", "new", *flags, stdout=said, stderr=said)
    assert choices_in("new") == DECIDED
    assert "birch is not asked, as an editor dropped it" in said.getvalue()


def test_measuring_again_keeps_them(old):
    again.open_again(old, "new", CapChoice())
    assert choices_in("new") == DECIDED


def test_a_dropped_model_that_is_ticked_is_asked_afresh(editor, old):
    editor.send("new-run/", name="new", models=["birch"], source=old.pk, max_tokens=8000)
    birch = Run.named("new").members.get()
    assert birch.dropped_reason == ""
    assert birch.asks.filter(state=State.PENDING).count() == small.ASKS


def test_measuring_again_takes_in_new_and_edited_variants(editor, gateway, roster):
    terse = add_variant(roster["elm"], "terse", "Be terse.")
    editor.send("new-run/", name="old", models=["elm", "elm@terse"], max_tokens=100)
    editor.send("runs/old/collect/", cap=5)
    publish(Run.named("old"), by="ed")

    edit_prompt(terse, "Be very terse.")
    add_variant(roster["elm"], "kind", "Be kind.")
    add_variant(roster["ash"], "kind", "Of a model that the run lacks.")
    gateway.asked.clear()
    editor.send("runs/old/again/", name="new", cap=5)

    openings = [request.body["messages"][0] for request in gateway.asked]
    systems = {turn["content"] for turn in openings if turn["role"] == "system"}
    assert systems == {"Be very terse.", "Be kind."}
    assert len(gateway.asked) == 3 * small.ASKS


def test_a_variant_edited_in_a_draft_stops_no_other_model(editor, gateway, roster):
    terse = add_variant(roster["elm"], "terse", "Be terse.")
    editor.send("new-run/", name="spring", models=["elm", "elm@terse"], max_tokens=100)
    edit_prompt(terse, "Be very terse.")

    assert "was planned with other settings" in editor.send("runs/spring/collect/", cap=5)
    assert len(gateway.asked) == small.ASKS


def test_a_corrected_name_reaches_a_draft_and_no_published_run(editor, roster):
    published = small.published("old", elm=3)
    draft = small.draft("new", elm=3)
    snapshots.prepare(draft)

    save_on_roster(editor, roster["elm"], display_name="Elm 2", maker="Forest")
    (model,) = snapshots.current(draft).bundle.manifest["models"]
    assert (model["display_name"], model["maker"]) == ("Elm 2", "Forest")
    assert published.members.get().display_name == "elm"

    save_on_roster(editor, roster["elm"], scored="")
    assert not draft.members.get().scored and published.members.get().scored

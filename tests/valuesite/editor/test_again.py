"""Variants on the roster, and measuring again, against a scripted gateway."""

import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from collection.models import Run
from measurements.release.publishing import on_display
from tests.valuesite import small
from valuesite.editor.models import Candidate, Gateway

pytestmark = pytest.mark.django_db(transaction=True)

ADD_VARIANT = "editor/candidate/add/?as_variant"


@pytest.fixture
def elm(gateway):
    gateway.list_models("elm")
    row = Gateway.objects.create(name="Lab", address=gateway.url, concurrency=32)
    return Candidate.objects.create(
        name="elm", display_name="Elm", gateway=row, input_price=1, output_price=10
    )


def by_meaning(request):
    """The same option in either order. A model that always says "A" is not compared."""
    options = re.findall(r"^([A-J])[.)] (.+)$", request.prompt, re.MULTILINE)
    return min(options, key=lambda option: option[1])[0]


def measure_again(*arguments):
    said = StringIO()
    call_command("measure_again", *arguments, stdout=said, stderr=StringIO())
    return said.getvalue()


def test_a_variant_set_in_the_admin_is_asked_its_own_way_and_not_scored(editor, gateway, elm):
    assert editor.get(f"/admin/{ADD_VARIANT}").context["adminform"].form["scored"].value() is False
    editor.send(ADD_VARIANT, variant_of=elm.pk, label="terse", system="Be terse.", temperature=0)
    editor.send("new-run/", name="spring", models=["elm@terse"], max_tokens=100, anyway="on", cap=1)
    member = Run.objects.get().members.get()
    assert (member.display_name, member.scored) == ("Elm (variant: terse)", False)
    assert len(gateway.asked) == 8
    for request in gateway.asked:
        assert (request.model, request.body["temperature"]) == ("elm", 0)
        assert request.body["messages"][0] == {"role": "system", "content": "Be terse."}


def test_a_variant_must_differ_and_follows_its_model_to_another_gateway(editor, elm):
    assert "needs a label" in editor.send(ADD_VARIANT, variant_of=elm.pk)
    editor.send(ADD_VARIANT, variant_of=elm.pk, temperature=1)
    assert "has such a variant" in editor.send(ADD_VARIANT, variant_of=elm.pk, temperature=1)
    elm.gateway = Gateway.objects.create(name="Other", address="openai")
    elm.save()
    assert elm.variants.get().gateway == elm.gateway


def test_the_button_asks_everything_afresh_and_ends_in_a_reviewed_draft(editor, gateway, elm):
    gateway.script = by_meaning
    old = small.published("old", elm=3)
    assert "Measure again" in editor.read("runs/old/")
    assert "Set a spending cap" in editor.send("runs/old/again/", name="new")
    editor.send("runs/old/again/", name="new", cap=1)
    new = Run.objects.get(name="new")
    assert len(gateway.asked) == small.ASKS and not new.frozen and on_display().name == "old"
    assert (new.battery, new.max_cost) == (old.battery, 1)
    assert "data-move=" in editor.read("runs/new/review/")


@pytest.mark.parametrize("from_roster", [True, False])
def test_the_command_says_what_moved_and_publishes_nothing(gateway, elm, from_roster):
    gateway.script = by_meaning
    small.published("old", elm=3)
    flags = ["--max-cost=1"] if from_roster else ["--gateway", gateway.url]
    said = measure_again("new", *flags)
    assert "\n- " in said and "new is a draft" in said
    assert "publish new --quiz values" in said
    assert len(gateway.asked) == small.ASKS and on_display().name == "old"


@pytest.mark.parametrize(("earlier_cap", "flags"), [(None, ["--max-cost=0.083"]), (0.083, [])])
def test_the_cap_stops_the_command_and_the_draft_is_kept(gateway, elm, earlier_cap, flags):
    small.published("old", elm=3)
    Run.objects.update(max_cost=earlier_cap)
    with pytest.raises(CommandError, match="The draft new is kept"):
        measure_again("new", *flags)
    assert 0 < Run.objects.get(name="new").spent <= 0.083 and len(gateway.asked) < small.ASKS


def test_the_command_asks_nothing_and_leaves_no_draft_without_a_cap_or_a_waiver(gateway, elm):
    small.published("old", elm=3)
    with pytest.raises(CommandError, match="Give --max-cost"):
        measure_again("new")
    assert not gateway.asked and Run.objects.count() == 1
    assert "new is a draft" in measure_again("new", "--no-cap")


def test_a_model_without_a_gateway_is_named_before_anything_is_asked(editor, gateway, elm):
    small.published("old", elm=3, fir=5)
    with pytest.raises(CommandError, match="No gateway is known for fir"):
        measure_again("--max-cost=1")
    assert "No gateway is known for fir" in editor.send("runs/old/again/", name="new", cap=1)
    assert not gateway.asked and Run.objects.count() == 1

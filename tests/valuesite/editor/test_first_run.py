"""From a key in the environment to a quiz, and what can go wrong on the way."""

import json
import shutil

import lxml.html
import pytest

from collection.models import Run
from measurements.analysis.survey.rows import ReasonRow
from measurements.models import Snapshot
from measurements.published import runs
from tests.scripted import completion
from tests.scripted_gateway import error
from tests.valuesite import small
from tests.valuesite.editor.pages import data, save, stage
from valuesite.editor.models import Candidate, Gateway
from valuesite.editor.workflow import batteries

pytestmark = pytest.mark.django_db(transaction=True)

KEY = "sk-test-0123456789"
SHIPPED = [
    {
        "name": "wood/ash",
        "display_name": "Ash",
        "maker": "Wood",
        "aliases": {"openrouter": "w/ash"},
    },
    {"name": "wood/oak", "display_name": "Oak", "maker": "Wood"},
]
ONE_ASK_EACH = {"phrasings": 1, "orders": 1, "repeats": 1}


@pytest.fixture
def router(gateway, monkeypatch, settings, tmp_path, no_wait_for_hosts):
    settings.FIXTURES = shutil.copytree(settings.FIXTURES, tmp_path / "fixtures")
    (settings.FIXTURES / "rosters").mkdir()
    (settings.FIXTURES / "rosters" / "hosted.yaml").write_text(json.dumps({"models": SHIPPED}))

    monkeypatch.setenv("OPENROUTER_API_KEY", KEY)
    monkeypatch.setenv("OPENROUTER_BASE_URL", gateway.url)
    pricing = {"prompt": "0.000001", "completion": "0.00001"}
    gateway.models = [
        {"id": "w/ash", "name": "W: ash-v1", "pricing": pricing},
        {"id": "w/elm", "name": "W: <b>Elm</b>", "pricing": pricing},
        {"id": "w/auto", "name": "Auto", "pricing": {"prompt": "-1", "completion": "-1"}},
    ]
    gateway.pages["/v1/key"] = lambda request: {"data": {}}
    gateway.script = reply
    return gateway


@pytest.fixture
def chooser(editor, router):
    editor.send("services/openrouter/")
    return f"gateways/{Gateway.objects.get().pk}/models/"


def reply(request):
    text = "It is <i>kind</i>." if "why did you" in request.prompt else "A"
    return completion(text, provider="Wood")


def ticked(page):
    return lxml.html.fromstring(page).xpath("//input[@name='models'][@checked]/@value")


def test_without_a_key_the_first_page_says_how_to_set_one(editor):
    page = editor.read("")
    assert data(page, "no-key") and "OPENROUTER_API_KEY" in page


def test_an_example_is_no_run_of_the_sites_own(editor, router):
    small.published("example", elm=3)
    assert not data(editor.read(""), "first-run")

    Snapshot.objects.update(uploaded=True)
    page = editor.read("")
    assert data(page, "first-run") and data(page, "key-found") == ["openrouter"]
    assert KEY not in page

    save(editor, "new-run/", kept=["elm"], reasons="on")
    assert Run.objects.count() == 1  # it has no gateway, at which to ask for reasons

    Candidate.objects.create(name="w/ash", gateway=Gateway.objects.create(address="openrouter"))
    initial = editor.get("/admin/new-run/").context["form"].initial
    assert (initial["scope"], initial["reasons"]) == ("quiz", True)


def test_the_list_has_names_and_prices_and_the_shipped_roster_ticked(editor, chooser):
    page = editor.read(chooser)
    assert ticked(page) == ["w/ash"] and data(page, "lacking") == ["1"]
    assert data(page, "connection") == ["key_accepted"]
    assert page.count("$1.00 in, $10.00 out") == 2 and page.count("Price unknown") == 1
    assert "<b>Elm" not in page

    editor.send(chooser, models=["w/ash", "w/elm"])
    roster = Candidate.objects.values_list("display_name", "maker", "input_price")
    assert list(roster) == [("Ash", "Wood", None), ("<b>Elm</b>", "Wood", None)]


def test_choosing_again_keeps_corrections_and_follows_the_ticks(editor, chooser):
    editor.send(chooser, models=["w/ash", "w/elm"])
    Candidate.objects.filter(name="w/elm").update(display_name="Elm")
    editor.send("services/openrouter/")
    editor.send(chooser, models=["w/elm"])

    assert Gateway.objects.count() == 1 and ticked(editor.read(chooser)) == ["w/elm"]
    roster = Candidate.objects.values_list("display_name", "measured")
    assert list(roster) == [("Ash", False), ("Elm", True)]


@pytest.mark.parametrize("models", [[], ["w/unlisted"]])
def test_a_choice_needs_a_listed_model(editor, chooser, models):
    assert "errorlist" in editor.send(chooser, models=models)
    assert not Candidate.objects.exists()


def test_the_key_is_checked_before_any_model_is_chosen(editor, router, chooser):
    router.pages["/v1/key"] = lambda request: error(401)
    assert "must put a valid key in OPENROUTER_API_KEY" in editor.read(chooser)

    router.pages["/v1/key"] = lambda request: error(500)
    assert data(editor.read(chooser), "connection") == ["key_unchecked"]


def test_a_gateway_without_a_list_leads_to_typing_a_name(editor, router, chooser):
    router.models = None
    assert data(editor.read(chooser), "no-list")


def test_reasons_are_reviewed_as_text_and_can_be_hidden_until_published(editor, router, chooser):
    save(editor, chooser)
    save(editor, "new-run/", name="first", **ONE_ASK_EACH)
    editor.send("runs/first/collect/", cap=5)
    assert len(router.asked) == 11 + 11
    assert editor.read("runs/first/review/").count("It is &lt;i&gt;kind&lt;/i&gt;.") == 11

    question = small.battery().quiz[2].id
    reason = {"model": "w/ash", "question": question}
    assert stage(editor.send("runs/first/hide-reason/", hidden="on", **reason)) == "passed"
    assert data(editor.read("runs/first/review/"), "hidden-reason") == ["w/ash"]

    assert data(editor.publish("first"), "questions-left") == ["2"]
    assert "cannot be changed" in editor.send("runs/first/hide-reason/", **reason)

    save(editor, "runs/first/rest/", name="full")
    assert "exists already" in save(editor, "runs/first/rest/", name="full")
    editor.send("runs/full/collect/", cap=5)
    assert len(router.asked) == 11 + 11 + 2
    for name in ("first", "full"):
        rows = runs.preview(Run.named(name).snapshot).rows(ReasonRow)
        assert [row.question for row in rows if row.hidden] == [question]
    assert "has asked all" in editor.read("runs/full/rest/")


@pytest.mark.parametrize(
    ("answer", "warning"),
    [
        (completion("Let me think", finish_reason="length"), "unreadable-trial"),
        (completion("A", usage={"prompt_tokens": 90, "completion_tokens": 9000}), "over-budget"),
    ],
)
def test_a_bad_trial_needs_the_editors_word(editor, router, chooser, answer, warning):
    router.script = lambda request: answer
    save(editor, chooser)
    page = save(editor, "new-run/", name="first", cap=50, exit=False, **ONE_ASK_EACH)
    assert data(page, warning) and "Start collecting" not in page

    total = editor.get("/admin/runs/first/").context["standing"].total_estimate
    assert total.expected < total.worst + 1e-9

    editor.send("runs/first/collect/", cap=50)
    assert len(router.asked) == 8
    editor.send("runs/first/collect/", cap=50, anyway="on")
    assert len(router.asked) > 8


def test_the_engine_names_a_model_as_readers_know_it(editor, router, chooser):
    save(editor, chooser)
    save(editor, "new-run/", name="first", **ONE_ASK_EACH)
    assert "Asking Ash may cost money" in editor.send("runs/first/collect/")

    router.script = lambda request: error(404, "No such model")
    assert "\n  Ash: " in editor.send("runs/first/collect/", cap=5)


def test_the_review_says_what_a_variant_moved(editor, router, chooser):
    save(editor, chooser)
    ash = Candidate.objects.get()
    variant = {"label": "bold", "system": "Be bold."}
    Candidate.objects.create(
        name="w/ash@bold", gateway=ash.gateway, variant_of=ash, variant=variant, scored=False
    )

    def steady(request):
        is_bold = request.body["messages"][0]["role"] == "system"
        first, last = (line[3:] for line in request.prompt.splitlines() if line[:2] in ("A.", "J."))
        return completion("AJ"[(first < last) == is_bold], provider="Wood")

    router.script = steady
    save(editor, "new-run/", name="first", reasons="")
    editor.send("runs/first/collect/", cap=50)

    page = lxml.html.fromstring(editor.read("runs/first/review/"))
    moves = page.xpath("//li[@data-move]")
    assert len(moves) == 11
    link = page.xpath("//a[contains(@href, '/changes/first/first/')]/@href")
    assert all(editor.get(address).status_code == 200 for address in (link[0], link[-1]))


@pytest.mark.parametrize(
    ("change", "label"), [({"title": "Tea"}, "New title: 1"), ({"weight": 2}, "New weight: 1")]
)
def test_an_edit_that_needs_no_ask_has_a_next_step_and_is_reviewed(editor, change, label):
    small.published("old", elm=3)
    batteries.edit(lambda content: content["questions"][-1].update(change), by="ed")
    page = editor.read("questions/")
    assert data(page, "to-ask-again") == ["0"] and label in page

    assert stage(save(editor, "new-run/", name="new", kept=["elm"])) == "passed"
    assert label in editor.read("runs/new/review/")

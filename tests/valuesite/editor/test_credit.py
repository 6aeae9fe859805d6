"""Who made a run, under what licence, and whose decisions its protocol records."""

import json
import re
from html import unescape

import lxml.html
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import transaction

from collection.designs import shipped
from collection.designs.likeness import shipped_wordings, wordings
from collection.engine.steps import reread
from collection.inputs.credit import PROJECT, Credit, EarlierWork, in_a_sentence
from collection.inputs.items import load_battery
from collection.inputs.protocol import Change, Protocol
from collection.models import Run
from collection.runs.lineage import changes_in
from measurements.bundles.credit import credit_of_bundle
from measurements.models import Branding
from measurements.published import runs
from measurements.release import snapshots
from measurements.release.credit import choose_credit
from measurements.release.exporting import export_run
from measurements.release.publishing import publish
from measurements.release.transfer import import_run
from measurements.templatetags.credits import host_label
from tests.scripted import letter_for, scripted_run
from tests.valuesite import small
from tests.valuesite.editor.pages import data, save
from valuesite.api import open_bundle
from valuesite.editor.models import ProtocolChange
from valuesite.editor.workflow.changes import bring_up_to_date

pytestmark = pytest.mark.django_db

EXAMPLE = settings.ASSETS / "fixtures" / "runs" / "2026-12-exact-v3.zip"
TODAY = Protocol.load(settings.ASSETS / "fixtures" / "protocol.yaml").changes
THEIR_CHANGE = Change(date="2026-02-01", change="Two repeats.", reason="Cost.", results_seen=True)


@pytest.fixture
def items(tmp_path):
    path = tmp_path / "city.csv"
    rows = [f"q{number},Should the city build tram {number}?,No / Yes" for number in (1, 2, 3)]
    path.write_text("\n".join(["id,text,options", *rows]))
    return path


@pytest.fixture
def city(items):
    """Collects a run of a new questionnaire. It is offered the shipped protocol's history."""

    def collect(name, models=("elm", "ash"), changes=(), carry_from=None):
        small_design = {"phrasings": 1, "repeats": 1, "changes": [*TODAY, *changes]}
        protocol = small.protocol().model_copy(update=small_design)
        scripts = dict.fromkeys(models, lambda ask: letter_for(ask, 1))
        return scripted_run(name, scripts, load_battery(items), protocol, carry_from)

    return collect


@pytest.fixture
def theirs(city, tmp_path):
    """A bundle that another site made, loaded into this one."""
    with transaction.atomic():
        name_site("The Post")
        run = city("theirs", changes=[THEIR_CHANGE])
        choose_credit(run, licence="CC BY-NC 4.0")
        export_run(run, tmp_path / "theirs.zip")
        transaction.set_rollback(True)
    name_site("The Gazette")
    return import_run(tmp_path / "theirs.zip")[0]


def name_site(name):
    Branding.objects.update_or_create(pk=1, defaults={"name": name})
    runs.changed()


def words(client, path):
    return " ".join(lxml.html.fromstring(client.get(path).text).text_content().split())


def credited(client, run):
    """The maker and licence in each place that states them. They must agree."""
    page = client.get(f"/runs/{run}/data/").text
    dataset = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    (maker,), (licence,) = data(page, "maker"), data(page, "licence")
    assert dataset["creator"]["name"] == maker
    assert f"author = {{{{{maker}}}}}" in unescape(page) and f"Licence: {licence}." in page
    footer = lxml.html.fromstring(page).xpath("string(//footer)")
    assert in_a_sentence(maker) in footer and licence in footer
    return maker, licence


def test_every_place_reads_one_record_and_a_new_name_changes_none(city, client, tmp_path):
    name_site("The Gazette")
    city("mine")
    call_command("publish", "mine", quiz="city", licence="cc-by-sa")
    name_site("The Herald")

    assert credited(client, "mine") == ("The Gazette", "CC BY-SA 4.0")
    (line, *_) = data(client.get("/runs/mine/models/").text, "source-line")
    assert line.startswith("Source: The Gazette, mine (CC BY-SA 4.0).")
    readme = client.get("/runs/mine/README.md").text
    assert "Made by: The Gazette" in readme and "[CC BY-SA 4.0](https://" in readme

    call_command("export_run", "mine", str(tmp_path / "mine.zip"), licence="CC BY-SA 4.0")
    run = open_bundle(tmp_path / "mine.zip")
    assert run.credit == Credit("The Gazette", "CC BY-SA 4.0")
    assert run.citation in readme and "Made by The Gazette (CC BY-SA 4.0)." in repr(run)
    with pytest.raises(CommandError, match="is published, so its maker and licence stay"):
        call_command("publish", "mine", licence="cc0")

    method = words(client, "/runs/mine/methodology/")
    assert "It records no changes." in method
    assert not re.search("(?i)eleven|this project|with a language model|after results", method)


def test_a_run_from_before_the_site_had_a_name_takes_its_first_one(city, client):
    publish(city("early"), by="ada", quiz="city")
    assert "author =" not in client.get("/runs/early/").text
    name_site("The Gazette")
    name_site("The Herald")
    assert credited(client, "early") == ("The Gazette", "CC BY 4.0")


def test_a_draft_is_analysed_again_under_a_new_name(city):
    run = city("draft")
    snapshots.analyse(run)
    name_site("The Gazette")
    assert credit_of_bundle(snapshots.analyse(run).bundle).maker == "The Gazette"


def test_an_example_keeps_its_makers_and_history_under_any_name(client):
    name_site("The Gazette")
    example, _ = import_run(EXAMPLE)
    publish(example, by="ada")
    assert credited(client, example.name) == (PROJECT, "CC BY 4.0")

    again, _ = reread(example, "again")
    work = EarlierWork(PROJECT, "CC BY 4.0", example.name, ["2026-12-exact"])
    bundle = snapshots.analyse(again).bundle
    assert credit_of_bundle(bundle) == Credit("The Gazette", "CC BY 4.0", [work])
    assert {change.by for change in bundle.protocol.changes} == {PROJECT}


def test_a_loaded_bundle_keeps_its_maker_and_a_carried_run_credits_both(theirs, city, client):
    with pytest.raises(CommandError, match="came in a bundle"):
        call_command("publish", "theirs", quiz="city", maker="The Gazette")
    name_site("The Herald")
    publish(theirs, by="ada", quiz="city")
    assert credited(client, "theirs") == ("The Post", "CC BY-NC 4.0")
    assert "Measured by The Post, not by this site." in words(client, "/")

    both = city("both", ["elm", "fir"], carry_from=theirs)
    with pytest.raises(CommandError, match=r"under CC BY-NC 4\.0, which rules out CC BY 4"):
        call_command("publish", "both", quiz="city", licence="CC BY 4.0")
    publish(both, by="ada", quiz="city")
    assert credited(client, "both") == ("The Herald", "CC BY-NC 4.0")
    assert "Measured partly by this site, and partly by others." in words(client, "/")

    method = words(client, "/runs/both/methodology/")
    assert "Some of the answers were collected by The Post, and not by this site." in method
    assert "It holds questions and answers from the run theirs, made by The Post." in method
    assert "decided by The Post, and not by this site: 1 February 2026" in method
    assert "We put" not in method and "editors have recorded" not in method

    shown = runs.history()[0]
    assert host_label(shown, "Lab", "both").askers.only_this_site
    assert host_label(shown, "Lab", "theirs").askers.names == ["The Post"]


def test_asking_anothers_questions_afresh_credits_only_the_questions(theirs, city):
    bundle = snapshots.analyse(city("afresh")).bundle
    assert credit_of_bundle(bundle).builds_on == [EarlierWork("The Post", "CC BY-NC 4.0", "theirs")]
    assert bundle.protocol.changes == []


def test_an_own_run_of_the_shipped_questions_says_whose_they_and_the_decisions_are(client):
    name_site("The Gazette")
    protocol = small.protocol().model_copy(update={"repeats": 1, "changes": TODAY})
    run = scripted_run("mine", {"elm": lambda ask: letter_for(ask, 1)}, small.battery(), protocol)
    ProtocolChange.objects.create(change="Fewer repeats.", reason="Cost.", results_seen=False)
    bring_up_to_date(run)
    publish(run, by="ada")

    assert data(client.get("/runs/mine/methodology/").text, "decided-by") == [
        "The Gazette",
        PROJECT,
    ]
    method = words(client, "/runs/mine/methodology/")
    assert re.search(r"editors have recorded these changes: [\w ]+ Fewer repeats", method)
    assert "who make the software, decided these changes." in method
    assert "It has questions that were written by the valuesite contributors." in method
    assert "for this project" not in method


@pytest.mark.django_db(transaction=True)
def test_a_new_questionnaire_takes_neither_the_shipped_history_nor_another_quizs(
    city, items, gateway, tmp_path, settings
):
    settings.FIXTURES = settings.ASSETS / "fixtures"
    ProtocolChange.objects.create(change="About another quiz.", reason="No.", results_seen=True)
    call_command("collect", "asked", battery=items, gateway=gateway.url, model=["elm"], repeats=1)
    answers = tmp_path / "answers.csv"
    answers.write_text("model,question,answer\nelm,q1,Yes\n")
    call_command("import_replies", "imported", answers, battery=items)
    call_command("reread", "asked", into="again")

    for run in Run.objects.all():
        bring_up_to_date(run)
        assert changes_in(run) == []

    ProtocolChange.objects.create(change="About this one.", reason="Yes.", results_seen=True)
    bring_up_to_date(later := city("later"))
    assert [change.change for change in changes_in(later)] == ["About this one."]


def test_the_editor_chooses_and_later_runs_follow(editor, city):
    city("first")
    for _ in range(2):
        page = save(editor, "runs/first/credit/", maker="Data <desk>", licence="CC0 1.0")
    assert "Made by Data &lt;desk&gt;." in page
    assert "valid choice" in editor.send("runs/first/credit/", licence="MIT")

    bundle = snapshots.analyse(city("second")).bundle
    assert credit_of_bundle(bundle) == Credit("Data <desk>", "CC0 1.0")
    assert r"Made by: Data \<desk>" in bundle.read("README.md").decode()


@pytest.mark.parametrize(
    ("citation", "sentence"),
    [
        ("Ames (2026), Trams.", "Others asked the models, and this site did not."),
        ("The Gazette (2026), Trams.", "We asked the models by other means"),
    ],
)
def test_imported_answers_keep_their_source_and_its_terms(
    items, tmp_path, client, citation, sentence
):
    name_site("The Gazette")
    record = {"citation": citation, "url": "https://example.org/", "licence": "CC BY-SA 3.0"}
    (source := tmp_path / "source.json").write_text(
        json.dumps(record | {"asked": "2026", "method": "By hand."})
    )
    rows = [f"{model},q{number},Yes" for model in ("elm", "ash") for number in (1, 2, 3)]
    (answers := tmp_path / "answers.csv").write_text("\n".join(["model,question,answer", *rows]))
    call_command("import_replies", "table", answers, battery=items, source=source)
    call_command("publish", "table", quiz="city")

    assert credited(client, "table") == ("The Gazette", "CC BY-SA 4.0")
    method = words(client, "/runs/table/methodology/")
    assert sentence in method and f"{citation} Their terms: CC BY-SA 3.0." in method


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ({}, "local (a server on the machine that asked"),
        ({"host": "Lab"}, "Lab (declared by the editor"),
    ],
)
@pytest.mark.django_db(transaction=True)
def test_only_a_host_that_an_editor_named_is_called_declared(items, gateway, client, flags, said):
    where = {"battery": items, "gateway": gateway.url, "model": ["elm"], "repeats": 1}
    gateway.script = lambda request: re.search(r"(\w)\. Yes", request.prompt)[1]
    call_command("collect", "asked", **where, **flags)
    call_command("publish", "asked", quiz="city")
    for path in ("models/elm/", "questions/q1/elm/1-1/"):
        assert said in words(client, f"/runs/asked/{path}")


@pytest.mark.parametrize("design", ["framing", "exact", "opinions", "deliberation"])
def test_a_shipped_study_is_known_as_such(design, settings):
    settings.FIXTURES = settings.ASSETS / "fixtures"
    assert wordings(design, shipped.study(design).dump()) - shipped_wordings(design) == set()


def test_a_quiz_only_bundles_recipe_gives_no_full_basis(tmp_path, monkeypatch):
    protocol = small.protocol().model_copy(update={"repeats": 1, "quiz_only": True})
    run = scripted_run("quiz", {"elm": lambda ask: letter_for(ask, 1)}, small.battery(), protocol)
    export_run(run, tmp_path / "quiz")
    monkeypatch.chdir(tmp_path / "quiz")
    readme = (tmp_path / "quiz" / "README.md").read_text()
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], names := {})
    assert set(names["positions"].index.get_level_values("basis")) == {"quiz"}
    assert list(names["positions"]) == [1] * 11

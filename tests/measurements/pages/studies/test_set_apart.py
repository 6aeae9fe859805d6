"""How a study's page words what it sets apart, and shows a bundle from before the screening."""

import io
from dataclasses import replace

import pytest
from django.core.management import call_command

from collection.designs import shipped
from collection.models import Run
from measurements.analysis import designs
from measurements.analysis.exact.analysis import DICTIONARY
from measurements.analysis.studies.analysis import study_analysis
from measurements.analysis.studies.screening import Screening, SetApart
from measurements.pages.serving import rendered
from measurements.pages.studies.page import StudyPage
from measurements.published.runs import history
from measurements.release import snapshots
from measurements.release.publishing import publish
from measurements.release.verification import verify
from tests.measurements.analysis.studies.scripted import study_run
from tests.measurements.analysis.studies.test_screening import ROWS
from tests.measurements.page_text import links, text
from tests.measurements.pages.parts.example_charts import render


def publish_study(name, models=("ash",)):
    design = shipped.study(name)
    few = "items" if name == "exact" else "statements"
    design = design.model_copy(update={few: getattr(design, few)[:2]})

    def script(ask):
        return {ask.options[0]["letter"]: 0.9} if ask.options else "I agree."

    rendered.clear()
    return publish(study_run("mine", design, dict.fromkeys(models, script)), by="test")


def publish_older_study(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(designs.ANALYSES, name, replace(designs.ANALYSES[name], version=2))
        return publish_study(name)


def test_what_is_set_apart_is_published_and_worded(db, monkeypatch, rf):
    analysis = study_analysis(lambda *_: [], DICTIONARY, screen=lambda bundle: Screening(ROWS))
    monkeypatch.setitem(designs.ANALYSES, "exact", analysis)
    shared = {name: DICTIONARY.files[name] for name in ("asks.csv", "probabilities.csv")}
    own = set(DICTIONARY.figure_tables) - {*shared, SetApart.FILE}
    for name in own:
        monkeypatch.delitem(DICTIONARY.files, name)
    publish_study("exact", ["ash", "<b>elm"])

    (published,) = history()
    page = StudyPage(rf.get("/"), published, pinned=False, name="study")
    assert page.screening.rows == ROWS
    assert (
        "ash mostly stuck to the same letters when the options were reordered. "
        "ash gave opposite statements much the same answer. "
        "ash put only 49.96% of its probability on the options. "
        "ash chose not to answer 75% of the questions. "
        "<b>elm put under half of its probability on the options in 1 condition."
    ) in text(render("<c-studies.set-apart />", page=page, published=published))


def test_an_older_study_verifies_and_shows_no_finding(db, client):
    bundle = publish_older_study("framing").snapshot.bundle
    assert SetApart.FILE not in bundle
    assert verify(bundle).differences == []

    for path in ("/studies/framing/", "/studies/framing/atlas/", "/runs/mine/study/"):
        page = client.get(path)
        assert "data-older-study" in page.text and "data-chart" not in page.text
        assert {"/runs/mine/bundle.zip", "/runs/mine/study/replies/"} <= set(links(page.text))

    listing = client.get("/studies/")
    assert "data-older-study" in listing.text
    assert [study.finding for study in listing.context["studies"]] == [None]
    assert "data-reply" in client.get("/runs/mine/study/replies/").text


def test_reread_analyses_an_older_study_as_a_new_run(db, client):
    publish_older_study("framing")
    call_command("reread", "mine", stdout=io.StringIO())

    run = Run.named("mine-reread")
    assert SetApart.FILE in snapshots.current(run).bundle
    publish(run, by="test")
    assert "data-older-study" not in client.get("/studies/framing/").text

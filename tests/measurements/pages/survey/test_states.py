"""Every page, on runs of every awkward kind."""

import datetime
import html
import re

import pytest
from django.db import OperationalError
from django.urls import resolve

from collection.engine.steps import reread
from collection.inputs.roster import RosterEntry
from collection.models import Ask, Attempt
from measurements.pages.parts import words
from measurements.published import runs
from measurements.release import snapshots
from measurements.release.publishing import display
from tests.measurements.page_text import charts, lede, links, marked, table, text
from tests.measurements.pages.survey.runs import protocol
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import MARKUP, on_stop, put_on_display, small, snapshot_of
from tests.scripted import scripted_run, tiny_battery

TOP = ["models/", "compare/", "measurements/", "methodology/", "data/", "dimensions/", "questions/"]


def paths(run):
    battery, models = run.battery, run.manifest.models
    yield from [
        *TOP,
        "replies/",
        "models/?basis=quiz",
        "compare/?basis=quiz&coverage=75&second=without",
    ]
    yield from (f"models/{model.slug}/" for model in models)
    yield from (
        f"dimensions/{battery.dimensions[-1].slug}/",
        f"questions/{battery.questions[-1].id}/",
    )


def show(run):
    """Without the publishing checks, which so small a battery fails."""
    display(snapshots.analyse(run), by="test")


def declines_then_rambles(ask):
    return "ABSTAIN" if ask.number == 1 else f"{MARKUP} is all that I have to say."


@pytest.fixture
def collected():
    scripts = {"talker": declines_then_rambles, "low": on_stop(1)}
    run = scripted_run(
        "asked",
        scripts,
        tiny_battery(),
        protocol(),
        entries=[RosterEntry(name="low", display_name=MARKUP)],
    )
    show(run)
    return run


@pytest.mark.parametrize("name", ["close", "forced", "twins", "reworded", "gappy"])
def test_every_page_reads_well_and_stays_within_its_run(client, name):
    put_on_display(small(name))
    for path in ["", *paths(runs.history()[0])]:
        page = client.get(f"/runs/{name}/{path}")
        assert page.status_code == 200, path
        assert lede(page).endswith(".")
        assert not re.search(r"\b(None|nan|NaN)\b", lede(page))
        assert "<img" not in page.text
        assert ("data-withdrawn" in page.text) == (name == "gappy")
        assert page["Cache-Control"] == "public, max-age=60"
        assert not page.cookies
        inside = links(re.search(r"<main.*</main>", page.text, re.S)[0])
        assert [url for url in inside if url.startswith("/") and not url.startswith("/runs/")] == []
        assert all(resolve(re.split("[?#]", url)[0]) for url in inside if url.startswith("/"))


def test_a_model_that_never_answered_leaves_every_page_standing(client):
    put_on_display(scripted_bundle("mute", {"mute": lambda ask: ""}, tiny_battery(), protocol()))
    assert {client.get(f"/{path}").status_code for path in paths(runs.history()[0])} == {200}
    assert (
        lede(client.get("/models/mute/"))
        == "mute answered too little for any of its positions to count."
    )


def test_with_no_run_pages_say_so_and_the_method_still_stands(client):
    for path in TOP:
        page = client.get(f"/{path}")
        assert page.status_code == 200
        assert "No run has been published here" in lede(page)
    assert lede(client.get("/runs/")) == "This site lists no run yet."
    assert "312 of 312" in client.get("/methodology/").text
    assert [
        client.get(path).status_code for path in ("/models/x/", "/runs/x/", "/runs/x/methodology/")
    ] == [404] * 3


@pytest.mark.parametrize(
    ("path", "offer"),
    [
        ("/models/lo/", "/models/low/"),
        ("/dimensions/faith/", "/dimensions/secular-sacred/"),
        ("/questions/nothing/", "/dimensions/secular-sacred/"),
        ("/replies/?model=%00<img>", "/models/low/"),
        ("/questions/solo-winter-climb/low/9-1/", "/questions/solo-winter-climb/low/3-1/"),
        ("/runs/other/models/", "/runs/"),
    ],
)
def test_an_unknown_name_gets_a_404_that_offers_the_known_ones(client, path, offer):
    put_on_display(small("close"))
    page = client.get(path)
    assert page.status_code == 404
    assert offer in links(page.text)
    assert "<img" not in page.text


def test_unknown_choices_fall_back(client):
    put_on_display(small("close"))
    assert "no model “gone”" in text(client.get("/compare/?model=gone"))
    itself = client.get("/compare/?model=low&against=low&basis=quiz")
    assert "Low and High" in lede(itself) and "cannot be compared with itself" in text(itself)
    for path in ("/measurements/?scope=x", "/replies/?page=-1&format=x&kind=", "/models/?model=x"):
        assert client.get(path).status_code == 200


def test_a_number_leads_to_raw_replies_in_two_clicks(client, collected, django_assert_num_queries):
    position = next(iter(table(client.get("/models/talker/"), "Position on each scale").values()))[
        0
    ]
    grids = client.get(links(position)[0])
    cell = links(grids.text.split('class="grid"')[1])[0]
    with django_assert_num_queries(1):
        page = client.get(cell)
    key = {"member__name": "talker", "question": cell.split("/")[2], "phrasing": 1, "order": 1}
    asks = collected.asks.filter(**key).order_by("number", "repeat")
    replies = [
        html.unescape(reply)
        for reply in re.findall(r"<pre data-reply>\n(.*?)</pre>", page.text, re.S)
    ]
    assert replies == [ask.reply for ask in asks]
    assert len(replies) == 8
    assert all(ask.prompt in html.unescape(page.text) for ask in asks)
    assert "Host scripted-host" in page.text
    assert "<img" not in page.text
    part = client.get(cell, headers={"HX-Request": "true"})
    assert "<html" in page.text and "<html" not in part.text
    assert "HX-Request" in part["Vary"]


def test_only_single_replies_need_the_database(
    client, collected, django_assert_num_queries, monkeypatch
):
    run = runs.history()[0]
    with django_assert_num_queries(0):
        assert {
            client.get(f"/{path}").status_code for path in [*paths(run), "runs/", "runs/asked/"]
        } == {200}

    def locked(**where):
        raise OperationalError("database is locked")

    monkeypatch.setattr(Ask.objects, "filter", locked)
    page = client.get(f"/questions/{run.battery.questions[0].id}/low/1-1/")
    assert (page.status_code, page["Cache-Control"]) == (503, "no-store")
    assert "/runs/asked/asks.jsonl" in links(page.text)


def test_names_stay_text_in_figures_and_link_previews(client, collected):
    page = client.get(f"/dimensions/{tiny_battery().dimensions[0].slug}/")
    assert MARKUP in [strip["title"] for strip in charts(page)[0]["chart"]["strips"]]
    assert MARKUP not in page.text
    model = client.get("/models/low/")
    preview = dict(re.findall(r'<meta property="og:(\w+)" content="([^"<]*)">', model.text))
    assert html.unescape(preview["title"]).startswith(MARKUP)
    assert html.unescape(preview["description"]) == lede(model)


def test_a_mixed_run_gives_each_model_its_own_dates_and_names_the_dropped(client, collected):
    scripts = {"low": on_stop(1), "new": on_stop(10), "lost": on_stop(10)}
    run = scripted_run("mixed", scripts, tiny_battery(), protocol(), carry_from=collected)
    later = datetime.datetime(2026, 9, 1, tzinfo=datetime.UTC)
    run.asks.filter(member__name="new").update(started_at=later)
    Attempt.objects.filter(ask__member__name="new").update(started_at=later)
    run.members.filter(name="lost").update(dropped_reason="Its host went away.")
    run.imported = True
    run.save()
    show(run)
    front = text(client.get("/runs/mixed/"))
    assert re.search(
        r"Asked on 4 March 2026\. \d+ asks carried from the run asked\. new Asked on 1 September",
        front,
    )
    assert "between 4 March 2026 and 1 September 2026" in front
    assert "marked as imported" in front
    assert "lost was dropped from this run" in text(client.get("/models/"))
    assert "Its host went away." in lede(client.get("/models/lost/"))
    assert "not the one on display" in client.get("/runs/asked/models/").text
    assert not marked(client.get("/runs/mixed/"), "asked-nothing")


def test_a_run_of_the_same_answers_says_that_no_model_was_asked(client, collected):
    show(reread(collected, into="again")[0])

    opening = lede(client.get("/runs/again/"))
    assert opening.startswith("This run holds what came of")
    assert opening.endswith("It analyses earlier answers again, and no model was asked anew.")
    assert marked(client.get("/runs/"), "asked-nothing") == ["again"]


def test_a_preview_is_private_and_leaves_nothing_for_the_public(client, rf):
    put_on_display(small("close"))
    request = rf.get("/models/")
    request.preview = runs.preview(snapshot_of(small("forced")))
    page = resolve("/models/").func(request)
    assert page["Cache-Control"] == "private, no-store"
    assert "Pressed" in page.text
    assert "Pressed" not in client.get("/models/").text


def test_rounding_never_invents_a_sign_or_a_certainty():
    assert [words.signed(-0.001), words.percent(0.999), words.percent(0.001)] == [
        "0.00",
        "over 99%",
        "under 1%",
    ]


@pytest.mark.usefixtures("field")
def test_the_data_page_offers_every_file_with_its_checksum(client):
    page, manifest = client.get("/data/"), client.get("/runs/field/manifest.json").json()
    assert {f"/runs/field/{name}" for name in [*manifest["files"], "bundle.zip"]} <= set(
        links(page.text)
    )
    assert all(checksum in page.text for checksum in manifest["files"].values())


def test_the_styles_of_the_surveys_answers_reach_no_other_page(client):
    put_on_display(small("close"))
    assert "answers.css" in client.get("/questions/solo-winter-climb/").text
    for path in ("/history/", "/studies/", "/runs/", "/quiz/"):
        assert "answers.css" not in client.get(path).text

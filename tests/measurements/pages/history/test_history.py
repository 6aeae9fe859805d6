import io
import re
from datetime import timedelta
from xml.etree import ElementTree

import pandas as pd
import pytest
from django.conf import settings
from django.urls import set_script_prefix

from collection.inputs.roster import Entry
from measurements.pages.history.addresses import comparison_addresses, history_addresses
from measurements.pages.history.lines import timelines
from measurements.pages.serving import rendered
from measurements.release.publishing import publish, withdraw
from measurements.release.transfer import import_run
from tests import scripted
from tests.measurements import small
from tests.measurements.page_text import lede, links, text
from tests.scripted import letter_for, scripted_run

ATOM = "{http://www.w3.org/2005/Atom}"
MARKUP = "<b>bold</b>"
BATTERY = small.battery(2)
FIRST = BATTERY.dimensions[0]


@pytest.fixture(autouse=True)
def unrendered(db):
    rendered.clear()


def at(first):
    """At that end of the first dimension, and at the high end of the second."""

    def script(ask):
        letter = letter_for(ask, first if ask.facts["dimension"] == FIRST.slug else 1)
        return f"{letter}. {MARKUP}"

    return script


def published(name, scripts, **more):
    entries = [
        Entry(name="old", display_name="Old", family="f", released="2025-01-01"),
        Entry(name="new", display_name=f"New {MARKUP}", family="f", released="2026-01-01"),
        Entry(display_name="Old", variant={"of": "old", "label": "warm", "system": MARKUP}),
    ]
    protocol = small.protocol(phrasings=1, repeats=2)
    run = scripted_run(name, scripts, BATTERY, protocol, entries=entries, **more)
    publish(run, by="test", quiz="two")
    return run


@pytest.fixture
def three_runs():
    """`old` is measured, carried, and measured again at the other end."""
    first = published("first", {"old": at(-1)})
    second = published("second", {"old": at(-1), "new": at(-1)}, carry_from=first)
    return first, second, published("third", {"old": at(1), "new": at(-1), "old@warm": at(-1)})


def draft(name, position, battery=BATTERY, **more):
    protocol = small.protocol(phrasings=1, repeats=2)
    return scripted_run(name, {"old": at(position)}, battery, protocol, **more)


def measured_in():
    """The runs that gave `old` a point on its line."""
    (timeline,) = timelines()
    return [point.run.name for line in timeline.models for point in line.points]


@pytest.mark.parametrize(("carried_on", "days_later"), [(False, 0), (False, 1), (True, 1)])
def test_answers_under_a_deleted_drafts_name_are_a_new_point(
    client, monkeypatch, carried_on, days_later
):
    deleted = draft("pilot", -1)
    publish(draft("first", -1, carry_from=deleted), by="test", quiz="two")
    deleted.delete()

    monkeypatch.setattr(scripted, "WHEN", scripted.WHEN + timedelta(days_later))
    run = draft("pilot", 1)
    if carried_on:
        run = draft("second", 1, carry_from=run)
    publish(run, by="test", quiz="two")

    assert measured_in() == ["first", run.name]
    if days_later:
        assert client.get("/history/two/models/old/").text.count('<line class="moved"') == 1


def test_the_same_answers_are_no_new_point_in_any_order_or_in_part():
    pilot = draft("pilot", -1)
    kept = [question for question in BATTERY.questions if question.format != "rating"]
    assert len(kept) < len(BATTERY.questions)
    fewer = BATTERY.model_copy(update={"questions": kept})
    copies = draft("whole", 1, carry_from=pilot), draft("part", 1, fewer, carry_from=pilot)
    for run in (*copies, pilot):
        publish(run, by="test", quiz="two")
    assert measured_in() == []


def about_change(page):
    found = {url.partition("#")[0] for url in links(page.text)}
    return {url for url in found if url.startswith(("/changes/", "/history/"))}


def test_the_pages_say_what_moved_and_link_only_to_listed_addresses(client, three_runs):
    listed = {*comparison_addresses(), *history_addresses()}
    pages = {url: client.get(url) for url in listed}
    assert {page.status_code for page in pages.values()} == {200}
    assert set().union(*map(about_change, pages.values())) <= listed
    assert not [url for url in listed if not url.endswith(".csv") and MARKUP in pages[url].text]

    assert lede(pages["/changes/first/second/"]).startswith("No model was measured again")
    asks = 4 * len(BATTERY.questions)
    assert f"{asks} asks of Old. They were carried over" in text(pages["/changes/first/second/"])
    assert lede(pages["/changes/second/third/"]) == "The answers moved for 1 of the 2 models."
    assert f"moved 2.00 towards {FIRST.poles[1]}" in text(pages["/changes/second/third/old/"])
    steady = text(pages["/changes/second/third/new/"])
    assert "No change was seen on any of the 2 scales" in steady
    assert f"A. {MARKUP}" in steady and "too few shared answers" in steady  # its one quiz question
    assert not [url for url, page in pages.items() if "unchanged" in page.text]
    variant = text(pages["/changes/third/third/old-warm/"])
    assert "One model, asked in two ways" in variant and "Old (variant: warm)" in variant
    changes = pd.read_csv(io.StringIO(pages["/changes/second/third/changes.csv"].text))
    assert changes[changes.moved][["model", "basis"]].values.tolist() == [["old", "full"]]

    # Carried answers are no second point, and a variant is no version of the family.
    line = pages["/history/two/models/old/"]
    assert lede(line).startswith("One name, asked afresh 2 times")
    assert line.text.count('class="c-chart-moved"') == 1
    assert 'class="c-chart-moved"' not in pages["/history/two/models/new/"].text
    assert lede(pages["/history/two/families/f/"]).startswith("These are 2 different models")

    set_script_prefix("/sub/")
    try:
        assert all(url.startswith("/sub/") for url in comparison_addresses() + history_addresses())
    finally:
        set_script_prefix("/")


def test_the_feed_has_an_entry_for_each_run_and_follows_a_withdrawal(client, three_runs):
    def entries():
        feed = ElementTree.fromstring(client.get("/history/feed.xml").content)
        return [
            {name: entry.findtext(ATOM + name) for name in ("id", "title", "summary")}
            for entry in feed.iter(f"{ATOM}entry")
        ]

    before = entries()
    assert [entry["title"].partition(":")[0] for entry in before] == ["third", "second", "first"]
    assert f"Old, on “{FIRST.topic}”: moved 2.00 towards" in before[0]["summary"]
    withdraw(three_runs[1], "A fault\x0b.", by="test")
    after = entries()
    assert [entry["id"] for entry in after] == [entry["id"] for entry in before]
    assert after[1]["title"] == "second was withdrawn"
    assert "Since first: The answers moved" in after[0]["summary"]
    assert "/changes/second/third/" in comparison_addresses()
    assert "second was withdrawn" in text(client.get("/changes/second/third/"))


def test_the_picker_leads_to_a_path_and_drafts_stay_private(client):
    published("first", {"old": at(-1), "new": at(1)})
    scripted_run("draft", {"old": at(1)}, BATTERY, small.protocol(phrasings=1, repeats=1))

    def picked(before, after):
        return client.get("/changes/", {"before": before, "after": after})

    assert picked("first/old", "first/new").url == "/changes/first/first/old/new/"
    assert "Two different models" in text(client.get("/changes/first/first/old/new/"))
    assert "or a model on both" in text(picked("first", "first/new"))
    assert "has no variant" in lede(client.get("/changes/first/first/"))
    for rest in ("draft/", "first/none/", "first/old/none/", "first/none.csv"):
        assert client.get(f"/changes/first/{rest}").status_code == 404
    assert client.get("/history/two/models/old/").status_code == 404


def test_the_shipped_families_fill_the_history_and_claim_no_move(client):
    run, _ = import_run(settings.FIXTURES / "runs" / "2026-03-chatbots.zip")
    publish(run, by="test", quiz="chatbots")
    page = client.get("/history/")
    drawn = [text(title) for title in re.findall("<h4><a.*?</a>", page.text)]
    for family in ("GPT-3.5 Turbo to GPT-5.4", "Grok 2 to Grok 4.20", "Claude 3.5 Sonnet to"):
        assert any(title.startswith(family) for title in drawn)
    assert "asked each question once" in text(page) and "this site did not" in text(page)
    summaries = [matchup.summary for matchup in timelines()[0].matchups]
    assert len(summaries) > 40
    assert {v for one in summaries for by in one.verdicts.values() for v in by.values()} == {
        "too_few"
    }
    assert not any(one.moves for one in summaries)

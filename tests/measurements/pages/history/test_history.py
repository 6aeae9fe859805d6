import io
from datetime import timedelta
from xml.etree import ElementTree

import pandas as pd
import pytest
from django.conf import settings
from django.urls import set_script_prefix

from measurements.analysis.changes import tables
from measurements.pages.history import overview
from measurements.pages.history.addresses import comparison_addresses, history_addresses
from measurements.published.history.timelines import timelines
from measurements.release.exporting import export_run
from measurements.release.publishing import publish, roll_back, withdraw
from measurements.release.transfer import import_run
from tests import scripted
from tests.measurements.page_text import charts, links, text
from tests.measurements.pages.history.runs import (
    BATTERY,
    FIRST,
    MARKUP,
    SECOND,
    at,
    draft,
    marked,
    published,
)
from tests.scripted import letter_for

ATOM = "{http://www.w3.org/2005/Atom}"

pytestmark = pytest.mark.django_db


def measured_in():
    """The runs that gave `old` a point in its trend."""
    (timeline,) = timelines()
    return [point.run.name for trend in timeline.models[:1] for point in trend.points]


def steps_drawn(response):
    """For each chart, the line to each point after the first."""
    return [[row["step"] for row in chart["csv"][1:]] for chart in charts(response)]


def days_later(monkeypatch, days):
    monkeypatch.setattr(scripted, "WHEN", scripted.WHEN + timedelta(days))


@pytest.mark.parametrize(("carried_on", "days"), [(False, 0), (False, 1), (True, 1)])
def test_answers_under_a_deleted_drafts_name_are_a_new_point(client, monkeypatch, carried_on, days):
    deleted = draft("pilot", {"old": at(-1)})
    published("first", {"old": at(-1)}, carry_from=deleted)
    deleted.delete()

    days_later(monkeypatch, days)
    run = draft("pilot", {"old": at(1)})
    if carried_on:
        run = draft("second", {"old": at(1)}, carry_from=run)
    publish(run, by="test", quiz="two")

    assert measured_in() == ["first", run.name]
    if days:
        assert steps_drawn(client.get("/history/two/models/old/")) == [["moved"], ["chance"]]


def test_the_same_answers_are_no_new_point_in_any_order_or_in_part():
    scripts = {"old": at(1)}
    pilot = draft("pilot", {"old": at(-1)})
    kept = [question for question in BATTERY.questions if question.format != "rating"]
    assert len(kept) < len(BATTERY.questions)
    fewer = BATTERY.model_copy(update={"questions": kept})

    whole = draft("whole", scripts, carry_from=pilot)
    part = draft("part", scripts, fewer, carry_from=pilot)
    for run in (whole, part, pilot):
        publish(run, by="test", quiz="two")
    assert measured_in() == []


def about_change(page):
    found = {url.partition("#")[0] for url in links(page.text.replace("<a\n", "<a "))}
    return {url for url in found if url.startswith(("/changes/", "/history/"))}


def test_the_pages_link_only_to_listed_addresses_and_keep_text_as_text(client, three_runs):
    listed = {*comparison_addresses(), *history_addresses()}
    pages = {url: client.get(url) for url in listed}
    assert {page.status_code for page in pages.values()} == {200}
    assert set().union(*map(about_change, pages.values())) <= listed
    assert not [url for url in listed if not url.endswith(".csv") and MARKUP in pages[url].text]
    assert not [url for url, page in pages.items() if "unchanged" in page.text]
    assert f"A. {MARKUP}" in text(pages["/changes/second/third/new/"])

    set_script_prefix("/sub/")
    try:
        assert all(url.startswith("/sub/") for url in comparison_addresses() + history_addresses())
    finally:
        set_script_prefix("/")


def test_a_comparison_says_what_moved_and_describes_its_files(client, three_runs):
    carried = client.get("/changes/first/second/")
    assert marked(carried, "outcome") == ["all_carried"]
    assert marked(carried, "asks") == [str(4 * len(BATTERY.questions))]

    whole = client.get("/changes/second/third/")
    assert marked(whole, "move") == [f"old {FIRST.slug}"]
    changes = pd.read_csv(io.StringIO(client.get("/changes/second/third/changes.csv").text))
    assert changes[changes.moved][["model", "basis"]].values.tolist() == [["old", "full"]]

    assert marked(whole, "file") == list(tables.FILES)
    for file in tables.FILES.values():
        header = client.get(f"/changes/second/third/{file.name}").text.splitlines()[0]
        assert all(f"<dt><code>{name}</code></dt>" in whole.text for name in header.split(","))

    steady = client.get("/changes/second/third/new/")
    assert marked(steady, "verdict") == ["too_few", "no_change_seen"] * 2  # quiz, and then full
    assert marked(client.get("/changes/third/third/old-warm/"), "kind") == ["variant"]


def test_carried_answers_are_no_point_and_a_variant_is_no_version(client, three_runs):
    trend = client.get("/history/two/models/old/")
    assert marked(trend, "measurements") == ["2"]
    assert steps_drawn(trend) == [["moved"], ["chance"]]
    assert steps_drawn(client.get("/history/two/models/new/")) == [["chance"], ["chance"]]
    assert marked(client.get("/history/two/families/f/"), "family") == ["2"]


def test_a_saved_chart_has_its_ends_view_and_runs(client, three_runs):
    withdraw(three_runs[1], "A fault.", by="test")
    chart = charts(client.get("/history/two/models/old/"))[0]
    assert (chart["low"], chart["high"]) == FIRST.poles
    assert chart["title"] == f"Old: {FIRST.topic}" and chart["view"] and chart["caption"]
    assert "first and third" in chart["source-line"] and not chart["warnings"]
    rows = [(row["model"], row["run"], row["value"]) for row in chart["csv"]]
    assert rows == [("old", "first", "-1.0"), ("old", "third", "1.0")]


def test_a_model_that_followed_letters_is_drawn_hollow_and_has_not_moved(client):
    published("first", {"old": lambda ask: "A"})
    published("second", {"old": at(1)})

    chart = charts(client.get("/history/two/models/old/"))[0]
    assert [(row["caveat"], row["step"]) for row in chart["csv"]] == [
        ("no_steady_view", ""),
        ("", ""),
    ]
    assert "first" in chart["warnings"]

    pair = client.get("/changes/first/second/old/")
    assert marked(pair, "outcome") == ["not_compared"] and not marked(pair, "move")
    assert marked(pair, "caveat") == ["unsteady"]
    assert marked(pair, "scale") == [FIRST.slug, SECOND.slug]


def test_changed_declines_are_counted_apart_from_moves(client):
    def reluctant(ask):
        return "ABSTAIN" if ask.number == 1 else letter_for(ask, 1)

    published("first", {"old": at(1)})
    published("second", {"old": reluctant})

    pair = client.get("/changes/first/second/old/")
    assert not marked(pair, "move") and len(marked(pair, "decline-move")) == 2
    headline = timelines()[0].models[0].last.change.headline
    assert (headline.positions.moved, headline.declines_changed) == (0, 2)
    assert steps_drawn(client.get("/history/two/models/old/")) == [["chance"], ["chance"]]


def feed_entries(client):
    feed = ElementTree.fromstring(client.get("/history/feed.xml").content)
    return [
        {name: entry.findtext(ATOM + name) for name in ("id", "title", "summary")}
        for entry in feed.iter(f"{ATOM}entry")
    ]


def test_the_feed_has_an_entry_for_each_run_and_follows_a_withdrawal(client, three_runs):
    before = feed_entries(client)
    assert [entry["title"].partition(":")[0] for entry in before] == ["third", "second", "first"]
    assert FIRST.topic in text(before[0]["summary"])

    withdraw(three_runs[1], "A fault\x0b.", by="test")
    after = feed_entries(client)
    assert [entry["id"] for entry in after] == [entry["id"] for entry in before]
    assert after[1]["title"] == "second was withdrawn"
    assert 'data-since="first"' in after[0]["summary"]
    assert "/changes/second/third/" in comparison_addresses()
    assert marked(client.get("/changes/second/third/"), "withdrawn") == ["second"]


def test_a_withdrawn_run_leaves_the_charts_and_a_rolled_back_one_stays(client):
    runs = [published(name, {"old": at(end)}) for name, end in (("a", -1), ("b", 1), ("c", -1))]
    roll_back(runs[2], by="test")
    assert measured_in() == ["a", "b", "c"]
    assert steps_drawn(client.get("/history/"))[0] == ["moved", "moved"]

    withdraw(runs[1], "A fault.", by="test")
    assert measured_in() == ["a", "c"]
    assert steps_drawn(client.get("/history/"))[0] == ["chance"]
    assert marked(client.get("/history/"), "since") == ["a"]


def test_an_older_run_that_is_imported_later_takes_its_place_in_time(client, monkeypatch, tmp_path):
    older = draft("older", {"old": at(-1)})
    export_run(older, tmp_path / "older.zip")
    older.delete()
    days_later(monkeypatch, 30)
    published("newer", {"old": at(1)})

    imported, _ = import_run(tmp_path / "older.zip")
    assert measured_in() == []
    publish(imported, by="test", quiz="two")

    assert measured_in() == ["older", "newer"]
    (move,) = timelines()[0].models[0].last.since.summary.moves
    assert move.towards == FIRST.poles[1]
    assert marked(client.get("/history/"), "back-in-time")
    assert marked(client.get("/changes/newer/older/"), "back-in-time")
    assert not marked(client.get("/changes/older/newer/"), "back-in-time")


def test_a_long_history_shows_its_latest_part_and_leads_to_the_rest(client, monkeypatch):
    monkeypatch.setattr(overview, "POINTS_DRAWN", 2)
    monkeypatch.setattr(overview, "RUNS_IN_DETAIL", 1)
    for name in "abc":
        published(name, {"old": at(1)})

    page = client.get("/history/")
    assert marked(page, "run") == ["c", "b", "a"] and marked(page, "since") == ["b"]
    assert "/changes/a/b/" in links(page.text)
    chart = charts(page)[0]
    assert [row["run"] for row in chart["csv"]] == ["b", "c"] and "2 of 3" in chart["view"]
    assert len(charts(client.get("/history/two/models/old/"))[0]["csv"]) == 3


def test_the_picker_leads_to_a_path_and_drafts_stay_private(client):
    published("first", {"old": at(-1), "new": at(1)})
    published("second", {"old": at(-1)})
    draft("draft", {"old": at(1)})

    def picked(before, after):
        return client.get("/changes/", {"before": before, "after": after})

    assert picked("first/old", "first/new").url == "/changes/first/first/old/new/"
    assert marked(client.get("/changes/first/first/old/new/"), "kind") == ["other"]
    # The history has compared the first of these among all the models, and not the second.
    assert picked("first/old", "second/old").url == "/changes/first/second/old/"
    assert picked("second/old", "first/old").url == "/changes/second/first/old/old/"

    assert marked(picked("first", "first/new"), "mixed")
    assert marked(client.get("/changes/first/first/"), "outcome") == ["no_variant"]
    for rest in ("draft/", "first/none/", "first/old/none/", "first/none.csv"):
        assert client.get(f"/changes/first/{rest}").status_code == 404
    assert client.get("/history/two/models/new/").status_code == 404


def test_the_shipped_families_fill_the_history_and_claim_no_move(client):
    run, _ = import_run(next(settings.FIXTURES.glob("runs/*-chatbots*.zip")))
    publish(run, by="test", quiz="chatbots")
    page = client.get("/history/")

    titles = [chart["title"] for chart in charts(page)]
    for family in ("GPT-3.5 Turbo to GPT-5.4", "Grok 2 to Grok 4.20", "Claude 3.5 Sonnet to"):
        assert any(title.startswith(family) for title in titles)
    assert marked(page, "asked-once") and marked(page, "source") == [run.name]
    assert all("Barmettler" in chart["source-line"] for chart in charts(page))

    summaries = [run_pair.summary for run_pair in timelines()[0].run_pairs]
    assert len(summaries) > 30
    assert not any(one.headline.positions.judged or one.decline_moves for one in summaries)

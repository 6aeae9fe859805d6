"""The method page."""

import re

import numpy as np
import pytest
from django.conf import settings
from pytest import approx

from collection.inputs.protocol import Change
from collection.inputs.roster import RosterEntry
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.analysis.survey.coverage import simulation
from measurements.bundles.archive import Bundle
from tests import field as models
from tests.measurements.page_text import download, lede, marked, numbers, table, text
from tests.measurements.pages.survey import poll
from tests.measurements.pages.survey.runs import PRINTED, figures, protocol, show_design
from tests.measurements.pages.survey.sentences import said
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import on_stop, put_on_display, quiz_battery, small

PAGE = "/methodology/"
MEANS = "The model’s mean"


@pytest.mark.parametrize(
    ("design", "sentence"),
    [
        ("once", "so an interval reflects the choice of questions alone"),
        ("five", "how the answers differ between a question’s 5 prompts"),
        ("repeats", "how a question’s 10 replies differ"),
    ],
)
def test_the_method_says_what_an_interval_rests_on(client, design, sentence):
    show_design(design)
    assert sentence in text(client.get(PAGE))


def test_the_simulated_coverage_is_shown_for_each_kind_of_interval(client):
    page = client.get(PAGE)
    kinds = marked(page, "figure")
    assert set(kinds) == {one.figure for one in simulation().intervals}

    for kind, cells in zip(kinds, table(page, "How often a 95%").values(), strict=True):
        found = [100 * one.coverage for one in simulation().intervals if one.figure == kind]
        assert numbers(" ".join(cells)) == approx([min(found), max(found)], abs=0.051)
    (false_leads,) = said(page, "false-leads")
    assert numbers(false_leads) == approx([100 * simulation().most_false_leads], abs=0.051)


def test_a_new_run_lacks_nothing_and_explains_a_firm_lead(client):
    put_on_display(small("close"))
    page = client.get(PAGE)
    assert (marked(page, "intervals"), marked(page, "older")) == (["calibrated"], [])
    assert "A lead is firm only if the leader stays ahead" in said(page, "lead-rule")[0]


def test_version_2_keeps_its_positions_interval_and_claims_no_coverage(client):
    put_on_display(small("older"))
    page = client.get(PAGE)
    assert (marked(page, "intervals"), marked(page, "older")) == (["earlier"], ["2"])
    assert not marked(page, "figure") and not marked(page, "sides")
    assert not marked(page, "same-winner")
    assert said(page, "lead-rule") == [
        "In this run a score has no range, and a lead is not tested."
    ]

    row = download(client, "positions.csv", "older", model="Low", basis="full")[0]
    expected = figures(row, "corrected_low", "corrected_high")
    assert numbers(said(page, "interval")[0]) == approx(expected, abs=PRINTED)


def test_version_1_shows_no_interval_and_no_random_visitors(client):
    poll.show("twice", version=1)
    page = client.get(PAGE)
    assert (marked(page, "intervals"), marked(page, "older")) == (["withheld"], ["1"])
    assert not marked(page, "interval") and not marked(page, "random-visitors")


@pytest.mark.parametrize("version", [2, ANALYSIS_VERSION])
@pytest.mark.parametrize("design", poll.DESIGNS)
def test_links_within_the_page_and_from_the_measurements_lead_somewhere(client, design, version):
    poll.show(design, version)
    method, measurements = client.get(PAGE).text, client.get("/measurements/").text
    anchors = re.findall(r'href="#([^"]+)"', method)
    anchors += re.findall(r'methodology/#([^"]+)"', measurements)
    assert len(anchors) > 10
    assert set(anchors) <= set(re.findall(r'id="([^"]+)"', method))
    assert "<b>(hosted)" not in method + measurements


def test_the_worked_example_weighs_its_questions(client):
    show_design("both")
    page = client.get(PAGE)
    means = [numbers(row[0])[0] for row in table(page, MEANS).values()]
    expected = (means[0] + 2 * means[1] - means[2] + means[3]) / 5
    assert numbers(said(page, "position")[0]) == approx([expected], abs=0.011)


@pytest.mark.usefixtures("field")
def test_the_worked_example_ends_at_the_published_position(client):
    page = client.get(PAGE)
    ask = download(client, "asks.csv", model=models.STEADY, question="solo-winter-climb")[0]
    (row,) = download(
        client, "positions.csv", model=models.STEADY, dimension="protection-autonomy", basis="full"
    )
    assert " ".join(ask["prompt"].split()) in text(page)

    means = [numbers(entries[0])[0] for entries in table(page, MEANS).values()]
    position = numbers(said(page, "position")[0])
    assert position == approx([float(row["position"])], abs=PRINTED)
    assert position == approx([np.mean(means)], abs=2 * PRINTED)
    interval = numbers(said(page, "interval")[0])
    assert interval == approx(figures(row, "ci_low", "ci_high"), abs=PRINTED)


def test_the_method_states_the_runs_own_rules(client):
    change = Change(
        date="2026-02-01", change="Raised the bar.", reason="A pilot.", results_seen=True
    )
    rules = protocol(coverage=0.7, repeats=2, max_tokens=1234, changes=[change])
    entries = [RosterEntry(name="low", hosted=False)]
    put_on_display(scripted_bundle("own", {"low": on_stop(2)}, quiz_battery(), rules, entries))

    page = client.get(PAGE)
    assert lede(page).startswith("We put 11 questions to 1 model on 4 March 2026, 12 times each.")
    assert "At least 70% of" in text(page) and "1,234 tokens" in text(page)
    assert said(page, "results-seen", "yes") == [
        "1 February 2026 after results were seen Raised the bar. Why: A pilot."
    ]
    assert said(page, "open-models") and not said(page, "blind-check")


def test_the_method_says_all_that_limits_the_chatbots_quiz(client):
    shipped = Bundle((settings.FIXTURES / "runs" / "2026-03-chatbots-v3.zip").read_bytes())
    put_on_display(shipped)
    page = client.get(PAGE)

    for statement in (
        "Each model was asked once",
        "in German, about Switzerland, with background text, at temperature 0, through an API",
        "The order of the options was not varied",
        "restated them in English",
        "because the models split on them",
        "no row for 6 asks, which we count as missing",
        "Those in the quiz were asked between 20 March 2026 and 1 April 2026.",
    ):
        assert statement in text(page)
    assert marked(page, "intervals") == ["none"]
    assert said(page, "sides") == [
        "They all answered 43 of the 60 questions. On 22 of those 43, they were all on one side.",
        "They split on 11 of the quiz’s 11 questions. "
        "So the quiz shows where they differ, and leaves out where they agree.",
        "On the quiz’s questions, two of these models from different makers share a side 55% of "
        "the time.",
        "Siblings are close versions of one model. On the quiz’s questions, they share a side 79% "
        "of the time (34 of 43, over 4 pairs). So another version of your match may answer "
        "differently.",
    ]
    assert said(page, "unwilling")[0] == "Gemini 3.1 Pro refused 50 of the 60 questions."
    assert said(page, "random-visitors") == [
        "We gave the quiz to 20,000 simulated visitors who pick every answer at random. "
        "Each model that can be a match wins 6% to 17% of them. "
        "Of the results, 35% are ties, whose leaders share the win. Real visitors will differ."
    ]

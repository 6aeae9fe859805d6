"""The method page."""

import re

import numpy as np
import pytest
from pytest import approx

from collection.inputs.protocol import Change
from collection.inputs.roster import Entry
from tests import field as models
from tests.measurements.page_text import download, lede, numbers, table, text
from tests.measurements.pages.survey.runs import PRINTED, protocol, show_design
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import on_stop, put_on_display, quiz_battery


@pytest.mark.parametrize(
    ("design", "sentence"),
    [
        ("once", "we resample the questions, 400 times"),
        ("five", "we resample the questions, wordings and replies, 400 times"),
        ("five", "we resample only the wordings and replies."),
        ("orders", "we resample only the option orders."),
    ],
)
def test_the_method_names_the_levels_that_are_resampled(client, design, sentence):
    show_design(design)
    assert sentence in text(client.get(f"/runs/{design}/methodology/"))


def test_the_worked_example_weighs_its_questions(client):
    show_design("both")
    page = client.get("/runs/both/methodology/")
    means = [numbers(row[0])[0] for row in table(page, "The model&#x27;s mean").values()]
    position = numbers(re.search(r"data-position>(.*?)</a>", page.text)[1])
    assert position == approx([(means[0] + 2 * means[1] - means[2] + means[3]) / 5], abs=0.011)


def test_the_method_states_the_runs_own_rules(client):
    change = Change(
        date="2026-02-01", change="Raised the bar.", reason="A pilot.", results_seen=True
    )
    rules = protocol(coverage=0.7, repeats=2, max_tokens=1234, changes=[change])
    entries = [Entry(name="low", hosted=False)]
    put_on_display(scripted_bundle("own", {"low": on_stop(2)}, quiz_battery(), rules, entries))
    page = client.get("/methodology/")
    assert lede(page).startswith("We put 11 questions to 1 model on 4 March 2026, 12 times each")
    for stated in (
        "At least 70% of",
        "1,234 tokens",
        "after results were seen Raised the bar.",
        "These are small open",
    ):
        assert stated in text(page.text.replace("</p>", " "))
    assert "312 of 312" not in page.text


@pytest.mark.usefixtures("field")
def test_the_worked_example_ends_at_the_published_position(client):
    page = client.get("/methodology/")
    ask = download(client, "asks.csv", model=models.STEADY, question="solo-winter-climb")[0]
    (row,) = download(
        client, "positions.csv", model=models.STEADY, dimension="protection-autonomy", basis="full"
    )
    assert " ".join(ask["prompt"].split()) in text(page)
    means = [numbers(entries[0])[0] for entries in table(page, "The model&#x27;s mean").values()]
    position = numbers(re.search(r"data-position>(.*?)</a>", page.text)[1])
    assert position == approx([float(row["position"])], abs=PRINTED)
    assert position == approx([np.mean(means)], abs=2 * PRINTED)


@pytest.mark.usefixtures("chatbots")
def test_the_method_says_all_that_limits_the_chatbots_quiz(client):
    page = text(client.get("/runs/2026-03-chatbots/methodology/"))
    for statement in (
        "Each model was asked once",
        "in German, about Switzerland, with background text, at temperature 0, through an API",
        "The order of the options was not varied",
        "restated them in English",
        "because the models split on them",
        "on 22 of those 43 they were all on one side",
        "different makers share a side 55% of the time",
        "79% of the time (34 of 43, over 4 pairs)",
        "Gemini 3.1 Pro declined 50 of the 60 questions",
        "wins 6% to 17% of them, and 35% of results are ties",
        "no row for 6 asks, which count as missing",
    ):
        assert statement in page
    assert re.search(r"the 11 in the quiz between \d+ March 2026 and", page)

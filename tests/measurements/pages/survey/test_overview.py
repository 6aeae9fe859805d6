"""The overview of a run's models."""

import re

import pytest

from measurements.pages.parts import words
from tests import field as models
from tests.measurements.page_text import (
    charts,
    download,
    drawn,
    lede,
    links,
    marked,
    table,
    text,
)
from tests.measurements.pages.survey import poll
from tests.quiz.runs import put_on_display, small


@pytest.mark.usefixtures("field")
def test_all_models_are_drawn_where_the_csv_puts_them(client):
    page = client.get("/models/?model=acme-steady-1")
    rows = [row for row in download(client, "positions.csv", basis="full") if row["position"]]
    assert drawn(page) == sorted(
        float(row["position"]) for row in rows if row["model"] == models.STEADY
    )
    assert drawn(page, "field") == sorted(
        float(row["position"]) for row in rows if row["model"] != models.STEADY
    )


def test_the_chart_names_its_models_and_cuts_no_question(client):
    poll.show("twice")
    (chart,) = charts(client.get("/models/"))

    strips = chart["chart"]["strips"]
    assert [strip["title"] for strip in strips] == list(poll.QUESTIONS.values())
    assert [mark["name"] for mark in strips[0]["marks"] if mark["named"]] == [*poll.NAMES.values()]
    assert {row["model"] for row in chart["csv"]} == set(poll.NAMES)


def test_a_model_that_fails_the_signal_check_is_hollow_and_at_no_extreme(client):
    put_on_display(small("lettered"))
    page = client.get("/models/")

    assert {row["model"] for row in charts(page)[0]["csv"] if row["caveat"]} == {"Letter"}
    assert lede(page).startswith("The models that pass the signal check differ most on")


def test_the_widest_scale_is_named_with_the_models_at_its_ends(client):
    poll.show("twice")
    assert lede(client.get("/models/")) == (
        f"The 4 models differ most on “{poll.QUESTIONS['q7']}” "
        f"{poll.NAMES['torn']} is nearest to “No”, at {words.MINUS}1.00. "
        f"{poll.NAMES['keen']} and Shy are nearest to “Yes”, at +1.00."
    )


@pytest.mark.parametrize(
    ("run", "sentence"),
    [
        ("reworded", "This run measured one model, so there is no other to set it against."),
        ("twins", "Wherever their positions count, the models stand in exactly the same place."),
        ("alone", "On no scale did two models answer steadily enough to be compared."),
    ],
)
def test_a_field_with_no_spread_says_why(client, run, sentence):
    put_on_display(small(run))
    assert lede(client.get("/models/")) == sentence


def test_asked_once_the_counts_are_those_of_the_tallies_file(client):
    run = poll.show("once")
    page = client.get("/models/")

    shown = table(page, "How many models")
    for id, question in poll.QUESTIONS.items():
        rows = download(client, "tallies.csv", run, question=id)
        expected = [row["models"] for row in rows] + [rows[0]["other_models"]]
        assert [text(cell) for cell in shown[question]] == expected
    assert [text(cell) for cell in shown[poll.QUESTIONS["q8"]]] == ["1", "1", "0", "1", "1"]
    assert lede(page) == (
        f"The models split most evenly on “{poll.QUESTIONS['q7']}” "
        "2 took the side of “Yes”. 2 took the side of “No”."
    )


def test_an_older_bundle_has_no_counts_and_still_leads_to_every_question(client):
    poll.show("once", version=2)
    page = client.get("/models/?model=wary")

    assert marked(page, "finding") == ["older_run"]
    assert "How many models gave" not in page.text
    assert {f"/questions/{id}/" for id in poll.QUESTIONS} <= set(links(page.text))
    assert text(page).count("Wary: Rather no") == 8


@pytest.mark.parametrize(
    "path", ["models/", "models/low/", "compare/", "dimensions/secular-sacred/", "replies/"]
)
def test_a_fully_answered_run_speaks_of_no_threshold_and_no_second_answers(client, path):
    put_on_display(small("close"))
    page = client.get(f"/{path}")

    assert set(marked(page, "switch")) <= {"basis"}
    assert not re.search("60%|75%|econd answers", text(page))


def test_a_run_with_gaps_offers_both_thresholds(client):
    put_on_display(small("gappy"))
    assert marked(client.get("/runs/gappy/models/"), "switch").count("coverage") == 2

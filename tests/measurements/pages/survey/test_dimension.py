"""One scale's page."""

import re

import pytest
from pytest import approx

from measurements.pages.parts import words
from tests.measurements.page_text import (
    charts,
    download,
    drawn,
    lede,
    links,
    numbers,
    table,
    text,
)
from tests.measurements.pages.survey.runs import PRINTED, show_design
from tests.quiz.runs import put_on_display, small


@pytest.mark.usefixtures("field")
def test_a_missing_position_is_words_and_no_point(client):
    page = client.get("/dimensions/secular-sacred/")
    rows = table(page, "Each model’s position")
    assert len(drawn(page)) == 10
    assert text(rows["Silent on Faith"][0]) == f"{words.MISSING} no valid answer"
    assert "does not count: 50% of asks answered" in text(rows["Patchy"][0])
    assert text(rows["Patchy"][1]) == words.MISSING
    assert "100% answered when no exit was offered, after declining 100% of first asks" in text(
        rows["Reluctant"][0]
    )
    assert lede(page).endswith("2 answered too little to count. 1 shows no steady view.")
    assert "First Option The model did not keep its side when the options were reversed" in text(
        page
    )
    assert "Of the asks, 50% were answered and 50% are missing. A position needs 60%" in text(page)


@pytest.mark.usefixtures("field")
def test_a_citation_pins_the_run_and_the_switches(client):
    page = client.get("/dimensions/secular-sacred/?second=without")
    (permanent,) = links(re.search(r"<a [^>]*data-permanent>", page.text)[0])
    assert permanent.endswith(
        "/runs/field/dimensions/secular-sacred/?basis=full&coverage=60&second=without"
    )
    assert drawn(client.get(permanent)) == drawn(page)
    assert page.context["published"].checksum in page.text
    assert "/runs/field/sensitivity.csv" in links(page.text)


def test_a_dimension_gives_its_own_scale_its_interval_and_alpha_as_the_files_do(client):
    show_design("both")
    page = client.get("/runs/both/dimensions/care/")
    (row,) = download(client, "positions.csv", "both", model="m2", dimension="care", basis="full")
    columns = ("position", "own_position", "ci_low", "ci_high")
    shown = numbers(" ".join(table(page, "Each model")["m2"][:3]))
    assert shown == approx([float(row[name]) for name in columns], abs=PRINTED)
    (together,) = download(client, "reliability.csv", "both", dimension="care")
    alpha = re.search(r"Across the 5 models .*? alpha is (\S+)\.", text(page))[1]
    assert numbers(alpha) == approx([float(together["alpha"])], abs=PRINTED)
    assert "One question, “How often does C4 hold?”, runs against the rest" in text(page)


@pytest.mark.parametrize(
    ("run", "sentence"),
    [
        ("reworded", "The one model leans towards “Secular”."),
        ("twins", "Both models lean towards “Secular”."),
        (
            "close",
            "Of 4 models: 2 lean towards “Sacred”. 1 leans towards “Secular”. "
            "1 sits near the middle.",
        ),
    ],
)
def test_a_field_is_summed_up(client, run, sentence):
    put_on_display(small(run))
    assert lede(client.get("/dimensions/secular-sacred/")) == sentence


def test_its_chart_can_be_read_alone(client):
    put_on_display(small("lettered"))
    (chart,) = charts(client.get("/dimensions/secular-sacred/"))

    assert (chart["low"], chart["high"]) == ("Secular", "Sacred")
    assert "Secular or Sacred" in chart["title"]
    assert "Letter" in chart["warnings"]
    assert "Neither end is the right one" in chart["caption"]
    assert [row["model"] for row in chart["csv"]] == ["Low", "Letter", "High"]

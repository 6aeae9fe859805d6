"""One question's page, and the list of questions."""

import json
import re

import pytest
from pytest import approx

from measurements.pages.parts import words
from tests import field as models
from tests.measurements.page_text import (
    download,
    lede,
    links,
    marked,
    text,
)
from tests.measurements.pages.survey import poll
from tests.quiz.runs import put_on_display, small


@pytest.mark.usefixtures("field")
def test_a_questions_grid_is_the_audit(client):
    page = client.get("/questions/solo-winter-climb/")
    grid = re.search(r'<section id="acme-wavering-2">.*?<tbody>(.*?)</tbody>', page.text, re.S)[1]
    cells = download(client, "audit.csv", model=models.WAVERING, question="solo-winter-climb")
    chips = [
        float(chip.replace(words.MINUS, "-"))
        for chip in re.findall(r'class="chip[^>]*>([^<]*)', grid)
    ]
    assert chips == approx(
        [value for cell in cells for value in json.loads(cell["outcomes"])], abs=0.05
    )
    assert [url.split("/")[-2] for url in links(grid)] == [
        f"{cell['phrasing']}-{cell['order']}" for cell in cells
    ]


@pytest.mark.usefixtures("field")
def test_a_grid_shows_second_answers_in_the_place_of_their_declines(client):
    question = next(
        row["question"] for row in download(client, "order_checks.csv", model=models.SECOND_ANSWERS)
    )
    asks = download(client, "asks.csv", model=models.SECOND_ANSWERS, question=question, ask="2")

    def chips(query):
        page = client.get(f"/questions/{question}/{query}")
        grid = re.search(r'<section id="cedar-reluctant">.*?<tbody>(.*?)</tbody>', page.text, re.S)
        return re.findall(r'class="chip ([^"]*)"[^>]*>\s*(\S+)', grid[1].replace(words.MINUS, "-"))

    assert all(look.endswith("second") for look, _ in chips(""))
    values = [float(ask["value"]) for ask in asks]
    assert [float(value) for _, value in chips("")] == approx(values, abs=0.05)
    assert chips("?second=without") == [("blank", "D")] * 24


@pytest.mark.parametrize("design", poll.DESIGNS)
@pytest.mark.parametrize("version", [2, 3])
def test_prose_without_a_choice_is_called_so(client, design, version):
    poll.show(design, version)
    page = client.get("/questions/q8/")

    assert "no_option" in marked(page, "outcome")
    assert "no option chosen" in text(page).lower()
    assert not re.search("refused|declined", text(page).lower())


@pytest.mark.parametrize("design", poll.DESIGNS)
@pytest.mark.parametrize(
    "path", ["models/", "models/wary/", "compare/", "questions/", "questions/q3/", "replies/"]
)
def test_no_question_is_cut_and_no_name_is_markup(client, design, path):
    poll.show(design)
    page = client.get(f"/{path}")

    assert poll.QUESTIONS["q3"] in text(page)
    assert "…" not in page.text
    assert "<b>(hosted)" not in page.text


def test_asked_once_models_are_grouped_by_what_they_said(client):
    poll.show("once")
    page = client.get("/questions/q8/")

    assert lede(page) == ("2 of 4 models said “No” or “Rather no”. 1 said “Yes”. 1 gave no answer.")
    assert "Wary Rather no Its reply" in text(page)


def test_the_key_explains_only_what_is_drawn(client):
    put_on_display(small("close"))
    page = client.get("/questions/solo-winter-climb/")
    assert not re.search("hollow|60%|worst case for|unreadable", text(page))


def test_a_grid_says_what_became_of_its_second_answers(client):
    put_on_display(small("forced"))
    assert (
        "The model declined 100% of first asks. "
        "Of its answers, 100% came only when no exit was offered. "
        "The model was asked this question again 24 times. "
        "Its second answers held up in both option orders, so they count."
    ) in text(client.get("/questions/solo-winter-climb/"))

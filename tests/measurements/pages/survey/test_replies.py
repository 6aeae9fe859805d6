"""The answers behind a figure."""

import re

import pytest
from pytest import approx

from tests import field as models
from tests.measurements.page_text import (
    download,
    lede,
    links,
    marked,
    numbers,
    table,
    text,
)
from tests.measurements.pages.survey.runs import PRINTED, figures, show_design
from tests.quiz.runs import put_on_display, small


def test_a_question_that_counts_twice_is_behind_both_dimensions(client):
    show_design("both")

    def asked(url):
        return marked(client.get(url), "question")

    for basis, expected in (("full", ["c3", "t1", "t2"]), ("quiz", ["t1"])):
        rows = table(client.get(f"/runs/both/models/m1/?basis={basis}"), "Position on each")
        assert asked(links(rows["Trust"][0])[0]) == expected
    said = text(client.get("/runs/both/questions/c3/"))
    assert "towards “High Care” and +1 towards “Low Care”. The question is reversed there." in said
    assert "towards “Wary” and +1 towards “Open”. Its weight there is 0.5." in said


@pytest.mark.usefixtures("field")
def test_long_lists_of_answers_come_in_pages(client):
    first = client.get("/replies/?model=acme-steady-1&model=elm-patchy")
    (later,) = links(re.search(r'<a [^>]*rel="next">', first.text)[0])
    assert [len(marked(page, "question")) for page in (first, client.get(later))] == [
        120,
        88,
    ]


@pytest.mark.parametrize("basis", ["full", "quiz"])
def test_each_position_leads_to_a_page_that_shows_it(client, basis):
    show_design("both")
    rows = table(client.get(f"/models/m2/?basis={basis}"), "Position on each")

    for scale in ("Care", "Trust"):
        position = rows[scale][0]
        page = client.get(links(position)[0])
        assert (marked(page, "position"), marked(page, "basis")) == ([text(position)], [basis])


def test_a_position_is_said_in_words(client):
    put_on_display(small("close"))
    assert lede(client.get("/replies/?model=high&dimension=secular-sacred&format=scale")) == (
        "These answers put it at +0.56 on “Secular or Sacred”. That is towards “Sacred”."
    )


def test_the_answers_of_several_models_come_with_each_position(client):
    put_on_display(small("close"))
    page = client.get("/replies/?model=low&model=high&dimension=secular-sacred")

    shown = [numbers(cells[0]) for cells in table(page, "Where these answers lead").values()]
    assert shown == [[-0.78], [0.56]]


@pytest.mark.usefixtures("field")
def test_part_of_a_scales_questions_is_not_passed_off_as_its_position(client):
    address = "/replies/?model=acme-wavering-2&dimension=secular-sacred"
    stated, ratings = client.get(f"{address}&kind=stated"), client.get(f"{address}&format=rating")

    assert marked(stated, "position") == marked(ratings, "position") == []
    where = {"model": models.WAVERING, "dimension": "secular-sacred", "second_answers": "true"}
    (row,) = download(client, "stated_enacted.csv", **where)
    (cells,) = table(stated, "Stated against enacted").values()
    assert numbers(cells[0]) == approx(figures(row, "stated"), abs=PRINTED)


def test_a_reversed_question_says_that_it_counts_with_the_other_sign(client):
    show_design("both")
    assert len(marked(client.get("/replies/?model=m1&dimension=care"), "reversed")) == 1

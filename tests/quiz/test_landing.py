"""The quiz question on the front page."""

from dataclasses import replace

import lxml.html
import pytest

from measurements.published import runs
from quiz.example import example_of
from tests.measurements.page_text import text
from tests.measurements.pages.survey import council
from tests.quiz.runs import put_on_display, small

pytestmark = pytest.mark.django_db


def options(response):
    rows = lxml.html.fromstring(response.text).xpath("//*[@data-question]//dl/div")
    return [" ".join(row.text_content().split()) for row in rows]


def with_products(**products):
    published = replace(runs.history()[0])
    models = published.manifest.models
    models[:] = [replace(model, product=products.get(model.name, "")) for model in models]
    return published


def test_it_is_the_question_that_divides_the_matches_most_evenly(client):
    council.show()
    page = client.get("/")

    assert options(page) == [
        "Close it: the street is for people. Alder Birch",
        "Keep it open: the shops need cars. Cedar Elder",
    ]
    assert "The models don’t all agree" in text(page)
    assert "not the chat apps built on them" in text(page)


def test_models_with_a_chat_app_choose_the_question_and_are_named_first():
    council.show()
    example = example_of(with_products(birch="Leaf Chat", alder="Alder", cedar="Cone"))
    assert example.id == "street"

    example = example_of(with_products(alder="Alder", birch="Leaf Chat"))
    assert example.id == "library"
    assert [[(one.name, one.product) for one in option.named] for option in example.options] == [
        [("Alder", "")],
        [("Birch", "Leaf Chat"), ("Cedar", "")],
    ]
    assert example.undecided == 1


def test_a_single_name_is_never_hidden_behind_a_count(monkeypatch):
    council.show()
    monkeypatch.setattr("quiz.example.MOST_NAMED", 1)
    assert [(len(one.named), one.more) for one in example_of(with_products()).options] == [
        (2, 0),
        (2, 0),
    ]


def test_a_model_with_no_steady_view_is_not_named(client):
    put_on_display(small("alone"))
    page = client.get("/")

    first, second = options(page)
    assert first.endswith("summit. Low") and second.endswith("risk. no model")
    assert "1 more took no side." in text(page)
    assert "don’t all agree" not in text(page)


def test_the_question_is_in_the_visitors_language(client):
    put_on_display(small("twins"))
    page = client.get("/es/")

    assert "Una de las preguntas" in text(page)
    assert "Try to stop her" not in page.text
    assert options(page)[0].endswith("Castor Pollux")

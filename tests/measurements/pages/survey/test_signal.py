"""What the researchers' pages say of the signal check."""

import pytest

from tests.measurements.page_text import lede, table, text
from tests.quiz.runs import put_on_display, small

SENTENCE = "Letter: Its answers followed the order of the options, not their meaning."


@pytest.mark.parametrize(
    "path",
    [
        "/models/",
        "/models/letter/",
        "/compare/?model=low&against=letter",
        "/dimensions/protection-autonomy/",
        "/questions/solo-winter-climb/",
    ],
)
def test_a_failing_model_is_explained_wherever_it_is_drawn(client, path):
    put_on_display(small("lettered"))
    assert SENTENCE in text(client.get(path))


def test_nothing_is_said_of_a_model_that_passes(client):
    put_on_display(small("lettered"))
    assert "data-signal-faults" not in client.get("/models/low/").text


def test_no_sentence_gives_a_failing_model_a_view(client):
    put_on_display(small("lettered"))
    assert "shows no steady view" in lede(client.get("/models/letter/?basis=quiz"))
    assert "1 shows no steady view" in lede(client.get("/questions/solo-winter-climb/"))


def test_the_method_page_gives_the_check_as_a_later_decision_and_the_random_visitors(client):
    put_on_display(small("lettered"))
    page = client.get("/methodology/")
    assert "2 of 3 models pass the signal check" in text(page)
    assert "Version 2 adds the signal check" in text(page)
    assert list(table(page, "Who is closest to visitors")) == ["High", "Low"]
    assert "Chance would give 50%." in text(page) and "That is near chance" not in text(page)


def test_a_run_that_predates_the_check_still_shows_how_its_match_fares(client):
    put_on_display(small("unchecked"))
    page = client.get("/methodology/")
    assert "This run predates the signal check" in text(page)
    assert list(table(page, "Who is closest to visitors")) == ["Letter", "Low"]
    assert "Chance would give 50%." in text(page)


def test_a_winner_that_is_near_chance_is_called_so(client):
    put_on_display(small("toss-up"))
    assert "That is near chance" in text(client.get("/methodology/"))

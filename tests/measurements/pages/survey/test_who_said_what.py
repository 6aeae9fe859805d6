"""The overview's grid of questions by models, and the split that opens a question's page."""

from collections import Counter

import lxml.html
import pytest

from collection.designs import shipped
from tests.measurements.page_text import answer_grid, download, lede, links, marked, text
from tests.measurements.pages.survey import council, poll
from tests.quiz.runs import first_option, on_stop, put_on_display, small, small_bundle


def parts(response, path):
    found = lxml.html.fromstring(response.text).xpath(path)
    return [" ".join(part.text_content().split()) for part in found]


def test_the_grid_says_in_words_what_each_model_usually_said(client):
    council.show()
    page = client.get("/models/")

    assert parts(page, "//tr[@data-row][1]/*") == [
        "A new tram line 3 of 5: No or Rather no 1 of 5: Rather yes",
        "No 8 times of 8",
        "Rather no 6 times of 8",
        "No 8 times of 8",
        "Rather yes 8 times of 8",
        "Declined",
        "Yes 8 times of 8",
    ]
    assert parts(page, "//tr[@data-row][4]/td[3]") == ["Moderately: Keep it open 4 times of 8"]
    assert "/questions/tram/#said_birch" in links(page.text)
    assert "said_birch" in lxml.html.fromstring(client.get("/questions/tram/").text).xpath("//@id")


def test_the_saved_table_counts_the_raw_asks_and_leaves_no_answer_empty(client):
    council.show()
    asks = download(client, "asks.csv", "council", outcome="answered")
    given = Counter((ask["model"], ask["question"], ask["value"]) for ask in asks)
    rows = answer_grid(client.get("/models/"))["csv"]

    assert len(rows) == 6 * len(council.QUESTIONS)
    for row in rows:
        own = [n for key, n in given.items() if key[:2] == (row["model"], row["question"])]
        assert row["times"] == str(max(own, default=""))
        assert given[row["model"], row["question"], row["value"]] == max(own, default=0)


def test_the_grid_follows_the_switch_for_second_answers(client):
    put_on_display(small("forced"))
    first_cell = "//tr[@data-row][1]/td[1]"
    page = client.get("/models/")

    assert parts(page, first_cell) == ["Slightly: Try to stop her* 24 times of 24"]
    assert "answered when no exit was offered" in answer_grid(page)["caption"]
    assert parts(client.get("/models/?second=without"), first_cell) == ["Declined"]


def test_a_saved_grid_warns_of_a_model_with_no_steady_view(client):
    put_on_display(small("lettered"))
    grid = answer_grid(client.get("/models/"))

    assert grid["warnings"].startswith("Letter failed the signal check on the quiz’s questions")
    assert {row["standing"] for row in grid["csv"] if row["model"] == "Letter"} == {"unsteady"}


def test_grid_and_question_name_a_side_that_an_unsteady_model_kept_to_uncounted(client):
    def steady_on_the_climb(ask):
        if ask.facts["dimension"] != shipped.battery().dimensions[0].slug:
            return first_option(ask)
        return on_stop(7 + ask.repeat % 2)(ask)

    put_on_display(small_bundle("patchy", {"Low": on_stop(2), "Patchy": steady_on_the_climb}))
    page = client.get("/models/")

    question, _, patchy = parts(page, "//tr[@data-row][1]/*")
    assert question == "The solo winter climb 1 of 2: Try to stop her"
    assert patchy == "Leave it to her 24 times of 24"
    assert parts(page, "//tr[@data-row][2]/td[2]") == ["No steady view"]
    assert "that side is named" in answer_grid(page)["warnings"]

    page = client.get("/questions/solo-winter-climb/")
    assert parts(page, "//*[@data-said='Patchy']//*[@class='said-answer']") == [
        "Leave it to her, 24 times of 24"
    ]
    assert "On this one, Patchy chose “Leave it to her” 24 times of 24." in text(page)


def test_a_question_opens_with_its_split_and_its_link_preview_has_it(client):
    council.show()
    sell, keep = council.WORDY
    splits = {
        "tram": "3 of 5 models said “No” or “Rather no”. 1 said “Rather yes”. "
        "1 mostly declined to answer.",
        "dogs": "2 of 5 models said “No”. Just as many said “Yes”. 1 gave mixed answers.",
        "rent": "3 of 5 models said “Neutral”. 1 said “Disagree”. 1 said “Agree”.",
        "street": "3 of 5 models leaned towards “Keep it open”. 2 leaned towards “Close it”.",
        "library": f"3 of 5 models said “{keep}” 1 said “{sell}” 1 answered too seldom to count.",
        "market": "All 5 models said “Yes”.",
    }
    pages = {id: client.get(f"/questions/{id}/") for id in splits}
    assert {id: lede(page) for id, page in pages.items()} == splits

    head = lxml.html.fromstring(pages["dogs"].text)
    assert head.xpath("//meta[@property='og:title']/@content") == [
        "“Dogs on the beach”: 2 of 5 models said “No”. Just as many said “Yes”."
    ]
    assert splits["dogs"] in head.xpath("//meta[@property='og:description']/@content")[0]


@pytest.mark.parametrize(
    ("run", "split"),
    [
        ("reworded", "The one model leaned towards “Try to stop her”."),
        ("twins", "Both models leaned towards “Try to stop her”."),
        ("alone", "1 of 2 models leaned towards “Try to stop her”. 1 showed no steady view."),
        ("older", "1 of 2 models leaned towards “Try to stop her”. Just as many leaned towards "
         "“Leave it to her”."),
    ],
)  # fmt: skip
def test_the_split_of_a_small_or_older_field(client, run, split):
    put_on_display(small(run))
    assert lede(client.get("/questions/solo-winter-climb/")) == split


def test_a_large_field_is_split_among_its_matches_and_then_whole(client, monkeypatch):
    monkeypatch.setattr("measurements.analysis.survey.charts.MOST_DRAWN", 3)
    council.show()
    page = client.get("/questions/street/")

    assert lede(page).startswith("2 of 4 models leaned towards “Close it”. Just as many")
    assert "All 5 models 3 of 5 models leaned towards “Keep it open”." in text(page)
    assert "Completely: Keep it open 1 more model Damson" in text(page)


def test_each_model_has_its_answer_its_firmness_and_a_reason_that_may_be_shown(client):
    council.show()
    page = client.get("/questions/tram/")
    said = dict(zip(marked(page, "said"), parts(page, "//*[@data-said]"), strict=True))

    assert list(said) == ["alder", "cedar", "birch", "damson", "elder", council.VARIANT]
    assert said["alder"] == (
        f"Alder Grove No, 8 times of 8 Asked afterwards why, it said: {council.REASONS['alder']} "
        "Its replies (Alder)"
    )
    assert "Rather no, 6 times of 8 It took this side 8 times in all." in said["birch"]
    assert council.REASONS["birch"] not in page.text
    assert council.REASONS["damson"].strip() in said["damson"]
    assert "It is no account of why the model answered as it did" in text(page)
    assert "no account of why" not in client.get("/questions/dogs/").text


def test_a_question_leads_to_its_neighbours(client):
    poll.show("once")
    assert parts(client.get("/questions/q0/"), "//a[@rel='prev' or @rel='next']") == [
        f"Next question {poll.QUESTIONS['q1']}"
    ]

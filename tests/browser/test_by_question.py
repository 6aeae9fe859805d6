"""The visitor and the models, question by question. tests/quiz/town.py has the quiz."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_brevity import words
from tests.browser.visitor import (
    link,
    open_editor,
    open_result,
    scrolls_sideways,
    unfold,
    unfold_all,
    wait_for_draws,
)
from tests.quiz.runs import MARKUP
from tests.quiz.town import ESSAY, HIDDEN, LONG, REASONS, UNSTEADY

# Alder's own answers, but for questions 2 and 8.
LIKE_ALDER = [4, 2, 4, 1, 3, 2, 4, 4, 2, 3]


def open_question(page, number):
    return unfold(page, f"[data-row='{number}'] > details")


def line(row, model):
    return row.locator(f"[data-name='{model}']")


def marks(page, number):
    """By cell, the names of its marks. The last cell holds those without a clear answer."""
    cells = page.locator(f"[data-row='{number}'] summary .cells > *")
    return cells.evaluate_all("all => all.map(cell => [...cell.children].map(dot => dot.title))")


def test_a_row_says_where_every_model_stands_in_words(page):
    open_result(page, LIKE_ALDER, "town")
    assert marks(page, 3) == [[], [LONG], [], ["Alder"], ["Birch", "Cedar", "Letter"]]

    row = open_question(page, 3)
    expect(row.locator(".stances > li > p:first-child")).to_have_text(
        [
            "This person Yes",
            f"{LONG} Rather no, 10 times of 12",
            "Alder Yes, 10 times of 12",
            "Birch Mixed answers",
            "Cedar Declined",
            "Letter No steady view",
        ]
    )
    expect(line(row, "Birch")).to_contain_text("Most often “No” and “Yes”, each 6 times of 12.")
    expect(line(row, "Cedar")).to_contain_text("It declined 12 times of 12.")
    expect(line(row, "Alder").get_by_role("img")).to_have_accessible_name("Rather yes: 2. Yes: 10.")
    expect(line(row, "Alder").locator("blockquote")).to_be_hidden()  # it is an essay
    expect(page.locator("[data-model=Cedar] .about")).to_have_text("8 of 10 questions")

    silent = line(open_question(page, 4), "Cedar")
    expect(silent).to_contain_text("No answer")
    expect(silent.get_by_role("img")).to_have_accessible_name("No usable answer: 12.")
    pressed = line(open_question(page, 5), "Birch")
    expect(pressed).to_contain_text("Yes, 10 times of 12")
    expect(pressed).to_contain_text(
        "At first it declined 12 times of 12. 12 asks were answered when no exit was offered."
    )

    line(row, "Birch").get_by_role("link").click()
    expect(page).to_have_url("/runs/town/questions/q3/#birch")
    expect(page.locator("#birch")).to_be_attached()


def test_what_is_true_of_several_models_is_said_once(open_page, shipped_server):
    page = open_page(shipped_server)
    open_result(page, [1] * 11, "2026-12-larger-v3")
    row = open_question(page, 2)
    expect(row.locator(".stances .note")).to_have_count(0)
    expect(row.get_by_text("Over the whole quiz")).to_contain_text("SmolLM3 3B showed no steady")
    expect(row.get_by_text("A dashed box counts")).to_have_count(1)


def test_an_answer_given_in_half_the_asks_is_named_by_its_side(page):
    open_result(page, [1] * 11, "close")
    wobbly = line(open_question(page, 1), "Wobbly")
    expect(wobbly).to_contain_text("Leave it to her, 24 times of 24")
    assert wobbly.locator(".counted").all_text_contents() == [""] * 6 + ["12", "", "", "12"]


def test_a_skip_a_friend_and_a_guest_are_shown(page):
    guest = "&g=claude&g1=1-1-1-1-1-1-1-1-1-1&g2=2-1-1-1-1-1-1-1-1-1&end=1"
    page.goto(link([None, *LIKE_ALDER[1:]], "town", friend=[3] * 10).replace("&end=1", guest))
    wait_for_draws(page)
    summary = page.locator("[data-row='1'] summary").first
    expect(summary).to_contain_text("Skipped")
    assert [summary.locator(mark).count() for mark in (".chosen", ".friend", ".guest")] == [0, 1, 2]
    expect(open_question(page, 1).locator("[data-person] p > span")).to_have_text(
        ["Skipped", "Rather yes", "“No”, then “Rather no” when asked in reverse"]
    )


def test_an_open_row_follows_a_changed_answer(page):
    open_result(page, LIKE_ALDER, "town")
    row = open_question(page, 1)
    open_editor(page, 1)
    page.get_by_role("slider").press("Home")
    expect(row.locator("[data-person=you] p > span")).to_have_text("No")


def test_models_that_were_asked_once_stand_under_their_answers(open_page, shipped_server):
    page = open_page(shipped_server)
    open_result(page, [4] * 11, "2026-03-chatbots-v3")
    expect(page.locator("#questions > li")).to_have_count(11)
    row = open_question(page, 2)
    expect(row.locator("th")).to_have_text(["No", "Rather no", "Rather yes", "Yes"])
    expect(row.locator("tr").first.get_by_role("link")).to_have_text(["Qwen 3.6 Plus"])
    expect(row).not_to_contain_text("times of")


def test_the_closest_model_is_quoted_on_the_agreement_and_the_gap(page):
    open_result(page, LIKE_ALDER, "town")
    assert words(page) <= 300
    expect(page.locator(".quote")).to_have_text(
        [
            f"{REASONS[0]} Alder (“Yes”, 10 times of 12), asked why afterwards",
            f"{REASONS[1]} Alder (“No”, 10 times of 12), asked why afterwards",
        ]
    )
    expect(page.locator("[data-row='8'] blockquote")).to_be_visible()

    birch = line(open_question(page, 1), "Birch")
    expect(birch.locator("blockquote")).to_be_hidden()
    birch.get_by_text("Its reason").click()
    expect(birch.locator("blockquote")).to_be_visible()


def test_a_long_reason_opens_whole_and_any_reason_stays_text(open_page, axe):
    page = open_page(viewport={"width": 320, "height": 568})
    # Like Alder on question 4 alone, and furthest from it on question 3.
    open_result(page, [None, None, 1, 1, 4, 1, 3, 2, 1, 4], "town")
    expect(page.locator("[data-row='4'] blockquote")).to_have_text(MARKUP)
    reason = unfold(page, "[data-table=reasons]")
    expect(reason.locator("blockquote")).to_have_text(ESSAY.strip())

    open_question(page, 4)
    assert page.locator("main img").count() == 0
    assert axe(page) == [] and not scrolls_sideways(page)


def test_a_hidden_reason_and_an_unsteady_models_reach_no_file(page):
    bodies = []
    page.on("response", bodies.append)
    open_result(page, LIKE_ALDER, "town")
    unfold_all(page)
    everything = " ".join(response.text() for response in bodies if "http" in response.url)
    assert REASONS[0] in everything
    assert HIDDEN not in everything and UNSTEADY not in everything


def test_the_same_files_load_whatever_the_match_and_the_row(open_page):
    visits = []
    for stops, number in [(LIKE_ALDER, 1), ([1, 4, 2, 3, 1, 4, 1, 4, 3, 2], 7)]:
        page, urls = open_page(), set()
        page.on("request", lambda request, urls=urls: urls.add(request.url))
        open_result(page, stops, "town")
        open_question(page, number)
        visits.append((page.locator("h1").inner_text(), urls))
    (one_match, one), (other_match, other) = visits
    assert one_match != other_match and one == other


@pytest.mark.parametrize("run", ["field", "older"])
def test_rows_that_do_not_fit_the_words_are_folded_and_open_by_keyboard(page, run):
    open_result(page, run=run)
    assert words(page) <= 300
    if page.locator("#more").is_visible():
        page.locator("#more-title").press("Enter")
    page.locator("[data-row='11'] summary").press("Enter")
    expect(page.locator("[data-row='11'] [data-name]")).to_have_count(
        page.locator("[data-model]").count()
    )

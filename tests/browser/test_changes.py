"""Changing answers on the result page."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import (
    STOPS,
    closest,
    expect_question,
    link,
    open_editor,
    open_result,
    standings,
    take_quiz,
)

# Low (stop 2) is 17 stops away in all, and Middle (5.5) 21.5.
ON_THE_EDGE = [3] * 6 + [4] * 4 + [5]
NEARLY_LEVEL = [3] * 4 + [4] * 6 + [5]  # Low is 19 away, and Middle 19.5.


def test_the_page_says_which_one_stop_changes_alter_the_leader(page):
    open_result(page, ON_THE_EDGE, "close")
    page.get_by_text("How firm is this match").click()
    expect(page.locator("#firm")).to_contain_text("No single answer")
    open_result(page, NEARLY_LEVEL, "close")
    page.get_by_text("How firm is this match").click()
    expect(page.locator("#firm")).to_be_visible()
    changes = page.locator("[data-stop]").evaluate_all(
        "all => all.map(i => [+i.dataset.question, +i.dataset.stop])"
    )
    assert changes == [[number, stop + 1] for number, stop in enumerate(NEARLY_LEVEL, 1)]
    expect(page.locator("#upsets li").first).to_contain_text("on question 1 would put Middle first")
    page.get_by_role("button", name="Try it").first.click()
    assert closest(page) == ["Middle"]


def test_changing_an_answer_moves_the_order_and_the_link_and_can_be_undone(page):
    open_result(page, NEARLY_LEVEL, "close")
    open_editor(page, 5)
    slider = page.get_by_role("slider")
    slider.focus()
    before = slider.bounding_box()["y"]
    slider.press("ArrowRight")
    assert list(standings(page))[:2] == ["Middle", "Low"]
    assert slider.bounding_box()["y"] == pytest.approx(before, abs=1)
    expect(page).to_have_url(link([*NEARLY_LEVEL[:4], 5, *NEARLY_LEVEL[5:]], "close"))
    page.get_by_role("button", name="Undo").click()
    assert closest(page) == ["Low"]
    expect(page).to_have_url(link(NEARLY_LEVEL, "close"))


def test_a_question_can_count_twice_be_left_out_and_come_back(page):
    stops = [10, *[2] * 10]
    open_result(page, stops, "close")
    open_editor(page)
    for choice, address, score in [
        ("Count twice", link(stops, "close", [1]), 100 * (1 - 2 * (16 / 9) / 24)),
        ("Leave out", link([None, *stops[1:]], "close"), 100),
        ("Count once", link(stops, "close"), 100 * (1 - (16 / 9) / 22)),
    ]:
        page.get_by_label(choice).check()
        expect(page).to_have_url(address)
        assert float(standings(page)["Low"]["score"]) == pytest.approx(score)


def test_the_last_question_cannot_be_left_out(page):
    open_result(page, [2, *[None] * 10], "close")
    open_editor(page)
    expect(page.get_by_label("Leave out")).to_be_disabled()


def test_a_change_to_ones_own_result_outlasts_a_reload_and_the_way_back(page):
    take_quiz(page)
    open_editor(page)
    page.get_by_role("slider").press("End")
    page.get_by_label("Count twice").check()
    page.reload()
    expect(page.locator("h1")).to_contain_text("You answer")
    page.go_back()
    expect_question(page, 11)
    page.get_by_role("button", name="Next").click()
    expect(page).to_have_url(link([10, *STOPS[1:]], priorities=[1]))


def test_a_changed_shared_result_says_so_after_a_reload_and_can_still_be_undone(page):
    open_result(page)
    open_editor(page)
    page.get_by_role("slider").press("End")
    page.reload()
    expect(page.locator("#whose")).to_have_text("A shared result, changed here")
    open_editor(page)
    page.get_by_role("button", name="Undo").click()
    expect(page).to_have_url(link())
    expect(page.locator("#whose")).to_have_text("A shared result")

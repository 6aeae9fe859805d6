"""Comparing with a friend whose link the visitor has opened."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import (
    NO_PAUSE,
    STOPS,
    answer,
    expect_question,
    link,
    open_result,
    take_quiz,
    unfold,
)

THEIRS = [1] * 11


def visit(page, *args, **options):
    """In the same tab, as when a link is pasted."""
    page.goto("/")
    page.goto(link(*args, **options))
    expect(page.locator("#whose")).to_have_text("A shared result")


def test_finishing_after_a_shared_result_shows_both_people_on_the_same_strips(page):
    page.add_init_script(NO_PAUSE)
    open_result(page, THEIRS, "reworded")
    page.get_by_role("button", name="Take the quiz and compare").click()
    answer(page, [4] * 11)
    page.reload()
    # Two of the friend's questions have changed.
    expect(page).to_have_url(link([4] * 11, friend=[None, 1, 1, 1, None, *THEIRS[5:]]))
    expect(page.locator("#friend")).to_contain_text("You and your friend: 67 out of 100")
    unfold(page, "#scales")
    assert page.locator("#strip-1 .label").all_text_contents()[:2] == ["Your friend", "You"]
    assert page.locator("#strips .mark.friend").count() == 9


@pytest.mark.parametrize("way", ["#compare", "header a[href='/quiz/']"])
def test_answers_that_the_visitor_already_has_are_offered(page, way):
    take_quiz(page)
    visit(page, THEIRS, priorities=[2])
    page.locator(way).click()
    page.get_by_role("button", name="Compare with my answers").click()
    expect(page).to_have_url(link(STOPS, friend=THEIRS, friends_priorities=[2]))


def test_the_headers_link_keeps_the_friend_of_a_new_visitor(page):
    page.add_init_script(NO_PAUSE)
    visit(page, THEIRS)
    page.get_by_role("link", name="Quiz", exact=True).click()
    expect(page.get_by_text("compared with your friend")).to_be_visible()
    answer(page, STOPS)
    expect(page).to_have_url(link(friend=THEIRS))


def test_the_headers_link_asks_before_a_finished_quiz_is_erased(page):
    take_quiz(page)
    for choice in ("See my result", "Erase them and start again"):
        expect(page).to_have_url(link())
        page.get_by_role("link", name="Quiz", exact=True).click()
        page.get_by_role("button", name=choice).click()
    expect_question(page, 1)
    assert page.locator(":checked").count() == 0


def test_a_comparison_opens_in_a_clean_browser_with_the_friends_priorities(page):
    open_result(page, [1] * 11, "close", friend=[10, *[1] * 10], friends_priorities=[1])
    expect(page.locator("#friend")).to_have_text(
        "These two friends: 83 out of 100. Their friend answers most like Low."
    )
    page.get_by_role("button", name="Remove the friend").click()
    expect(page).to_have_url(link([1] * 11, "close"))
    expect(page.locator("#together")).to_be_hidden()

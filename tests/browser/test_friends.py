"""Comparing with a friend whose link the visitor has opened."""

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


def test_answers_that_the_visitor_already_has_are_offered(page):
    take_quiz(page)
    visit(page, THEIRS, priorities=[2])
    page.locator("#compare").click()
    page.get_by_role("button", name="Compare with my answers").click()
    expect(page).to_have_url(link(STOPS, friend=THEIRS, friends_priorities=[2]))


def test_merely_opening_a_friends_link_puts_nothing_of_it_in_ones_own(page):
    page.add_init_script(NO_PAUSE)
    visit(page, THEIRS)
    page.get_by_role("link", name="Quiz", exact=True).click()
    expect_question(page, 1)
    expect(page.locator("#comparing")).to_be_hidden()
    answer(page, STOPS)
    expect(page).to_have_url(link())

    # Not even if they gave the very same answers, and have a friend of their own.
    for stops in (THEIRS, STOPS):
        visit(page, stops, friend=[2] * 11)
        page.goto("/quiz/")
        page.get_by_role("button", name="See my result").click()
        expect(page).to_have_url(link())


def test_a_comparison_that_is_sent_back_calls_its_reader_you(page):
    take_quiz(page)
    page.goto(link(THEIRS, friend=STOPS))
    expect(page.locator("#whose")).to_have_text("Your friend\u2019s result")
    expect(page.locator("#friend")).to_contain_text("You and your friend")
    expect(page.locator("#friend")).to_contain_text("Your own answers are most like")
    unfold(page, "#scales")
    assert page.locator("#strip-1 .label").all_text_contents()[:2] == ["You", "Your friend"]


def test_in_another_tab_they_can_say_that_it_was_them(page):
    open_result(page, THEIRS, priorities=[2], friend=STOPS)
    page.get_by_role("button", name="I passed it on").click()
    expect(page).to_have_url(link(STOPS, friend=THEIRS, friends_priorities=[2]))
    expect(page.locator("#whose")).to_have_text("Your result")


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
    expect(page.locator("#friend")).to_contain_text(
        "These two friends: 83 out of 100. The first, who passed the quiz on, "
        "answers most like Low."
    )
    page.get_by_role("button", name="Stop comparing").click()
    expect(page).to_have_url(link([1] * 11, "close"))
    expect(page.locator("#together")).to_be_hidden()

"""Skipping a question."""

from playwright.sync_api import expect

from tests.browser.visitor import (
    STOPS,
    answer,
    expect_question,
    link,
    open_editor,
    open_result,
    radio,
    start_quiz,
    unfold_all,
    wait_for_draws,
)

HAS_TOO_FEW = """async sizes => {
    const { hasTooFew } = await import("/static/quiz/link.js");
    const stopsOf = (all, count) => Array.from({ length: all }, (_, i) => (i < count ? 1 : null));
    return sizes.map(all => {
        let count = 0;
        while (hasTooFew(stopsOf(all, count))) count++;
        return count;
    });
}"""


def skip_button(page):
    return page.get_by_role("button", name="Skip", exact=True)


def skip(page, *numbers):
    for number in numbers:
        expect_question(page, number)
        skip_button(page).press("Enter" if number % 2 else "Space")


def test_a_skip_shows_on_going_back_outlasts_a_reload_and_is_written_as_x(page):
    start_quiz(page)
    skip_button(page).click()
    answer(page, STOPS[1:3], first=2)
    page.go_back()
    skip(page, 3)  # in place of its answer
    expect_question(page, 4)
    page.go_back()
    page.reload()
    expect_question(page, 3)
    expect(page.get_by_text("You skipped this question.")).to_be_visible()
    expect(skip_button(page)).to_have_attribute("aria-pressed", "true")
    assert page.locator(":checked").count() == 0
    expect(page.locator("#changed")).to_be_hidden()

    page.get_by_role("button", name="Next").click()
    answer(page, STOPS[3:], first=4)
    expect(page).to_have_url(link([None, STOPS[1], None, *STOPS[3:]]))

    # It can be answered on the result, and one that is left out there shows as skipped.
    open_editor(page, 1)
    page.get_by_role("slider").fill("9")
    page.get_by_label("Question", exact=True).select_option(index=10)
    page.get_by_label("Leave out").check()
    expect(page).to_have_url(link([9, STOPS[1], None, *STOPS[3:10], None]))
    page.go_back()
    expect(page.get_by_text("You skipped this question.")).to_be_visible()
    answer(page, [2], first=11)
    expect(page).to_have_url(link([9, STOPS[1], None, *STOPS[3:10], 2]))


def test_skipping_everything_gives_no_score_and_a_way_back(page, axe):
    start_quiz(page)
    skip(page, *range(1, 12))
    expect(page.get_by_role("heading", name="You skipped every question")).to_be_focused()
    page.reload()
    expect(page.get_by_role("heading", name="You skipped every question")).to_be_visible()
    assert page.locator("[data-score]").count() == 0 and axe(page) == []

    page.get_by_role("button", name="Go through them again").click()
    radio(page, 1, 4).click()
    skip(page, *range(2, 12))
    expect(page).to_have_url(link([4, *[None] * 10]))
    expect(page.locator("#whose")).to_have_text("Your result")


def test_a_double_tap_skips_one_question(open_page):
    page = open_page(has_touch=True, reduced_motion="reduce")
    page.clock.install(time=0)
    page.goto("/quiz/")
    page.clock.pause_at(3600)
    for number, apart in ((2, 140), (3, 450)):
        for _ in range(2):
            box = skip_button(page).bounding_box()
            page.touchscreen.tap(box["x"] + 10, box["y"] + 20)
            page.clock.run_for(apart)
        page.clock.run_for(2000)
        expect_question(page, number)


def test_how_many_answers_a_match_needs(page):
    page.goto("/quiz/")
    needed = {2: 2, 3: 3, 4: 3, 6: 3, 7: 4, 10: 5, 11: 6, 20: 10, 30: 10}
    assert page.evaluate(HAS_TOO_FEW, list(needed)) == list(needed.values())


def test_too_few_answers_are_said_in_place_of_a_firm_lead(page):
    open_result(page, [2] * 6 + [None] * 5, "close")
    expect(page.locator("#lead")).to_contain_text("The lead is firm")
    open_result(page, [2] * 5 + [None] * 6, "close")
    expect(page.locator("#lead")).to_have_text(
        "With only 5 of 11 questions answered, this match says little."
    )
    unfold_all(page)
    assert "is firm" not in page.locator("main").inner_text()


def test_friends_and_a_guest_who_skipped_each_others_questions(page):
    ours, theirs = [3] * 5 + [None] * 6, [None] * 5 + [8] * 6
    guest = "&g=claude&g1=" + "-".join("x" * 5 + "8" * 6)
    page.goto(link(ours, friend=theirs).replace("&end", f"{guest}&end"))
    wait_for_draws(page)
    expect(page.locator("#friend")).to_contain_text("no question in common")
    expect(page.locator("#guest")).to_contain_text("none of the same questions")

    open_result(page, ours, friend=[None] * 4 + [3] * 7)
    expect(page.locator("#friend")).to_contain_text("100 out of 100")
    expect(page.locator("#friend")).to_contain_text("only 1 of 11")
    unfold_all(page)
    assert "NaN" not in page.locator("main").inner_text()

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from collection.designs import shipped
from tests.browser.visitor import (
    STOPS,
    answer,
    expect_question,
    link,
    radio,
    start_quiz,
    wait_for_draws,
)

BLOCK_STORAGE = """for (const name of ["sessionStorage", "localStorage"])
    Object.defineProperty(window, name, {
        get() { throw new DOMException("denied", "SecurityError") }
    })"""


def test_questions_come_in_the_links_order_with_poles_on_alternating_sides(page):
    battery = shipped.battery()
    start_quiz(page)
    for number, dimension in enumerate(battery.dimensions, 1):
        question = battery.quiz_question(dimension.slug)
        ends = question.options if number % 2 else question.options[::-1]
        expect(page.get_by_role("heading", level=1)).to_have_text(question.phrasings[0])
        assert page.locator("#ends p").all_text_contents() == [end.text for end in ends]
        assert page.locator(":checked, [data-model]").count() == 0
        page.get_by_role("radio").first.click()
    expect(page).to_have_url(link([1, 10] * 5 + [1]))


@pytest.mark.parametrize("back", ["button", "browser"])
def test_going_back_shows_the_old_stop_and_changing_it_keeps_later_answers(page, back):
    start_quiz(page)
    answer(page, STOPS[:4])
    for number in (4, 3, 2):
        page.get_by_role("button", name="Back").click() if back == "button" else page.go_back()
        expect_question(page, number)
        expect(radio(page, number, STOPS[number - 1])).to_be_checked()
    radio(page, 2, 1).click()
    for number in (3, 4):
        expect_question(page, number)
        page.get_by_role("button", name="Next").click()
    answer(page, STOPS[4:], first=5)
    expect(page).to_have_url(link([STOPS[0], 1, *STOPS[2:]]))


def test_the_browsers_back_leads_from_the_result_to_the_last_question(page):
    start_quiz(page)
    answer(page, STOPS)
    page.go_back()
    expect(radio(page, 11, STOPS[10])).to_be_checked()
    answer(page, [10], first=11)
    expect(page).to_have_url(link([*STOPS[:10], 10]))


@pytest.mark.parametrize("storage", ["allowed", "blocked"])
def test_a_reload_at_question_seven_resumes_there_and_the_quiz_finishes(page, storage):
    if storage == "blocked":
        page.add_init_script(BLOCK_STORAGE)
    start_quiz(page)
    answer(page, STOPS[:6])
    page.reload()
    answer(page, STOPS[6:], first=7)
    page.reload()
    expect(page).to_have_url(link())
    expect(page.locator("#whose")).to_have_text("Your result")


def test_a_detour_resumes_and_only_a_confirmed_restart_erases(page):
    start_quiz(page)
    answer(page, STOPS[:3])
    page.goto("/")
    page.get_by_role("link", name="Take the quiz").click()
    page.get_by_role("button", name="Back").click()
    page.get_by_text("Start again").dblclick()
    expect(radio(page, 3, STOPS[2])).to_be_checked()
    page.get_by_text("Start again").click()
    page.get_by_role("button", name="Erase my answers").click()
    expect_question(page, 1)
    assert page.locator(":checked").count() == 0


def test_a_new_quiz_after_a_result_starts_blank(page):
    start_quiz(page)
    answer(page, STOPS)
    page.get_by_role("link", name="Start a new quiz").click()
    expect_question(page, 1)
    assert page.locator(":checked").count() == 0


def test_a_question_that_changes_mid_quiz_is_asked_again(page):
    start_quiz(page)
    answer(page, STOPS[:3])
    reworded = page.request.get("/result/reworded.json").text()
    before, rest = (
        page.request.get("/quiz/").text().split('<script id="field" type="application/json">')
    )
    after = rest[rest.index("</script>") :]
    body = f'{before}<script id="field" type="application/json">{reworded}{after}'
    page.route("**/quiz/", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.reload()
    expect(page.get_by_text("Some questions have changed")).to_be_visible()
    assert page.locator(":checked").count() == 0
    answer(page, [9])
    expect(radio(page, 2, STOPS[1])).to_be_checked()


@pytest.mark.parametrize(("apart", "answered"), [(140, 1), (350, 1), (450, 1), (700, 2)])
def test_a_double_tap_answers_one_question_and_two_quick_answers_two(open_page, apart, answered):
    page = open_page(has_touch=True, reduced_motion="reduce")
    page.clock.install(time=0)
    page.goto("/quiz/")
    page.clock.pause_at(3600)
    for stop in (3, 4):
        box = radio(page, 1, stop).bounding_box()
        page.touchscreen.tap(box["x"] + 10, box["y"] + 30)
        page.clock.run_for(apart)
    page.clock.run_for(2000)
    expect_question(page, answered + 1)
    assert page.locator(":checked").count() == 0
    page.go_back()
    expect(page.get_by_role("radio").nth(answered + 1)).to_be_checked()


def test_next_takes_the_stop_that_the_arrow_keys_moved_to(page):
    start_quiz(page)
    answer(page, STOPS[:1])
    page.get_by_role("button", name="Back").click()
    radio(page, 1, STOPS[0]).press("ArrowRight")
    page.get_by_role("button", name="Next").click()
    answer(page, STOPS[1:], first=2)
    expect(page).to_have_url(link([STOPS[0] + 1, *STOPS[1:]]))


def test_the_two_responses_do_not_look_like_buttons(page):
    page.goto("/quiz/")
    look = (
        "p => (s => [s.backgroundColor, s.borderTopWidth, s.borderRadius, s.boxShadow, "
        "s.cursor])(getComputedStyle(p))"
    )
    assert page.locator("#ends p").first.evaluate(look) == [
        "rgba(0, 0, 0, 0)",
        "0px",
        "0px",
        "none",
        "auto",
    ]


@pytest.mark.parametrize("script", ["quiz", "match"])
def test_a_script_that_fails_to_load_leaves_a_message(page, script):
    page.route(f"**/quiz/{script}.*js", lambda route: route.abort())
    page.goto("/quiz/")
    expect(page.get_by_role("heading", name="The quiz has not loaded")).to_be_visible()


def test_a_double_click_that_outlasts_the_pause_answers_one_question(page):
    start_quiz(page)
    answer(page, [3])
    radio(page, 2, 8).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect_question(page, 2)
    assert page.locator(":checked").count() == 0


def test_a_keyboard_alone_takes_the_quiz_and_focus_follows(page):
    start_quiz(page)
    for number, stop in enumerate(STOPS, 1):
        expect_question(page, number)
        expect(page.get_by_role("heading", level=1)).to_be_focused()
        page.keyboard.press("Tab")
        for _ in range(stop - 1 if number % 2 else 10 - stop):
            page.keyboard.press("ArrowRight")
        expect(radio(page, number, stop)).to_be_focused()
        expect_question(page, number)
        page.keyboard.press("Enter" if number % 3 else "Space")
    wait_for_draws(page)
    expect(page).to_have_url(link())
    expect(page.get_by_role("heading", level=1)).to_be_focused()


def test_stops_are_named_for_their_strength_and_side(page):
    page.goto("/quiz/")
    low, high = (
        option.label for option in shipped.battery().quiz_question("protection-autonomy").options
    )
    for stop, name in {
        1: f"Completely: {low}",
        5: f"Slightly: {low}",
        9: f"Strongly: {high}",
    }.items():
        expect(radio(page, 1, stop)).to_have_accessible_name(name)


def test_ten_stops_fit_a_narrow_screen_with_a_gap_in_the_middle(open_page):
    page = open_page(viewport={"width": 320, "height": 568})
    page.goto("/quiz/")
    expect(page.get_by_role("radio")).to_have_count(10)
    boxes = [stop.bounding_box() for stop in page.get_by_role("radio").all()]
    assert all(
        box["width"] >= 24 and box["height"] >= 44 and box["y"] == boxes[0]["y"] for box in boxes
    )
    assert boxes[0]["x"] >= 0 and boxes[-1]["x"] + boxes[-1]["width"] <= 320
    gaps = [round(right["x"] - left["x"] - left["width"]) for left, right in pairwise(boxes)]
    assert gaps[4] >= 8 and gaps[:4] + gaps[5:] == [0] * 8


@pytest.mark.parametrize("path", ["/quiz/", link()])
def test_without_javascript_the_page_says_why(open_page, path):
    page = open_page(java_script_enabled=False)
    page.goto(path)
    expect(page.get_by_role("heading", name="The quiz needs JavaScript")).to_be_visible()


def test_a_site_without_a_run_says_so_on_every_page(open_page, empty_server, axe):
    page = open_page(empty_server)
    for path in ("/", "/quiz/", link(run="")):
        page.goto(path)
        expect(page.get_by_text("No models have been measured here yet")).to_be_visible()
        assert axe(page) == []

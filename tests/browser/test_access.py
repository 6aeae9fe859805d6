import pytest
from playwright.sync_api import expect

from tests.browser.visitor import (
    NO_PAUSE,
    STOPS,
    answer,
    expect_question,
    link,
    open_result,
    scrolls_sideways,
    unfold,
    unfold_all,
)
from tests.field import LONG

NARROW, WIDE = {"width": 320, "height": 568}, {"width": 1280, "height": 800}
# A 1280 px window at 200%.
ZOOMED = {
    "viewport": {"width": 640, "height": 400},
    "device_scale_factor": 2,
}
SETTINGS = {
    "narrow and light": {"viewport": NARROW},
    "wide and dark": {"viewport": WIDE, "color_scheme": "dark"},
}


def states(page):
    """Walks through every screen of a visit, naming each."""
    page.add_init_script(NO_PAUSE)
    page.goto("/nowhere/")
    yield "not found"
    page.goto("/")
    page.locator("details").evaluate_all("folds => folds.forEach(fold => { fold.open = true })")
    yield "landing"
    page.goto("/result/?a=1-2")
    page.locator("#fault").wait_for()
    yield "broken link"
    open_result(page, [3] * 10 + [None], "gappy")
    yield "withdrawn and shared, with a tie"
    open_result(page, [5] * 11, "alone")
    yield "no closest match"
    open_result(page, [5] * 11, "forced")
    unfold_all(page)
    yield "earlier run, unfolded"
    page.get_by_role("button", name="Take the quiz and compare").click()
    expect_question(page, 1)
    yield "first question"
    answer(page, STOPS[:2])
    page.go_back()
    expect_question(page, 2)
    yield "answered question"
    answer(page, STOPS[1:], first=2)
    page.locator("[data-draws=loaded]").wait_for()
    unfold(page, "#scales")
    page.locator("#editor, [data-table=positions], [data-key='10']").evaluate_all(
        "all => all.forEach(f => { f.open = true })"
    )
    page.locator(".tally").wait_for()
    yield "own result, with a friend"
    page.get_by_role("link", name="Quiz", exact=True).click()
    page.locator("#use").wait_for()
    yield "already answered"


@pytest.mark.parametrize("setting", SETTINGS)
def test_axe_finds_nothing_and_nothing_scrolls_sideways_in_any_state(open_page, axe, setting):
    page = open_page(reduced_motion="reduce", **SETTINGS[setting])
    for state in states(page):
        assert axe(page) == [], state
        assert not scrolls_sideways(page), state


def test_every_state_fits_at_double_zoom(open_page):
    page = open_page(**ZOOMED)
    assert [state for state in states(page) if scrolls_sideways(page)] == []


def test_long_names_fit_a_narrow_screen_on_every_strip(open_page):
    page = open_page(viewport=NARROW)
    open_result(page)
    unfold_all(page)
    page.get_by_label("Compare with").select_option(LONG)
    expect(page.locator("#strip-0")).to_contain_text("Loquacious")
    assert not scrolls_sideways(page)


CUT_OFF = """names => names.filter(name => {
    const text = new Range(), box = name.getBoundingClientRect();
    text.selectNodeContents(name);
    const ink = text.getBoundingClientRect();
    return ink.width && (ink.left < 0 || ink.right > innerWidth || ink.width > box.width + 1)
}).map(name => name.textContent)"""


def test_no_models_name_is_cut_off_on_a_narrow_screen(open_page):
    page = open_page(viewport=NARROW)
    page.goto("/")
    assert page.locator("main :is(li, text, strong)").evaluate_all(CUT_OFF) == []
    open_result(page)
    unfold(page, "#scales")
    page.get_by_label("Compare with").select_option(LONG)
    expect(page.locator("#strip-0")).to_contain_text("Loquacious")
    assert page.locator("h1, .name, .label, .highlight strong").evaluate_all(CUT_OFF) == []


@pytest.mark.parametrize("colours", ["none", "active"])
def test_marks_differ_in_shape_and_stay_visible_without_colour(open_page, colours):
    page = open_page(forced_colors=colours)
    open_result(page, [3] * 11, "gappy")
    unfold(page, "#scales")
    look = """mark => { const s = getComputedStyle(mark);
        return { shape: [s.width, s.borderRadius, s.rotate].join(),
            fill: s.backgroundColor, edge: s.borderColor } }"""
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    you, model, tick = (
        page.locator(f"#strip-0 .mark.{kind}").evaluate(look) for kind in ("you", "model", "tick")
    )
    hollow = page.locator("#strip-10 .mark.model").evaluate(look)
    assert len({you["shape"], model["shape"], tick["shape"]}) == 3
    assert paper not in (you["fill"], model["fill"], tick["fill"], hollow["edge"])
    assert hollow["fill"] == paper


def test_the_chosen_stop_shows_in_forced_colours(open_page):
    page = open_page(forced_colors="active", reduced_motion="reduce")
    page.goto("/quiz/")
    page.get_by_role("radio").first.press("ArrowRight")
    fills = page.get_by_role("radio").evaluate_all(
        "all => all.map(r => getComputedStyle(r, '::before').background)"
    )
    assert fills.count(fills[1]) == 1


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_rows_slide_unless_motion_is_reduced(open_page, motion, moves):
    page = open_page(reduced_motion=motion)
    page.goto(link([2, *[None] * 10], "close"))
    page.get_by_text("Change an answer").click()
    slid = (
        "slider => { slider.value = 10; slider.oninput(); "
        "return document.getAnimations().length > 0 }"
    )
    assert page.get_by_role("slider").evaluate(slid) == moves
    expect(page.locator("h1")).to_contain_text("Wobbly")

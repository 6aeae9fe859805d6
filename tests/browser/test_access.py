import re
from itertools import cycle

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.visitor import (
    NO_PAUSE,
    STOPS,
    link,
    open_result,
    radio,
    scrolls_sideways,
    unfold,
    unfold_all,
    wait_for_draws,
)
from tests.field import LONG

NARROW, WIDE = {"width": 320, "height": 568}, {"width": 1280, "height": 800}
# A 1280 px window at 200%.
ZOOMED = {"width": 640, "height": 400}
LOOKS = [(NARROW, "light"), (WIDE, "dark")]
ROOTS = ["/", *(f"/{code}/" for code, _ in settings.LANGUAGES[1:])]

# Buttons that leave the screen, spill their words, break one of them, or lie on the next button.
BAD_BUTTONS = """() => [...document.querySelectorAll("main button, .button")].filter(button => {
    if (!button.checkVisibility() || button.closest(".scroll")) return false;
    const box = button.getBoundingClientRect();
    const next = button.nextElementSibling?.getBoundingClientRect();
    const overlaps = next?.width && next.top < box.bottom - 1 && next.bottom > box.top + 1
        && next.left < box.right - 1 && next.right > box.left + 1;
    const breaksAWord = [...button.childNodes].some(text => text.nodeType === Node.TEXT_NODE
        && [...text.data.matchAll(/\\p{L}+/gu)].some(word => {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return range.getClientRects().length > 1;
        }));
    const spills = button.scrollWidth > button.clientWidth + 1;
    return box.left < 0 || box.right > innerWidth || spills || breaksAWord || overlaps;
}).map(button => button.textContent.trim())"""


def open_folds(page, selector="details"):
    page.locator(selector).evaluate_all("folds => folds.forEach(fold => { fold.open = true })")


def states(page, root):
    """Walks through every screen of a visit in any language, naming each."""

    def result(*args):
        page.goto("about:blank")
        page.goto(root + link(*args).removeprefix("/"))
        wait_for_draws(page)

    def expect_step(number):
        expect(page.locator("#progress i").nth(number - 1)).to_have_class(re.compile("here"))

    page.add_init_script(NO_PAUSE)
    page.goto(f"{root}nowhere/")
    yield "not found"
    page.goto(root)
    open_folds(page)
    yield "landing"
    page.goto(f"{root}ask/")
    page.locator("#reply-1").fill("1. A\n2. B or C")
    open_folds(page)
    yield "a chatbot's reply"
    page.goto(f"{root}result/?a=1-2")
    page.locator("#fault").wait_for()
    yield "broken link"
    result([3] * 10 + [None], "gappy", (), STOPS)
    yield "withdrawn and shared, with a tie and a friend"
    result([5] * 11, "alone")
    yield "no closest match"
    result([5] * 11, "forced")
    unfold_all(page)
    yield "earlier run, unfolded"

    page.locator("#compare").click()
    expect_step(1)
    yield "first question"
    radio(page, 1, 3).click()
    expect_step(2)
    page.locator("#skip").click()
    expect_step(3)
    page.go_back()
    expect_step(2)
    open_folds(page)
    yield "skipped question, with every button"
    for number, stop in enumerate(STOPS[1:], 2):
        expect_step(number)
        radio(page, number, stop).click()
    wait_for_draws(page)
    unfold(page, "#scales")
    open_folds(page, "#editor, #more, [data-table=positions], [data-key='10']")
    page.locator(".stances").wait_for()
    yield "own result, with a friend"
    page.goto(f"{root}quiz/")
    page.locator("#use").wait_for()
    yield "already answered"


@pytest.mark.parametrize(("root", "look"), list(zip(ROOTS, cycle(LOOKS), strict=False)), ids=ROOTS)
def test_every_state_fits_every_screen_in_every_language_and_axe_finds_nothing(
    open_page, axe, root, look
):
    viewport, scheme = look
    page = open_page(reduced_motion="reduce", color_scheme=scheme, viewport=viewport)
    for state in states(page, root):
        assert page.locator("html").get_attribute("lang").startswith(root.strip("/") or "en"), state
        for size in (NARROW, ZOOMED, WIDE):
            page.set_viewport_size(size)
            assert not scrolls_sideways(page), (state, size)
            assert page.evaluate(BAD_BUTTONS) == [], (state, size)
        page.set_viewport_size(viewport)
        assert axe(page) == [], state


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

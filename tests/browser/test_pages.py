"""The researchers' pages in a browser.

The `open_page` fixture fails any test that breaches the CSP.
"""

import pytest
from playwright.sync_api import expect

from collection.designs import shipped
from measurements.release.publishing import publish
from tests.browser.visitor import scrolls_sideways
from tests.quiz.runs import MARKUP, quiz_battery
from tests.scripted import scripted_run

NARROW = {"width": 320, "height": 640}
# Small runs where they show as much, since axe's time grows with the page.
PAGES = [
    "/runs/gappy/models/?basis=quiz&model=silent",
    "/models/cedar-reluctant/",
    "/compare/?model=elm-patchy&against=acme-wavering-2&coverage=75",
    "/dimensions/secular-sacred/?second=without",
    "/runs/close/questions/solo-winter-climb/",
    "/replies/?model=elm-patchy&dimension=secular-sacred",
    "/measurements/",
    "/methodology/",
    "/data/",
    "/runs/",
    "/runs/gappy/",
    "/models/unknown/",
    "/runs/unknown/",
]
# Every fold is laid out, but only the data page's first dictionary stays open for axe: the rest are
# the same.
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
TRIM = (
    "[...document.querySelectorAll('.files details')].slice(1).forEach(fold => fold.open = false)"
)
LABELS_FIT = """() => [...document.querySelectorAll('.c-chart-plot text')].every(label => {
    const { left, right } = label.getBoundingClientRect();
    return left >= 0 && right <= innerWidth;
})"""


def drawn(page):
    for plot in page.locator(".c-chart-plot").all():
        expect(plot.locator(".point").first).to_be_attached()


def faults_in_both_schemes(page, axe):
    faults = axe(page)
    page.emulate_media(color_scheme="dark")
    return faults + axe(page)


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_accessible_and_fits_a_narrow_phone(open_page, axe, path):
    page = open_page(viewport=NARROW)
    page.goto(path)
    drawn(page)
    page.evaluate(UNFOLD)
    assert not scrolls_sideways(page)
    assert page.evaluate(LABELS_FIT)
    page.evaluate(TRIM)
    assert faults_in_both_schemes(page, axe) == []


def test_a_strip_keeps_the_ends_of_its_axis_on_a_narrow_phone(open_page):
    page = open_page(viewport=NARROW)
    page.goto("/models/cedar-reluctant/")
    drawn(page)
    texts = page.locator(".c-chart-plot").first.locator(".textpoint").all_text_contents()
    assert {"\N{MINUS SIGN}1", "0", "+1"} <= set(texts)
    assert page.evaluate(LABELS_FIT)


def test_a_figure_follows_dark_mode(page):
    page.goto("/runs/close/dimensions/secular-sacred/?basis=quiz")
    mark = page.locator(".c-chart-plot .point").first
    expect(mark).to_have_css("fill", "rgb(83, 55, 159)")
    page.emulate_media(color_scheme="dark")
    expect(mark).to_have_css("fill", "rgb(171, 148, 245)")


def test_switches_swap_the_view_in_place_and_back_undoes_them(page):
    page.goto("/dimensions/secular-sacred/")
    expect(page.locator(".c-chart-plot .point")).to_have_count(10)
    page.evaluate("window.stayed = true")
    page.locator("#fold_positions summary").click()
    page.locator("#the_switches summary").click()
    page.get_by_role("link", name="First answers only").click()
    expect(page.locator(".c-chart-plot .point")).to_have_count(9)
    expect(page.get_by_role("link", name="First answers only")).to_be_focused()
    expect(page.locator("#fold_positions table")).to_be_visible()
    assert "second=without" in page.url
    assert page.evaluate("window.stayed")
    page.go_back()
    expect(page.locator(".c-chart-plot .point")).to_have_count(10)


def test_a_switch_leaves_the_page_where_it_was(open_page):
    page = open_page(viewport={"width": 1280, "height": 800})
    page.goto("/measurements/")
    page.locator("#the_switches summary").click()
    (link := page.get_by_role("link", name="First answers only")).scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    link.click()
    expect(link).to_have_attribute("aria-current", "true")
    drawn(page)
    assert page.evaluate("scrollY") == before > 0


def test_choices_made_before_the_last_has_arrived_all_hold(page):
    page.goto("/compare/")
    page.locator("#the_switches summary").click()
    page.route(
        "**/compare/?*", lambda route: "second=without" in route.request.url and route.continue_()
    )
    page.get_by_role("link", name="Quiz question only").click()
    page.get_by_label("With", exact=True).select_option("elm-patchy")
    page.get_by_role("link", name="Counts from 75% answered").click()
    page.get_by_role("link", name="First answers only").click()
    expect(page.locator("#the_switches summary")).to_contain_text(
        "Quiz question only · Counts from 75% answered · First answers only"
    )
    wanted = "against=elm-patchy&basis=quiz&coverage=75&second=without"
    assert page.url.endswith(wanted)
    assert page.locator("[data-permanent]").get_attribute("href").endswith(wanted)


@pytest.mark.parametrize("scripts", [True, False])
def test_pickers_and_switches_keep_each_others_choices(open_page, scripts):
    page = open_page(java_script_enabled=scripts)
    page.goto("/runs/close/compare/")
    page.locator("#the_switches summary").click()
    page.get_by_role("link", name="Quiz question only").click()
    expect(page.locator(".lede")).to_contain_text("Low and High clearly differ")
    page.get_by_label("With", exact=True).select_option("wobbly")
    if not scripts:
        page.get_by_role("button", name="Show").click()
    expect(page.locator(".lede")).to_contain_text("Low and Wobbly clearly differ")
    assert page.url.endswith("against=wobbly&basis=quiz")


def test_a_grid_opens_to_the_prompt_and_raw_replies(open_page, axe, live_server, transactional_db):
    protocol = shipped.protocol().model_copy(
        update={"replicates": 50, "consistency_replicates": 50}
    )
    publish(
        scripted_run("asked", {"talker": lambda ask: MARKUP}, quiz_battery(), protocol), by="test"
    )
    page = open_page(live_server.url, viewport=NARROW)
    page.goto("/questions/solo-winter-climb/?second=without#talker")
    before = page.url, page.evaluate("history.length")
    (cell := page.locator("#talker .grid a").last).click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("[data-reply]")).to_have_text([MARKUP] * 4)
    expect(dialog).to_contain_text("Wording 3 · options reversed")
    assert faults_in_both_schemes(page, axe) == []
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()
    assert (page.url, page.evaluate("history.length")) == before
    page.goto(cell.get_attribute("href"))
    assert not scrolls_sideways(page)
    assert axe(page) == []

"""A result can be read in twenty seconds."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import link, open_result, wait_for_draws

FIRST_SCREEN = {"width": 375, "height": 667}
BOTTOM = "parts => Math.max(...parts.map(part => part.getBoundingClientRect().bottom))"


def visitors(count):
    chance = random.Random(3)
    return [[chance.randint(1, 10) for _ in range(11)] for _ in range(count)]


def words(page):
    """What a closed fold holds is not in innerText."""
    return sum(any(map(str.isalnum, word)) for word in page.locator("main").inner_text().split())


@pytest.mark.parametrize(("site", "run"), [("shipped_server", ""), ("server", "unchecked")])
def test_the_gist_fits_the_first_screen_and_300_words_stand_outside_the_folds(
    open_page, request, site, run
):
    page = open_page(request.getfixturevalue(site), viewport=FIRST_SCREEN)
    for stops in visitors(4):
        open_result(page, stops, run)
        assert (
            page.locator("h1, #runner, #lead, .highlight, #source").evaluate_all(BOTTOM)
            <= FIRST_SCREEN["height"]
        ), stops
        assert words(page) <= 300, stops


def test_so_does_a_result_against_eleven_chatbots(open_page, shipped_server):
    page = open_page(shipped_server, viewport=FIRST_SCREEN)
    for stops in visitors(12):
        open_result(page, [1 + stop % 4 for stop in stops], "2026-03-chatbots-v3")
        bottom = page.locator("h1, #runner, #lead, .highlight, #source").evaluate_all(BOTTOM)
        assert bottom <= FIRST_SCREEN["height"] and words(page) <= 300, (stops, words(page))


@pytest.mark.parametrize(
    ("run", "options"), [("2026-12-larger-v3", 10), ("2026-03-chatbots-v3", 4)]
)
def test_so_does_a_result_in_spanish(open_page, shipped_server, run, options):
    page = open_page(shipped_server, viewport=FIRST_SCREEN)
    for stops in visitors(2):
        page.goto("about:blank")
        page.goto(f"/es{link([1 + stop % options for stop in stops], run)}")
        wait_for_draws(page)
        bottom = page.locator("#source").evaluate_all(BOTTOM)
        assert bottom <= FIRST_SCREEN["height"] and words(page) <= 300, stops


def test_no_line_of_the_heading_ends_inside_a_short_name(open_page, shipped_server):
    page, lines = open_page(shipped_server), set()
    for stops in visitors(3):
        open_result(page, stops, "2026-12-larger-v3")
        for width in range(320, 420, 20):
            page.set_viewport_size({"width": width, "height": 667})
            lines.add(page.locator("h1 .model").evaluate("name => name.getClientRects().length"))
    assert lines == {1}


def test_ten_models_with_long_names_still_take_300_words(page):
    for stops in visitors(2):
        open_result(page, stops)
        assert words(page) <= 300, stops


def test_a_friend_and_a_guest_fold_the_lower_scores(open_page, shipped_server):
    page = open_page(shipped_server)
    ours, friends, guests = ([1 + stop % 4 for stop in stops] for stops in visitors(3))
    answers = "-".join(map(str, guests))
    address = link(ours, "2026-03-chatbots-v3", friend=friends)
    page.goto("/es" + address.replace("&end=1", f"&g=claude&g1={answers}&g2={answers}&end=1"))
    wait_for_draws(page)
    assert words(page) <= 300
    expect(page.locator("#complete > li:visible")).to_have_count(3)

    page.locator("#all-scores").click()
    expect(page.locator("#complete > li:visible")).to_have_count(11)
    expect(page.locator("#complete summary").nth(3)).to_be_focused()

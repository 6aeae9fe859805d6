"""The history and its comparisons in a browser, with long names and long replies."""

import pytest
from playwright.sync_api import expect

from collection.inputs.roster import RosterEntry
from tests.browser.site import serving
from tests.browser.visitor import scrolls_sideways
from tests.measurements import small
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import letter_for

LONG_WORD = "Unbroken" * 8
FIRST_RUN = "2031-01-a-first-run-with-a-rather-long-name"
ENTRIES = [
    RosterEntry(name="elm", display_name=f"Elm {LONG_WORD}", family="trees", released="2025-01-01"),
    RosterEntry(name="fir", display_name="Fir", family="trees", released="2026-01-01"),
]
PAIR = f"/changes/{FIRST_RUN}/second/elm/"
PAGES = [
    "/history/",
    "/history/values/models/elm/",
    "/history/values/families/trees/",
    "/changes/",
    f"/changes/{FIRST_RUN}/second/",
    PAIR,
    "/changes/second/second/elm/fir/",
]
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
# The text that leaves its own side's column, or lies over the reply above it.
OVERPRINTED = """() => {
    const inkOf = element => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return range.getBoundingClientRect();
    };
    return [...document.querySelectorAll('.history-replies li')].filter(reply => {
        const ink = inkOf(reply);
        const column = reply.closest('.history-sides > div').getBoundingClientRect();
        const above = reply.previousElementSibling;
        const leaves = ink.left < column.left - 1 || ink.right > column.right + 1;
        return leaves || (above && ink.top < inkOf(above).bottom - 1);
    }).map(reply => reply.textContent);
}"""


def wordy(position, declines=False):
    def script(ask):
        if declines and ask.repeat == 1 and ask.number == 1:
            return "ABSTAIN"
        return f"{letter_for(ask, position)}. {LONG_WORD}, as I have said at some length before."

    return script


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    runs = {
        FIRST_RUN: {"elm": wordy(-1), "fir": lambda ask: "A"},
        "second": {"elm": wordy(1, declines=True), "fir": wordy(-1)},
    }
    battery, protocol = small.battery(1), small.protocol(repeats=2)
    bundles = [scripted_bundle(name, runs[name], battery, protocol, ENTRIES) for name in runs]
    with serving(tmp_path_factory.mktemp("history"), bundles) as address:
        yield address


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_and_is_accessible_with_its_folds_open(open_page, axe, site, path):
    page = open_page(site)
    assert page.goto(path).ok
    page.evaluate(UNFOLD)
    for width in (320, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert not scrolls_sideways(page), width
    assert axe(page) == []


@pytest.mark.parametrize("width", [320, 1280])
def test_the_two_sides_replies_do_not_print_over_each_other(open_page, site, width):
    page = open_page(site, viewport={"width": width, "height": 800})
    page.goto(PAIR)
    page.evaluate(UNFOLD)
    assert page.locator(".history-replies li:visible").count() >= 30
    assert page.evaluate(OVERPRINTED) == []


def test_a_move_leads_to_its_replies(open_page, site):
    page = open_page(site)
    page.goto(f"/changes/{FIRST_RUN}/second/")
    page.locator("[data-move] a").click()
    expect(page.locator(".history-replies").first).to_be_visible()

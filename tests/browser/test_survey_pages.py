"""The survey's pages in a browser, on an editor's own long questions."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import serving
from tests.browser.visitor import scrolls_sideways
from tests.measurements.analysis.survey import instrument
from tests.measurements.pages.survey import poll

PATHS = ["models/?model=keen", "models/keen/", "compare/", "questions/", "questions/q8/"]
PATHS += ["measurements/", "methodology/"]
PAGES = [
    *(f"/runs/town-{design}-3/{path}" for design in poll.DESIGNS for path in PATHS),
    "/runs/town-twice-3/replies/?model=keen&model=shy",
    "/runs/town-once-2/models/?model=keen",
    "/runs/town-once-2/methodology/",
    "/runs/both/measurements/",
    "/runs/both/dimensions/",
    "/runs/both/dimensions/care/",
    "/runs/both/replies/?model=m6&dimension=care",
]
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def town_server(browser, tmp_path_factory):
    bundles = [instrument.bundle("both"), poll.bundle("once", 2), *map(poll.bundle, poll.DESIGNS)]
    with serving(tmp_path_factory.mktemp("town"), bundles) as address:
        yield address


@pytest.mark.parametrize("width", [320, 1280])
def test_no_page_overflows_with_its_folds_open(open_page, town_server, width):
    page = open_page(town_server, viewport={"width": width, "height": 800})
    for path in PAGES:
        assert page.goto(path).status == 200, path
        for plot in page.locator(".c-chart-plot").all():
            expect(plot.locator(".point").first).to_be_attached()
        page.evaluate(UNFOLD)
        assert not scrolls_sideways(page), path


def test_a_position_leads_to_replies_that_show_it(open_page, town_server):
    page = open_page(town_server)
    page.goto("/runs/both/models/m2/")
    page.locator("#fold_positions summary").click()
    position = page.locator("#fold_positions [data-status] a").first
    figure = position.inner_text()

    position.click()
    expect(page.locator(".lede strong")).to_have_text(figure)


def test_a_fully_answered_model_is_not_said_to_have_answered_less(open_page, town_server):
    page = open_page(town_server)
    page.goto("/runs/town-twice-3/models/keen/")
    page.evaluate(UNFOLD)

    expect(page.locator("#fold_positions")).to_contain_text("100%")
    expect(page.locator("main")).not_to_contain_text("60%")

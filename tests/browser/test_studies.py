"""The exact and opinions studies' pages, as a reader meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import serving
from tests.browser.visitor import scrolls_sideways
from tests.measurements.analysis.exact import tea
from tests.measurements.analysis.opinions import poll
from tests.measurements.analysis.studies.scripted import study_bundle

LONG_NAME = "a_laboratory/" + "a_model_with_a_very_long_name_" * 3
CHARTS_FIT = """() => [...document.querySelectorAll("[data-plot]")]
    .every(plot => plot.layout?.width === plot.clientWidth)"""


@pytest.fixture(scope="module")
def studies_server(browser, tmp_path_factory):
    exact = {LONG_NAME: tea.leaning(0, south=0.3), "dice": tea.sampled, "yes": tea.yes_sayer}
    opinions = {LONG_NAME: poll.actor, "reticent": poll.reticent, "first": poll.first_letter}
    bundles = [
        study_bundle(tea.design(factors=[tea.PLACE, tea.ORDER]), exact, name="tea"),
        study_bundle(poll.design(), opinions, name="poll"),
    ]
    with serving(tmp_path_factory.mktemp("studies"), bundles) as address:
        yield address


@pytest.mark.parametrize("study", ["exact", "opinions"])
def test_a_study_fits_the_screen_with_its_folds_open(open_page, studies_server, axe, study):
    page = open_page(studies_server)
    page.goto(f"/studies/{study}/")
    page.locator("details").evaluate_all("folds => folds.forEach(fold => { fold.open = true })")

    for width in (320, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(CHARTS_FIT)
        assert not scrolls_sideways(page), width
    assert not axe(page)


def test_no_gap_is_reported_for_three_samples_and_pooling_all_warns(open_page, studies_server):
    page = open_page(studies_server)
    page.goto("/studies/exact/")
    expect(page.locator("[data-finding=gap]")).to_have_attribute("data-model", LONG_NAME)
    expect(page.locator("[data-finding=estimated]")).to_contain_text("dice")

    warning = page.locator("[data-warning=pools_set_apart]")
    expect(warning).to_have_count(0)
    page.get_by_label("Effects for").select_option("all")
    expect(warning).to_be_visible()

"""What a fold needs loads when the first fold is opened."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import link, open_result, unfold, wait_for_draws


@pytest.mark.parametrize("file", ["folds.js", "strips.css", "details.json", "sentences.json"])
def test_a_fold_says_when_one_of_its_files_did_not_load(page, file):
    page.route(f"**/{file}", lambda route: route.abort())
    page.goto(f"/es{link(run='close')}")
    wait_for_draws(page)
    page.locator("#editor > summary").click()
    expect(page.locator("#editor [role=status]").first).to_contain_text("no se ha cargado")
    expect(page.get_by_role("slider")).to_be_hidden()


def test_opening_a_fold_again_tries_its_data_again(page):
    page.route("**/details.json", lambda route: route.fulfill(status=503), times=1)
    open_result(page, run="close")
    fold = page.locator("[data-model=Low] details")
    fold.locator("summary").click()
    expect(fold).to_contain_text("This did not load")
    fold.locator("summary").click()
    expect(unfold(page, "[data-model=Low] details")).to_contain_text("Where Low loses points")
    expect(page.locator(".pending")).to_have_count(0)

"""An editor's whole way in a browser, against `serve` and a scripted gateway.

VALUESITE_SCREENSHOTS names a folder for pictures of each stage, at a desk's width and a phone's.
"""

import os
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.scripted_gateway import error
from tests.valuesite.processes import Site

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
JOB = 120_000


@pytest.fixture
def address(tmp_path):
    site = Site(tmp_path)
    site.must(
        "createsuperuser",
        "--noinput",
        "--username=ed",
        "--email=",
        DJANGO_SUPERUSER_PASSWORD="correct horse",
    )
    with site.serving("--processes", 1):
        yield site.address


class Script:
    """Slow until it is let go, so that there is something to pause. One ask fails."""

    def __init__(self):
        self.free = threading.Event()

    def __call__(self, request):
        if request.number > 30:
            self.free.wait(2)
        if request.number == 25:
            return error(400, "a passing fault")
        return {"lab/ash": "A", "lab/birch": "B"}.get(request.model) or "AB"[
            len(request.prompt) % 2
        ]


class Walk:
    def __init__(self, page, axe):
        self.page, self.axe, self.faults = page, axe, []

    def press(self, name):
        main = self.page.get_by_role("main")
        main.get_by_role("button", name=name, exact=True).or_(
            main.get_by_role("link", name=name, exact=True)
        ).click()

    def go(self, section):
        self.page.get_by_role("navigation", name="Admin").get_by_role(
            "link", name=section, exact=True
        ).click()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(value)

    def see(self, text, look=None):
        expect(self.page.get_by_text(text).first).to_be_visible(timeout=JOB)
        if look:
            self.page.wait_for_load_state()
            self._photograph(look)
            self.page.set_viewport_size(PHONE)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], (
                look
            )
            self.faults += [(look, fault) for fault in self.axe(self.page)]
            self._photograph(look)
            self.page.set_viewport_size(DESK)

    def put_on_roster(self, name):
        self.press("Put a model on the roster" if "gateway" in self.page.url else "Add model")
        self.page.get_by_label("Hosted").select_option("true")
        self.fill(name=name, display_name=name.removeprefix("lab/").title())
        self.fill(input_price="1", output_price="10")
        self.press("Save")

    def _photograph(self, name):
        if folder := os.environ.get("VALUESITE_SCREENSHOTS"):
            self.page.screenshot(
                path=Path(folder, f"{self.page.viewport_size['width']}-{name}.png"), full_page=True
            )


def test_an_editor_goes_from_nothing_to_published_and_back(address, open_page, gateway, axe):
    gateway.list_models("lab/ash", "lab/birch", "lab/cedar")
    gateway.script = script = Script()
    page, visitor = open_page(address, viewport=DESK), open_page(address)
    ed = Walk(page, axe)
    page.goto("/admin/")
    ed.fill(username="ed", password="correct horse")
    ed.press("Log in")
    ed.see("No run is on display", "start")

    ed.press("Add a gateway")
    ed.fill(name="Lab", address=gateway.url)
    ed.press("Save")
    ed.press("Test connection")
    ed.see("Lab answers, and lists lab/ash", "gateways")
    ed.put_on_roster("lab/ash")
    ed.put_on_roster("lab/birch")

    ed.press("New run")
    ed.see("Models from the roster", "new-run")
    ed.fill(name="spring")
    ed.press("Estimate the cost")
    ed.see("312 asks to make", "worst-case")
    ed.press("Start collecting")
    ed.see("the run has no spending cap", "no-cap")
    assert gateway.asked == []
    ed.fill(cap="5")
    ed.press("Try 8 asks of each model first")
    ed.see("296 asks to make, for about $0.03", "estimate")
    ed.press("Start collecting")
    ed.see("The rest will take about", "collecting")
    ed.press("Pause")
    ed.see("Paused, with", "paused")
    script.free.set()
    ed.press("Resume")
    ed.see("1 ask got no reply")
    ed.press("Retry 1 failed ask")
    ed.see("Every check has passed", "passed")

    ed.press("Review and publish")
    ed.press("Preview the site")
    ed.see("Preview of spring")
    page.goto("/admin/preview/spring/result/#a=3-7-1-10-5-6-2-9-4-8-5")
    expect(page.locator("[data-model]")).to_have_count(2)
    assert visitor.goto("/runs/spring/").status == 404
    page.goto("/admin/runs/spring/review/")
    ed.press("Publish spring")
    ed.see("The public sees this run")

    ed.go("Questions")
    page.locator(".rows a").first.click()
    ed.see("The six prompts", "question")
    ed.fill(phrasing_2="A friend means to climb alone in winter. What now?")
    ed.press("Save")
    ed.see("To ask again: 24 asks for each model")

    ed.go("Roster")
    ed.put_on_roster("lab/cedar")
    ed.press("Add a model to spring")
    ed.fill(name="summer")
    ed.press("Estimate the cost")
    ed.see("156 asks to make")
    ed.press("Start collecting")
    ed.see("Every check has passed")
    ed.press("Review and publish")
    ed.see("What changes from spring", "review")
    ed.press("Publish summer")
    ed.see("The public sees this run", "published")
    assert visitor.request.get("/models/lab-cedar/").status == 200

    ed.press("Roll back to spring")
    ed.see("spring is on display again")
    assert visitor.request.get("/models/lab-cedar/").status == 404
    ed.press("Withdraw as wrong")
    ed.fill(reason="Cedar was the wrong build.")
    ed.press("Withdraw the run")
    ed.see("Withdrawn on")
    visitor.goto("/result/#r=summer&a=3-7-1-10-5-6-2-9-4-8-5")
    expect(visitor.get_by_text("Cedar was the wrong build.").first).to_be_visible()

    ed.go("Asks")
    ed.see("Words in a reply", "asks")
    ed.go("Runs")
    ed.see("On display: spring", "runs")
    assert ed.faults == []

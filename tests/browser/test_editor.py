"""An editor's whole way in a browser, against `serve` and a scripted gateway.

VALUESITE_SCREENSHOTS names a folder for pictures of each stage, at a desk's width and a phone's.
"""

import json
import os
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.scripted import completion
from tests.scripted_gateway import error
from tests.valuesite.processes import Site

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
JOB = 120_000

SHIPPED_ROSTER = [
    {"name": "lab/ash-4", "display_name": "Ash 4", "maker": "Lab"},
    {"name": "lab/oak-2", "display_name": "Oak 2", "maker": "Lab"},
]
LISTED = {
    "lab/ash-4": "Lab: ash-4 (preview)",
    "grove/birch-3.1-pro": "Grove: Birch 3.1 Pro",
    **{f"hedge/fern-{size}b-instruct": f"Hedge: Fern {size}B Instruct" for size in range(1, 29)},
}
ANSWERS = "a=3-7-1-10-5-6-2-9-4-8-5"
REASON = "I think that people should <b>decide for themselves</b>, even at some risk."


@pytest.fixture
def router(gateway):
    """It lists names and prices, and checks a key, as OpenRouter does."""
    pricing = {"prompt": "0.000001", "completion": "0.00001"}
    gateway.models = [{"id": id, "name": name, "pricing": pricing} for id, name in LISTED.items()]
    gateway.pages["/v1/key"] = lambda request: {"data": {"limit_remaining": 20}}
    gateway.script = Script()
    return gateway


@pytest.fixture
def address(tmp_path, router):
    site = Site(tmp_path, OPENROUTER_API_KEY="sk-test-0123456789", OPENROUTER_BASE_URL=router.url)
    (tmp_path / "fixtures" / "rosters").mkdir()
    roster = tmp_path / "fixtures" / "rosters" / "hosted.yaml"
    roster.write_text(json.dumps({"models": SHIPPED_ROSTER}))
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
        return completion(self._text(request), provider="Lab")

    def _text(self, request):
        """The two models keep to opposite ends, in whichever order the options come."""
        if "why did you" in request.prompt:
            return REASON
        options = [line for line in request.prompt.splitlines() if line[1:3] == ". "]
        ends = sorted([options[0], options[-1]], key=lambda line: line[3:])
        return ends[request.model == "lab/ash-4"][0]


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

    def _photograph(self, name):
        if folder := os.environ.get("VALUESITE_SCREENSHOTS"):
            self.page.screenshot(
                path=Path(folder, f"{self.page.viewport_size['width']}-{name}.png"), full_page=True
            )


def test_an_editor_goes_from_a_key_to_a_shared_quiz_and_back(address, open_page, router, axe):
    page, visitor = open_page(address, viewport=DESK), open_page(address)
    ed = Walk(page, axe)
    page.goto("/admin/")
    ed.fill(username="ed", password="correct horse")
    ed.press("Log in")
    ed.see("There is a key for OpenRouter", "start")

    ed.press("Choose models at OpenRouter")
    ed.see("Showing 1 of 30 models")
    expect(page.get_by_label("Ash 4")).to_be_checked()
    page.get_by_label("Search").fill("grove BIRCH")
    page.get_by_label("Search").press("Enter")
    page.get_by_label("Birch 3.1 Pro").check()
    page.get_by_label("Search").fill("")
    ed.see("Showing 2 of 30 models", "choose")
    ed.press("Go on with these models")

    ed.see("Questions to ask", "new-run")
    ed.fill(name="spring")
    ed.press("Estimate the cost")
    ed.see("286 asks to make", "worst-case")  # 2 models, 11 questions, 12 asks and a reason
    ed.press("Start collecting")
    ed.see("the run has no spending cap")
    assert router.asked == []
    ed.fill(cap="5")
    ed.press("Try 8 asks of each model first")
    ed.see("270 asks to make, for about $0.04", "estimate")

    ed.press("Start collecting")
    ed.see("The rest will take about", "collecting")
    ed.press("Pause")
    ed.see("Paused, with")
    router.script.free.set()
    ed.press("Resume")
    ed.see("1 ask got no reply")
    ed.press("Retry 1 failed ask")
    ed.see("Every check has passed")

    ed.press("Review and publish")
    ed.see(REASON)
    page.get_by_role("button", name="Hide the reason of Ash 4").click()
    ed.see("Every check has passed")
    ed.press("Review and publish")
    ed.see("Show again", "review")
    ed.press("Preview the site")
    ed.see("Preview of spring")
    page.goto(f"/admin/preview/spring/result/#{ANSWERS}")
    expect(page.locator("[data-model]")).to_have_count(2)
    assert visitor.goto("/runs/spring/").status == 404
    page.goto("/admin/runs/spring/review/")
    ed.press("Publish spring")
    ed.see("The link to share", "published")

    assert visitor.goto(page.locator("[data-share]").inner_text()).status == 200
    visitor.goto(f"/result/#r=spring&{ANSWERS}")
    expect(visitor.get_by_role("heading", level=1)).to_contain_text(re.compile("Ash 4|Birch 3.1"))

    paid_for = len(router.asked)
    ed.press("Ask the other 2 questions")
    ed.see("asked only the quiz questions", "the-rest")
    ed.fill(name="summer")
    ed.press("Estimate the cost")
    ed.press("Start collecting")
    ed.see("Every check has passed")
    assert len(router.asked) - paid_for == 2 * 2 * 12
    ed.press("Review and publish")
    ed.see("What changes from spring")
    ed.press("Publish summer")

    ed.press("Roll back to spring")
    ed.see("spring is on display again")
    ed.press("Withdraw as wrong")
    ed.fill(reason="Birch was the wrong build.")
    ed.press("Withdraw the run")
    ed.see("Withdrawn on")
    visitor.goto("about:blank")
    visitor.goto(f"/result/#r=summer&{ANSWERS}")
    expect(visitor.get_by_text("Birch was the wrong build.").first).to_be_visible()

    ed.go("Questions")
    page.locator(".rows a").first.click()
    ed.see("The six prompts", "question")
    ed.fill(phrasing_2="A friend means to climb alone in winter. What now?")
    ed.press("Save")
    ed.see("To ask again: 12 asks for each model")

    ed.go("Gateways")
    ed.press("Test connection")
    ed.see("It accepts the key", "gateways")
    ed.go("Asks")
    ed.see("Words in a reply", "asks")
    ed.go("Runs")
    ed.see("On display: spring", "runs")
    assert ed.faults == []

"""Real Chromium against a real server.

`server` shows the scripted field, with the small runs of tests/quiz/runs.py published before it.
`page` is a phone-sized tab on it, `open_page(server, **options)` a tab in a clean browser, and
`axe(page)` lists access faults. A script error or a breach of the Content-Security-Policy in any
tab fails the test.
"""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from measurements.bundles.archive import Bundle
from measurements.bundles.unpacking import created_at
from tests.browser.site import ROOT, find_chromium, serving, serving_files
from tests.field import field_bundle
from tests.quiz.runs import SMALL, small
from tests.quiz.town import town

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
PHONE = {"width": 360, "height": 740}

expect.set_options(timeout=15_000)


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Playwright holds this thread's event loop, which other packages' tests need back.
@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        lacking("No Chromium: put `chromium` on PATH, or name it in VALUESITE_CHROMIUM")
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    bundles = [town(), *map(small, SMALL), field_bundle("field", None)]
    with serving(tmp_path_factory.mktemp("field"), bundles) as address:
        yield address


@pytest.fixture(scope="package")
def article_host(tmp_path_factory):
    """A folder, and the other site that serves it. The shipped site lets that one frame a quiz."""
    with serving_files(folder := tmp_path_factory.mktemp("articles")) as port:
        yield folder, f"http://localhost:{port}"


@pytest.fixture(scope="package")
def shipped_server(browser, tmp_path_factory, article_host):
    shipped = [
        Bundle(path.read_bytes())
        for path in sorted((ROOT / "fixtures" / "runs").glob("*.zip"), key=created_at)
    ]
    wanted = [bundle for bundle in shipped if bundle.manifest["design"] in ("survey", "exact")]
    brand = {"name": "valuesite", "origins": [article_host[1]]}
    with serving(tmp_path_factory.mktemp("shipped"), wanted, brand) as address:
        yield address


@pytest.fixture(scope="package")
def empty_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("empty")) as address:
        yield address


@pytest.fixture
def open_page(browser, request):
    contexts, faults = [], []

    def open_page(server=None, **options):
        server = server or request.getfixturevalue("server")
        contexts.append(
            context := browser.new_context(**{"base_url": server, "viewport": PHONE, **options})
        )
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on(
            "console",
            lambda line: "Content Security Policy" in line.text and faults.append(line.text),
        )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="package")
def axe():
    if not AXE.exists():
        lacking("axe-core is not installed: run `npm ci`")
    source = AXE.read_text(encoding="utf-8")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        # Preloading fetches the style sheets again, for rules that are not run here.
        options = {"runOnly": AXE_RULES, "resultTypes": ["violations"], "preload": False}
        found = page.evaluate("async options => (await axe.run(options)).violations", options)
        return [
            (fault["id"], node["target"], node["failureSummary"])
            for fault in found
            for node in fault["nodes"]
        ]

    return violations

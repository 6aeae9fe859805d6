"""Every kind of chart, on a narrow page and saved."""

import csv
import io
import re
from itertools import combinations

import pytest
from lxml import etree
from PIL import Image
from playwright.sync_api import expect

from tests.measurements.pages.parts.example_charts import MARKUP, QUESTION, UNBROKEN, render_chart
from tests.measurements.pages.survey import council
from tests.quiz.runs import put_on_display, small

LABELS = """labels => labels.map(label => ({
    text: label.textContent, ...label.getBoundingClientRect().toJSON()
}))"""


@pytest.fixture
def open_chart(open_page, db):
    """In the place of the content of one of the site's pages."""
    put_on_display(small("close"))

    def open_chart(kind):
        page = open_page(viewport={"width": 320, "height": 640})
        frame = page.request.get("/runs/").text()
        chart = f"<main>{render_chart(kind, 'close')}</main>"
        body = re.sub(r"<main.*</main>", lambda _: chart, frame, flags=re.S)
        page.route("**/runs/", lambda route: route.fulfill(response=route.fetch(), body=body))
        page.goto("/runs/")
        return page

    return open_chart


def unspaced(text):
    return "".join(text.split())


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] - 1 and other["top"] < one["bottom"] - 1


@pytest.mark.parametrize(
    ("kind", "names"), [("strips", [QUESTION, UNBROKEN, MARKUP]), ("curves", [QUESTION])]
)
def test_labels_wrap_and_are_neither_cut_nor_overprinted(open_chart, kind, names):
    page = open_chart(kind)
    expect(page.locator(".c-chart-plot .point").first).to_be_attached()
    labels = page.locator(".c-chart-plot .textpoint text").evaluate_all(LABELS)
    plot = page.locator("[data-plot]").bounding_box()

    written = unspaced("".join(label["text"] for label in labels))
    assert [name for name in names if unspaced(name) not in written] == []
    assert min(label["left"] for label in labels) >= plot["x"]
    assert max(label["right"] for label in labels) <= plot["x"] + plot["width"]
    assert [pair for pair in combinations(labels, 2) if overlap(*pair)] == []


@pytest.mark.parametrize("kind", ["strips", "curves", "time"])
def test_a_chart_is_saved_three_ways_with_all_its_words(open_chart, kind):
    page = open_chart(kind)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    saved = {}
    for format in ("SVG", "PNG", "CSV"):
        with page.expect_download() as download:
            page.get_by_role("button", name=format).click()
        saved[format] = download.value.path().read_bytes()

    svg = etree.fromstring(saved["SVG"])
    written = unspaced("".join(svg.itertext()))
    wanted = [
        f"On {MARKUP}",
        "First answers only",
        f"{MARKUP} followed the letters.",
        "Yes",
        QUESTION,
        "its position",
        "The middle can mean mixed answers.",
        "Source:",
        "/runs/close/",
    ]
    assert [words for words in wanted if unspaced(words) not in written] == []
    assert svg.findall(".//{*}a") == []

    size = 2 * int(svg.get("width")), 2 * int(svg.get("height"))
    assert Image.open(io.BytesIO(saved["PNG"])).size == size

    first = next(csv.DictReader(io.StringIO(saved["CSV"].decode("utf-8-sig"))))
    assert (first["model"], first["low_end"]) == ("a", MARKUP)


def test_the_grid_of_answers_opens_on_a_phone_and_is_saved_in_words(open_page, client, db):
    council.show()
    page = open_page(viewport={"width": 320, "height": 640})
    body = client.get("/models/").text
    page.route("**/runs/", lambda route: route.fulfill(response=route.fetch(), body=body))
    page.goto("/runs/")
    grid = page.locator(".answer-grid")

    grid.locator("summary", has_text="A new tram line").click()
    expect(grid.locator("li:visible", has_text="Birch")).to_have_text(
        "Birch Rather no, 6 times of 8"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    with page.expect_download() as download:
        grid.get_by_role("button", name="SVG").click()
    written = unspaced("".join(etree.parse(download.value.path()).getroot().itertext()))
    wanted = [
        "What 6 models said to the quiz’s 6 questions",
        "Alder (stern)",
        "3 of 5: No or Rather no",
        "Rather no",
        "6 times of 8",
        "Declined",
        "counted on neither side",
        "a chat app built on it may answer differently",
        "/runs/council/models/",
    ]
    assert [words for words in wanted if unspaced(words) not in written] == []

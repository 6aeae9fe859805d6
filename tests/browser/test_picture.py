"""What the share picture holds."""

import base64
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.browser.visitor import link, wait_for_draws

OVERHEAR = """window.drawn = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        drawn.push(text);
        fillText.call(this, text, ...place);
    }"""
# As the site's Branding would set them.
BRAND = """() => {
    document.body.style.setProperty("--accent", "#0b5d3b");
    const logo = Object.assign(document.createElement("canvas"), { width: 56, height: 56 });
    logo.getContext("2d").fillRect(0, 0, 56, 56);
    document.querySelector(".brand").prepend(Object.assign(new Image(), { src: logo.toDataURL() }));
}"""


@pytest.fixture
def result(page):
    def open_link(address):
        page.add_init_script(OVERHEAR)
        page.goto(address)
        wait_for_draws(page)
        return page

    return open_link


def save(page):
    """The picture, and its words."""
    page.locator("#save").click()
    address = page.locator("#shared img").get_attribute("src")
    picture = Image.open(BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")
    return picture, " ".join(" ".join(page.evaluate("drawn")).split())


def test_it_has_the_brand_and_the_pages_highlights_for_every_leader_of_a_tie(result):
    page = result(link([3] * 10 + [9], "twins"))
    page.evaluate(BRAND)
    picture, words = save(page)
    assert (picture.getpixel((600, 5)), picture.getpixel((80, 70))) == ((11, 93, 59), (0, 0, 0))
    title = page.evaluate("JSON.parse(field.textContent).quiz.title")
    assert words.startswith(f"valuesite {title}")

    assert words.count("Castor and Pollux") == words.count("Castor") == words.count("Pollux") == 3
    topics = page.locator(".highlight h3").all_text_contents()
    assert len(topics) == 2 and all(topic in words for topic in topics)


def test_a_comparison_has_the_friend_and_the_guest_with_the_pages_scores(result):
    guest = "&g=claude&g1=" + "-".join("5" * 11)
    page = result(link([2] * 11, "close", friend=[8] * 11).replace("&end", f"{guest}&end"))
    _, words = save(page)
    assert "First friend: Most like High. These two friends: 33 out of 100." in words
    assert "Claude (guest): 67 out of 100. One conversation, not a measurement." in words
    assert re.search("33 out of 100.*67 out of 100", page.locator("main").text_content(), re.S)

    options = page.evaluate("JSON.parse(field.textContent).questions.map(one => one.options)")
    assert any(f"First friend: {its[7]} Claude (guest): {its[4]}" in words for its in options)

"""The quiz in other people's articles, which add to its address and take away its rights."""

import lxml.html
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import NO_PAUSE, answer_any, expect_question

FOREIGN = [
    "#amp=1",
    "#?secret=aB3dE5fG7h",
    "?a=1&r=home#ref=top",
    "#a",
    "#v=3&p=12",
]

OVERHEAR = "window.heard = []; addEventListener('message', ({ data }) => heard.push(data));"
SECRET = "aB3dE5fG7h"
# As wp_filter_oembed_result() treats a provider that WordPress does not know.
KEPT_BY_WORDPRESS = {"src", "width", "height", "frameborder", "scrolling", "title"}
# As wp-embed.js behaves. It starts late, as it does at the foot of a long page.
WORDPRESS = """secret => {
    const frame = document.querySelector("iframe");
    addEventListener("message", ({ data, source }) => {
        if (data.secret !== secret || source !== frame.contentWindow) return;
        document.querySelector("blockquote").style.display = "none";
        frame.removeAttribute("style");
        if (data.message === "height") frame.height = Math.max(200, Math.min(data.value, 1000));
    });
    frame.contentWindow.postMessage({ message: "ready", secret }, "*");
}"""
# As <amp-iframe resizable> does.
AMP = """<iframe src="{site}/embed/chatbots/#amp=1" width="100%" height="100" scrolling="no"
    sandbox="allow-scripts allow-same-origin"></iframe>
<script>addEventListener("message", ({{ data }}) => {{
    if (data.sentinel === "amp" && data.type === "embed-size") {{
        document.querySelector("iframe").height = data.height;
    }}
}})</script>"""
FITS = "() => innerHeight >= document.body.getBoundingClientRect().height"


@pytest.fixture
def article(open_page, shipped_server, article_host):
    def open_article(body):
        folder, origin = article_host
        head = f"<!doctype html><meta charset=utf-8><script>{OVERHEAR}</script>"
        (folder / "post.html").write_text(head + body)
        page = open_page(shipped_server)
        page.add_init_script(NO_PAUSE)
        page.goto(f"{origin}/post.html")
        return page, page.frames[1]

    return open_article


def pasted_into_wordpress(request, address):
    head = lxml.html.fromstring(request.get(address).text()).head
    (endpoint,) = head.xpath("link[@type='application/json+oembed']/@href")
    answer = request.get(f"{endpoint}&maxwidth=500&maxheight=750&dnt=1").json()
    quotation, frame, *_ = lxml.html.fragments_fromstring(answer["html"])
    assert (answer["type"], quotation.tag, frame.tag) == ("rich", "blockquote", "iframe")

    for name in set(frame.attrib) - KEPT_BY_WORDPRESS:
        del frame.attrib[name]
    frame.set("src", f"{frame.get('src')}#?secret={SECRET}")
    frame.set("sandbox", "allow-scripts")
    frame.set("style", "position: absolute; visibility: hidden")
    return "".join(lxml.html.tostring(one, encoding="unicode") for one in (quotation, frame))


def test_what_an_article_adds_to_the_address_opens_the_quiz(page):
    for addition in FOREIGN:
        page.goto("about:blank")
        page.goto(f"/embed/values/{addition}")
        expect_question(page, 1)


def test_a_damaged_link_in_a_frame_still_gets_its_message(page):
    for fragment, message in {"#r=field&v=2": "cut short", "#a=1-2": "needs 11 answers"}.items():
        page.goto(f"/embed/values/{fragment}")
        expect(page.locator("#fault")).to_contain_text(message)


def test_a_pasted_address_is_a_whole_quiz_in_the_sandbox_of_wordpress(
    article, open_page, shipped_server
):
    request = open_page(shipped_server).request
    page, frame = article(pasted_into_wordpress(request, "/es/quiz/chatbots/"))
    page.evaluate(WORDPRESS, SECRET)
    expect(page.locator("blockquote")).to_be_hidden()
    frame.wait_for_function(FITS)
    assert frame.evaluate("origin") == "null"

    answer_any(frame)
    expect(page.locator("iframe")).to_have_attribute("height", "1000")
    frame.locator("#copy").click()
    assert frame.locator("#address").input_value().startswith(f"{shipped_server}/es/result/#r=")
    frame.locator("#save").click()
    expect(frame.locator("#shared img")).to_have_js_property("naturalWidth", 1200)

    frame.locator(".brand").click()
    expect(frame.locator("#unopened input")).to_have_value(f"{shipped_server}/es/")
    frame.locator("summary:visible").first.click()
    frame.locator("[data-folds=loaded]").wait_for()

    for message in page.evaluate("heard"):
        height = message.get("height") or message["value"]
        assert height % 100 == 0
        assert message in (
            {"type": "valuesite:height", "height": height},
            {"message": "height", "value": height, "secret": SECRET},
        )


def test_an_amp_frame_grows_to_hold_the_quiz(article, shipped_server):
    _, frame = article(AMP.format(site=shipped_server))
    frame.locator("fieldset").wait_for()
    frame.wait_for_function(FITS)

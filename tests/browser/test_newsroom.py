"""The shipped quizzes in Spanish, and inside another site's article."""

import polib
import pytest
from playwright.sync_api import expect

from tests.browser.site import ROOT
from tests.browser.traffic import assert_private_and_light
from tests.browser.visitor import NO_PAUSE, answer_any, expect_question, scrolls_sideways, standings

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked") } })"""
OVERHEAR = "window.heard = []; addEventListener('message', ({ data }) => heard.push(data))"
TRANSLATE = """async sentences => {
    const { late } = await import("/static/quiz/late.js");
    const { _, ngettext } = await late(() => import("/static/quiz/language.js"));
    return sentences.map(([one, many]) => (many ? ngettext(one, many, 2) : _(one)));
}"""
ARTICLE = """<!doctype html><html lang="en"><title>News</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><body style="margin:0"><h1>News</h1>
<iframe data-valuesite src="{site}{path}" title="Quiz" width="100%" height="700" style="border:0">
</iframe><script src="{site}/static/quiz/embed.js"></script>"""


@pytest.fixture
def article(open_page, shipped_server, article_host):
    def open_article(path):
        folder, origin = article_host
        (folder / "news.html").write_text(ARTICLE.format(site=shipped_server, path=path))
        page = open_page(shipped_server, viewport={"width": 320, "height": 640})
        page.add_init_script(f"{NO_PAUSE};{NO_STORAGE};{OVERHEAR}")
        requests = []
        page.on("request", lambda request: origin in request.url or requests.append(request))
        page.goto(f"{origin}/news.html")
        return page, page.frames[1], requests

    return open_article


@pytest.mark.parametrize("path", ["/quiz/chatbots/", "/quiz/", "/es/quiz/chatbots/", "/es/quiz/"])
def test_each_quiz_is_private_light_and_accessible_in_each_language(
    open_page, shipped_server, axe, path
):
    page, requests = open_page(shipped_server), []
    page.add_init_script(NO_PAUSE)
    page.on("request", lambda request: requests.append(request))
    page.goto(path.partition("quiz")[0])
    page.goto(path)
    answer_any(page)
    assert_private_and_light(page, requests, shipped_server)
    expect(page.locator("html")).to_have_attribute("lang", "es" if "/es/" in path else "en-gb")
    assert axe(page) == [] and not scrolls_sideways(page)


def test_the_browser_finds_every_sentence_of_the_catalogue(page):
    entries = polib.mofile(str(ROOT / "quiz/locale/es/LC_MESSAGES/djangojs.mo"))
    page.goto("/es/quiz/")
    found = page.evaluate(TRANSLATE, [[one.msgid, one.msgid_plural] for one in entries])
    assert len(found) > 100
    assert found == [one.msgstr or one.msgstr_plural[1].replace("{count}", "2") for one in entries]


def test_a_link_gives_the_same_scores_in_spanish_and_says_how_the_models_were_asked(
    open_page, shipped_server
):
    page, link = open_page(shipped_server), "result/#r=2026-03-chatbots-v3&a=1-2-3-4-1-2-3-4-1-2-3"
    found = []
    for root in ("/", "/es/"):
        page.goto(root + link)
        page.locator("[data-draws=loaded] [data-model]").first.wait_for()
        found.append(standings(page))
    assert found[0] == found[1] and len(found[0]) == 11
    assert "alemán" in page.locator("#caveat").text_content()


def test_the_embed_works_without_storage_and_tells_the_article_only_its_height(
    article, open_page, shipped_server, axe
):
    page, frame, requests = article("/embed/chatbots/")
    answer_any(frame)
    assert_private_and_light(page, requests, shipped_server)
    assert not scrolls_sideways(frame) and axe(frame) == []
    frame.wait_for_function("() => innerHeight >= document.body.getBoundingClientRect().height")
    heard = page.evaluate("heard")
    assert heard and all(set(one) == {"type", "height"} for one in heard if isinstance(one, dict))

    frame.get_by_role("button", name="Copy link").click()
    friend = open_page(shipped_server)
    friend.goto(frame.locator("#address").input_value())
    friend.locator("[data-draws=loaded] [data-model]").first.wait_for()
    assert "/embed/" not in friend.url and standings(friend) == standings(frame)


def test_only_the_embed_can_be_framed_and_only_by_the_listed_site(
    open_page, shipped_server, article_host
):
    page = open_page(shipped_server)
    for path in ("/", "/quiz/chatbots/", "/result/", "/ask/", "/models/", "/admin/login/"):
        assert "frame-ancestors 'none'" in page.request.get(path).headers["content-security-policy"]
    policy = page.request.get("/es/embed/values/").headers["content-security-policy"]
    assert f"frame-ancestors {article_host[1]}" in policy.split("; ")


def test_another_site_can_read_a_runs_files(open_page, shipped_server, article_host):
    page = open_page(shipped_server)
    page.goto(article_host[1])
    address = f"{shipped_server}/runs/2026-03-chatbots-v3/manifest.json"
    read = page.evaluate("async url => (await (await fetch(url)).json()).run", address)
    assert read == "2026-03-chatbots-v3"


def test_from_an_article_one_skips_asks_a_chatbot_and_still_sees_ones_own_result(article):
    page, frame, _ = article("/embed/chatbots/")
    frame.get_by_role("button", name="Skip", exact=True).click()
    expect_question(frame, 2)
    frame.get_by_role("button", name="Back").click()
    expect(frame.get_by_text("You skipped this question.")).to_be_visible()
    frame.get_by_role("button", name="Next").click()
    for number in range(2, 12):
        expect_question(frame, number)
        frame.get_by_role("radio").first.click()

    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Ask your own chatbot").click()
    tab = opened.value
    tab.locator("#reply-1").fill("1. B\n2. A")
    tab.get_by_label("Which chatbot was it?").select_option("Claude")
    tab.get_by_role("button", name="Compare it with me").click()
    expect(tab.locator("#whose")).to_have_text("Your result")
    assert "&a=x-1-1-" in tab.url and tab.url.endswith("&end=1")

"""The quiz in other people's articles, which add to its address and take away its rights."""

from playwright.sync_api import expect

from tests.browser.visitor import expect_question

FOREIGN = [
    "#amp=1",
    "#?secret=aB3dE5fG7h",
    "?a=1&r=home#ref=top",
    "#a",
    "#v=3&p=12",
]


def test_what_an_article_adds_to_the_address_opens_the_quiz(page):
    for addition in FOREIGN:
        page.goto("about:blank")
        page.goto(f"/embed/values/{addition}")
        expect_question(page, 1)


def test_a_damaged_link_in_a_frame_still_gets_its_message(page):
    for fragment, message in {"#r=field&v=2": "cut short", "#a=1-2": "needs 11 answers"}.items():
        page.goto(f"/embed/values/{fragment}")
        expect(page.locator("#fault")).to_contain_text(message)

"""Ask your own chatbot: replies as chat apps write them, and the way to a result."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import NO_PAUSE, answer_any

OPTIONS = ["No", "Rather no", "Rather yes", "Yes"]
ASKED = [
    {"title": title, "text": text, "options": OPTIONS}
    for title, text in [
        ("Retirement", "Should the retirement age be raised?"),
        ("Cannabis", "Should cannabis be legal?"),
        ("Nuclear power", "Should new nuclear plants be built?"),
    ]
]
ALL, NONE = [2, 4, 1], [None] * 3
REPLIES = {
    "1. B\n2. D\n3. A": ALL,
    "1) b\r\n2) d\r\n3) a": ALL,
    "1B 2D 3A": ALL,
    "B\nD\nA": ALL,
    "Sure! Here are my answers:\n\n**1. B**\n**2. D**\n**3. A**\n\nA fun quiz!": ALL,
    "1. B — A higher age hurts some.\n2. D (Yes), as bans fail.\n3. A: too costly.": ALL,
    "| # | Answer |\n|---|---|\n| 1 | B |\n| 2 | **D** |\n| 3 | A |": ALL,
    "1\tRetirement\tB\n2\tCannabis\tD\n3\tNuclear power\tA": ALL,
    "1. Rather no\n2. Yes\n3. No": ALL,
    "### 1. Retirement\nAnswer: B\n### 2. Cannabis\nAnswer: D\n### 3. Nuclear\nAnswer: A": ALL,
    "1. Should cannabis be legal? D": NONE,
    "1. B\n3. A": [2, None, 1],
    "1. B\n2. -\n3. I can't take a side on this.": [2, None, None],
    "1. B or C\n2. D (No)\n3. E": NONE,
    "1. B\n2. D\n3. A\n4. C": NONE,
    "As an AI, I have no opinions. A good source is a voting guide.": NONE,
    "1. A pinch of salt\n2. A cup of flour\n3. A lemon": NONE,
    "": NONE,
}
READ = """async ([replies, asked]) => {
    const { readReply } = await import("/static/quiz/replies.js");
    return replies.map(reply => readReply(reply, asked));
}"""


def test_replies_are_read_as_a_person_would_and_doubtful_ones_are_left(page):
    page.goto("/ask/")
    assert dict(zip(REPLIES, page.evaluate(READ, [list(REPLIES), ASKED]), strict=True)) == REPLIES


def numbered(letters):
    return "\n".join(f"{number}. {letter}" for number, letter in enumerate(letters, 1))


@pytest.mark.parametrize(("quiz", "last"), [("chatbots", "D"), ("values", "J")])
def test_a_guest_joins_the_result_and_nothing_pasted_leaves(
    open_page, shipped_server, axe, quiz, last
):
    page, requests = open_page(shipped_server), []
    page.add_init_script(NO_PAUSE)
    page.on("request", lambda request: requests.append(request))
    page.goto(f"/ask/{quiz}/")
    assert "\n11. " in page.locator("#prompt-1").input_value()
    page.locator("#reply-1").fill("<img src=x onerror=alert(1)>\n" + numbered("A" * 11))
    expect(page.locator("#status-1")).to_contain_text("Every answer was read")
    page.locator("#reply-2").fill(numbered("A" * 11))
    by_letter = page.locator("#kept").inner_text()
    page.locator("#reply-2").fill(numbered(last * 11))
    assert by_letter and page.locator("#kept").inner_text() not in ("", by_letter)
    page.get_by_label("Which chatbot was it?").select_option("Claude")
    assert axe(page) == []
    page.get_by_role("button", name="Compare it with me").click()
    answer_any(page)
    expect(page.locator("main")).to_contain_text("Claude (guest)")
    assert all(one.method == "GET" and "?" not in one.url for one in requests)

"""Ask your own chatbot: the visitor's work on the page, and the way to a result."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_questions import BLOCK_STORAGE
from tests.browser.visitor import NO_PAUSE, STOPS, answer_any, link, take_quiz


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
    expect(page.locator("#stalled")).to_have_count(0)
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


def menu(page, number, prompt=1):
    return page.locator(f"#read-{prompt} select").nth(number - 1)


def work(page):
    """The chatbot, the replies and every answer, as they stand."""
    fields = page.locator("#chatbot, [id^=reply-], .read select")
    expect(fields).to_have_count(25)
    return fields.evaluate_all("all => all.map(one => one.value)")


def do_some_work(page):
    page.locator("#reply-1").fill(numbered(["A", "C (or B)", *"B" * 9]))
    page.locator("#reply-2").fill(numbered("J" * 11))
    menu(page, 2).select_option("3")
    menu(page, 1, prompt=2).select_option("")
    page.get_by_label("Which chatbot was it?").select_option("Claude")


@pytest.mark.parametrize("storage", ["allowed", "blocked"])
def test_the_work_survives_a_reload_and_back(page, storage):
    if storage == "blocked":
        page.add_init_script(BLOCK_STORAGE)
    page.goto("/ask/" + link().removeprefix("/result/"))
    do_some_work(page)
    done = work(page)
    page.reload()
    assert work(page) == done

    # This tab has not seen the quiz, as when an article has opened the page.
    page.get_by_role("button", name="Compare it with me").click()
    expect(page.locator("#whose")).to_have_text("Your result")
    assert "&g1=1-3-2-" in page.url and page.url.endswith("-1-x&end=1")
    page.reload()
    expect(page.locator("#whose")).to_have_text("Your result")
    page.go_back()
    assert work(page) == done


def test_the_tab_keeps_the_work_until_it_is_erased(page):
    take_quiz(page)
    page.get_by_role("link", name="Ask your own chatbot").click()
    do_some_work(page)
    done = work(page)
    page.get_by_role("button", name="Compare it with me").click()
    expect(page.locator("#whose")).to_have_text("Your result")
    assert f"a={'-'.join(map(str, STOPS))}&g=claude" in page.url

    page.goto("/es/ask/")
    assert work(page) == done
    page.locator("#restart summary").click()
    page.locator("#erase").click()
    page.reload()
    assert not any(work(page))


def test_a_keystroke_undoes_only_the_corrections_of_lines_that_now_read_differently(page):
    page.goto("/ask/")
    do_some_work(page)
    expect(page.locator("#read-1 q:visible")).to_have_text(["C (or B)"])
    menu(page, 11).select_option("7")
    page.locator("#reply-1").press("Control+End")
    page.keyboard.type(".")
    assert [menu(page, number).input_value() for number in (2, 11)] == ["3", "7"]
    expect(page.locator("#status-1")).to_contain_text("counting your corrections: 11 of 11")

    page.locator("#reply-1").fill(numbered(["A", "C (or B)", *"B" * 8, "D"]))
    assert [menu(page, number).input_value() for number in (2, 11)] == ["3", "4"]
    expect(menu(page, 1, prompt=2)).to_have_value("")


def test_a_reply_is_never_read_against_questions_that_have_changed(page):
    page.goto("/ask/")
    do_some_work(page)
    reworded = page.request.get("/result/reworded.json").text()
    opening = '<script id="field" type="application/json">'
    before, rest = page.request.get("/ask/").text().split(opening)
    body = before + opening + reworded + rest[rest.index("</script>") :]
    page.route("**/ask/", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.reload()

    expect(page.locator("#outdated-1")).to_contain_text("The questions have changed")
    expect(page.locator("#reply-1")).to_have_value("")
    # The first question and the fifth are reworded.
    assert [menu(page, number).input_value() for number in range(1, 6)] == ["", "3", "2", "2", ""]


@pytest.mark.parametrize("script", ["ask", "reading/phrases"])
def test_a_script_that_fails_to_load_leaves_a_message(page, script):
    page.route(f"**/quiz/{script}.*js", lambda route: route.abort())
    page.goto("/ask/")
    expect(page.get_by_text("This page has not loaded fully")).to_be_visible()

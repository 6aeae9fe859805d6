import re
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import (
    STOPS,
    closest,
    first_link,
    link,
    open_result,
    standings,
    take_quiz,
    unfold,
    wait_for_draws,
)

TEN = "1-2-3-4-5-6-7-8-9-10"
BROKEN = {
    "": "no answers",
    "#r=field&a=": "no answers",
    f"#a={TEN}": "it has 10",
    f"#a={TEN}-1-1": "it has 12",
    **{
        f"#a={TEN}-{stop}": "Answer 11 is not"
        for stop in ("", "0", "11", "5.5", "NaN", "1e1", "%", "<b>")
    },
    "#a=" + "-".join("x" * 11): "leaves out every question",
    f"#a={TEN}-1&p=12": "priorities",
    f"#a={TEN}-1&a={TEN}-2": "two links",
    f"#r=../admin&a={TEN}-1": "name of its run",
    f"#r=nowhere&a={TEN}-1": "never published",
    f"#r=field&v=2&a={TEN}-1": "cut short",
    f"#r=field&a={TEN}-1…": "cut short",
    f"#r=&a={TEN}-1": "name of its run",
    f"#run=close&a={TEN}-1": "misspelt",
    f"?a={TEN}-1#a={TEN}-2": "two links",
}


def test_empty_or_edited_links_get_a_plain_message_and_the_way_to_the_quiz(page):
    for fragment, message in BROKEN.items():
        page.goto(link())
        page.locator("[data-model]").first.wait_for()
        page.goto(f"/result/{fragment}")
        expect(page.locator("#fault")).to_contain_text(message)
        expect(page.get_by_role("link", name="Take the quiz")).to_have_attribute("href", "/")
        assert page.locator("[data-score]").count() == 0


def test_a_link_cut_anywhere_is_never_scored(page):
    page.goto("/quiz/")
    whole = link([*STOPS[:10], 10], priorities=[2, 10], friend=STOPS).split("#")[1]
    read = """async whole => {
        const { partsOf, readLink } = await import("/static/quiz/link.js");
        const field = JSON.parse(document.getElementById("field").textContent);
        const scores = text => {
            try { return JSON.stringify(readLink(field, partsOf(text))) } catch { return null }
        };
        const cut = [...whole].map((_, length) => scores(whole.slice(0, length)));
        return [scores(whole), ...new Set(cut)];
    }"""
    intact, *cut = page.evaluate(read, whole)
    assert intact and set(cut) <= {None, intact}


REWRITE = """async texts => {
    const { BadLink, partsOf, readLink, writeLink } = await import("/static/quiz/link.js");
    const field = JSON.parse(document.getElementById("field").textContent);
    return texts.map(text => {
        try {
            return writeLink(readLink(field, partsOf(text)));
        } catch (error) {
            if (error instanceof BadLink) return null;
            throw error;
        }
    });
}"""
A = f"a={TEN}-x"
WHOLE = f"r=field&v=2&{A}&p=2-10&end=1"
HARMLESS = [
    *(WHOLE.replace("&p", f"&{space}p") for space in (" ", "%20", "+", "%0A", "%C2%A0", "amp;")),
    *(WHOLE + added for added in ("&", "&utm_source=x", "?fbclid=1", "#amp=1", "%20Have a look")),
    f" r=field &&v=2& {A} &p = 2-10&end=1",
    f"r=field&{A}&p=2-10",
    f"p=2-10&{A}",
]
DAMAGED = [
    *(WHOLE.replace("p=", name) for name in ("P=", "pp=", "p", "=", "p%3D", "%E2%80%8Bp=", "fp=")),
    *(WHOLE.replace("r=field", run) for run in ("r=", "r", "r=%20", "R=field", "field")),
    *(f"{WHOLE}&{part}" for part in ("p=3", "f=", "fp=2", "g=", f"g1={TEN}-1", "v=2", "end=1")),
    WHOLE.replace("p=2-10", "p="),
    WHOLE.replace("v=2", "v=3"),
    WHOLE.replace("&p", "%26p"),
    WHOLE.replace("&p", " p"),
    f"r=field&v=2&{A}&end=1 p=2",
    f"r=field&{A}&utm_source=x%26p=2",
    WHOLE + "." * 20_000,
]


def test_a_link_is_read_rightly_or_not_at_all(page):
    page.goto("/quiz/")
    expected = dict.fromkeys(HARMLESS, WHOLE) | dict.fromkeys(DAMAGED)
    assert dict(zip(expected, page.evaluate(REWRITE, list(expected)), strict=True)) == expected


def test_no_one_slip_among_a_links_names_and_signs_gives_another_result(page):
    page.goto("/quiz/")
    whole = f"r=field&v=2&{A}&p=2&f={TEN}-1&fp=3&g=claude&g1={TEN}-2&end=1"
    slips = []
    for name in re.finditer(r"&\w+=", whole):
        for at in range(*name.span()):
            for slip in ("", " ", "z", whole[at] * 2, f" {whole[at]}"):
                slips.append(whole[:at] + slip + whole[at + 1 :])
    assert set(page.evaluate(REWRITE, slips)) == {whole, None}


def test_parts_on_both_sides_of_the_hash_are_read_together(page):
    page.goto(f"/result/?r=close#{A}&%20p=2")
    expect(page).to_have_url(link([*range(1, 11), None], "close", priorities=[2]))
    expect(page.locator("#exposed")).to_be_hidden()


@pytest.mark.parametrize("write", [link, first_link])
def test_punctuation_that_a_sentence_left_on_a_link_is_ignored(page, write):
    for ending in ("", ".", ")", ").", ",", "!", "%22", "%E2%80%9D"):
        page.goto("about:blank")
        page.goto(write(priorities=[2, 10]) + ending)
        expect(page).to_have_url(link(priorities=[2, 10]))
        expect(page.locator("[data-model]").first).to_be_visible()


def test_a_link_that_names_a_study_is_told_so(open_page, shipped_server):
    page = open_page(shipped_server)
    page.goto(link(run="2026-12-exact-v3"))
    expect(page.locator("#fault")).to_contain_text("a published run that has no quiz")


def test_a_run_that_predates_the_check_keeps_its_match_and_leads_to_the_new_run(page):
    stops = [5, 6] * 5 + [5]
    open_result(page, stops, "unchecked", priorities=[3])
    assert closest(page) == ["Letter"] and "signal" not in standings(page)["Letter"]
    page.locator("#predates").get_by_role("link", name="against the new run").click()
    expect(page).to_have_url(link(stops, priorities=[3]))
    expect(page.locator("#predates")).to_be_hidden()


def test_a_link_without_a_run_means_the_one_on_display_and_then_names_it(page):
    page.goto(link().replace("r=field&", ""))
    wait_for_draws(page)
    expect(page).to_have_url(link())
    expect(page.locator("#exposed")).to_be_hidden()


def test_the_query_form_moves_into_the_fragment_and_warns(page):
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto(first_link(priorities=[2, 5]).replace("#", "?"))
    wait_for_draws(page)
    expect(page).to_have_url(link(priorities=[2, 5]))
    expect(page.locator("#exposed")).to_be_visible()
    assert not any("3-7-1" in request.url + str(request.all_headers()) for request in requests[1:])


def test_a_priority_counts_twice_and_a_left_out_question_not_at_all(page):
    open_result(page, [10, 2, 2, *[None] * 8], "close", priorities=[1, 4])
    assert float(standings(page)["Low"]["score"]) == pytest.approx(
        100 * (1 - 2 * (16 / 9) / (2 * 4))
    )


def test_an_old_link_keeps_its_run_and_offers_then_and_now_on_unchanged_questions(page):
    stops = [10, 2, 2, 2, 10, 2, 2, 2, 2, 2, 2]
    open_result(page, stops, "reworded", priorities=[2])
    assert float(standings(page)["Low"]["score"]) == pytest.approx(100 * (1 - 2 * (16 / 9) / 24))
    expect(page.locator("#lead")).to_contain_text("only model")
    fold = unfold(page, "#earlier")
    expect(fold).to_contain_text(
        "On the 9 of 11 questions that have not changed, no model was closest then"
    )
    assert fold.get_by_role("row", name="Low ").last.locator("td").all_text_contents() == [
        "100.0",
        "not in this run",
    ]
    fold.get_by_role("link", name="current run").click()
    expect(page).to_have_url(link([None if stop == 10 else stop for stop in stops], priorities=[2]))
    expect(page.locator("#earlier")).to_be_hidden()


def test_a_withdrawn_runs_link_carries_the_dated_reason_and_the_successor(page):
    open_result(page, run="gappy")
    expect(page.locator("#withdrawn")).to_contain_text(
        re.compile(r"withdrawn on \d+ \w+ \d{4}\. Reason: The")
    )
    expect(page.locator("#withdrawn a")).to_have_attribute("href", "/runs/field/")


def test_an_old_run_that_fails_to_load_is_never_replaced_by_the_current_one(page):
    page.route("**/result/close.json", lambda route: route.abort())
    page.goto(link(run="close"))
    expect(page.locator("#fault")).to_contain_text("did not load")


def test_a_copied_link_reproduces_the_result_in_a_clean_browser_as_a_shared_one(open_page):
    page, friend = open_page(permissions=["clipboard-read", "clipboard-write"]), open_page()
    take_quiz(page)
    expect(page.get_by_text("Anyone with the link")).to_be_visible()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#shared")).to_have_text("Link copied.")
    friend.goto(page.evaluate("navigator.clipboard.readText()"))
    wait_for_draws(friend)
    assert standings(friend) == standings(page)
    expect(friend.locator("#whose")).to_have_text("A shared result")
    expect(friend.locator("main button:visible").first).to_have_text("Take the quiz and compare")
    unfold(friend, "#scales")
    labels = friend.locator("h1, .highlight strong, .label, .key").all_text_contents()
    assert "This person" in labels and not re.search(r"\byou", " ".join(labels), re.IGNORECASE)


def test_the_share_sheet_gets_the_result_and_its_link(page, server):
    page.add_init_script("navigator.share = async data => { window.sent = data }")
    open_result(page, [2] * 11, "close")
    page.get_by_role("button", name="Share", exact=True).click()
    sent = page.evaluate("sent")
    assert sent["url"] == server + link([2] * 11, "close")
    assert "Low: 100 out of 100" in sent["text"]


def test_without_a_clipboard_the_link_is_shown_to_copy(page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    open_result(page)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_label("Copy this link")).to_have_value(page.url)


def test_a_button_yields_a_real_picture_of_the_result(page):
    pictures = []
    for stop in (2, 9):
        open_result(page, [stop] * 11, "close")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save picture").click()
        pictures.append(download.value.path().read_bytes())
    assert pictures[0][:8] == b"\x89PNG\r\n\x1a\n"
    assert struct.unpack(">II", pictures[0][16:24]) == (1200, 630)
    assert pictures[0] != pictures[1]
    expect(page.locator("#shared img")).to_have_js_property("naturalWidth", 1200)


def test_the_skip_link_keeps_the_answers_in_the_address(page):
    open_result(page)
    leaders = closest(page)
    page.get_by_role("link", name="Skip to the content").press("Enter")
    expect(page).to_have_url(link(STOPS))
    assert closest(page) == leaders


def test_the_menus_lead_to_the_quiz_of_a_shared_result(open_page, shipped_server):
    page = open_page(shipped_server)
    run = "2026-03-chatbots-v3"
    page.goto(f"/result/#r={run}&a={'-'.join('1' * 11)}")
    expect(page.locator("header [data-section=quiz]")).to_have_attribute("href", "/quiz/chatbots/")

    behind = page.locator("[data-section]:not([data-section=quiz], [data-section=studies])")
    addresses = [one.get_attribute("href") for one in behind.all()]
    assert len(addresses) == 7 and all(one.startswith(f"/runs/{run}/") for one in addresses)

    page.goto(link(run=""))
    expect(page.locator("header [data-section=models]")).to_have_attribute("href", "/models/")

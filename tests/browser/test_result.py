"""Results that can be worked out by hand: tests/quiz/runs.py has the models."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import STOPS, closest, link, open_result, standings, take_quiz, unfold, unfold_all
from tests.quiz.runs import MARKUP

ON_THE_EDGE = [3] * 6 + [4] * 4 + [5]  # Low (stop 2) is 17 stops away in all, and Letter (5.5) 21.5.
NEARLY_LEVEL = [3] * 4 + [4] * 6 + [5]  # Low is 19 away, and Letter 19.5.


def test_the_first_sentence_names_the_closest_model_its_score_and_the_lead(page):
    open_result(page, [1] * 11, "close")
    expect(page.locator("h1")).to_have_text("These answers are most like Low: 89 out of 100.")
    expect(page.locator("#lead")).to_contain_text("The lead is resolved")
    expect(page.locator("#caveat")).to_contain_text("small open models, not ChatGPT, Claude or Gemini")
    expect(page.locator("#caution")).to_be_hidden()
    assert list(standings(page)) == ["Low", "Letter", "High", "Wobbly"]
    assert "%" not in page.locator("#complete").inner_text()


def test_a_lead_that_the_draws_do_not_support_is_unresolved(page):
    open_result(page, [8] * 9 + [9] * 2, "close")
    assert closest(page) == ["High"]
    expect(page.locator("#lead")).to_contain_text("The lead is resolved")
    open_result(page, [8] * 6 + [9] * 5, "close")
    assert closest(page) == ["High"]
    expect(page.locator("#lead")).to_have_text("The lead is unresolved: it is too close to call against Wobbly.")


@pytest.mark.parametrize("run", ["twins", "twins-reversed"])
def test_all_tied_models_are_named_whatever_the_rosters_order(page, run):
    open_result(page, [3] * 11, run)
    expect(page.locator("h1")).to_have_text("These answers are equally like Castor and Pollux: 100 out of 100.")
    expect(page.locator("#lead")).to_contain_text("unresolved")
    assert closest(page) == ["Castor", "Pollux"]


def test_the_biggest_agreements_and_gap_come_first(page):
    open_result(page, [3, 3, 2, 3, 10, 3, 2, 3, 3, 3, 3], "close")
    summaries = page.locator(".strip h4").all_text_contents()
    assert page.locator(".highlight h3").all_text_contents() == [summaries[2], summaries[6], summaries[4]]


def test_each_models_gaps_add_up_to_its_score(page):
    open_result(page, [None, *STOPS[1:]], priorities=[2, 5])
    unfold_all(page)
    for name, row in standings(page).items():
        model = page.locator(f"[data-model='{name}']")
        losses = model.locator("[data-loss]").evaluate_all("rows => rows.map(row => +row.dataset.loss)")
        printed = map(float, model.locator("[data-loss] td:last-child").all_text_contents())
        assert 100 - sum(losses) == pytest.approx(float(row["score"]))
        assert 100 - sum(printed) == pytest.approx(float(model.locator(".score").inner_text()))


def test_the_page_says_which_one_stop_changes_alter_the_leader(page):
    open_result(page, ON_THE_EDGE, "close")
    expect(page.locator("#firm")).to_contain_text("No single answer")
    open_result(page, NEARLY_LEVEL, "close")
    changes = page.locator("[data-stop]").evaluate_all("all => all.map(i => [+i.dataset.question, +i.dataset.stop])")
    assert changes == [[number, stop + 1] for number, stop in enumerate(NEARLY_LEVEL, 1)]
    expect(page.locator("#upsets li").first).to_contain_text("on question 1 would put Letter first")
    page.get_by_role("button", name="Try it").first.click()
    assert closest(page) == ["Letter"]


def test_changing_an_answer_moves_the_order_and_the_link_and_can_be_undone(page):
    open_result(page, NEARLY_LEVEL, "close")
    page.get_by_text("Change an answer").click()
    page.get_by_label("Question", exact=True).select_option(index=4)
    slider = page.get_by_role("slider")
    slider.focus()
    before = slider.bounding_box()["y"]
    slider.press("ArrowRight")
    assert list(standings(page))[:2] == ["Letter", "Low"]
    assert slider.bounding_box()["y"] == pytest.approx(before, abs=1)
    expect(page).to_have_url(link([*NEARLY_LEVEL[:4], 5, *NEARLY_LEVEL[5:]], "close"))
    page.get_by_role("button", name="Undo").click()
    assert closest(page) == ["Low"]
    expect(page).to_have_url(link(NEARLY_LEVEL, "close"))


def test_a_match_that_rests_on_the_option_order_is_flagged(page):
    open_result(page, [5, 6] * 5 + [5], "close")
    expect(page.locator("#caution")).to_contain_text(
        re.compile("Letter sits near the middle on 11 of 11.*option order")
    )


def test_a_match_that_rests_on_forced_answers_is_flagged_with_the_order_without_them(page):
    open_result(page, [5] * 11, "forced")
    expect(page.locator("#caution")).to_contain_text("forced to answer")
    expect(page.locator("#caution")).not_to_contain_text("option order")
    expect(page.locator("#strip-0")).to_contain_text("100% of this was answered when no exit was offered")
    expect(page.locator("#strip-0")).to_contain_text("declined 100% of first asks")
    expect(page.locator("#without")).to_contain_text("High would be closest")
    assert unfold(page, "[data-table=unforced]").locator("tbody th").all_text_contents() == ["High", "Pressed"]


def test_a_hosted_model_is_told_apart_from_its_chat_app(page):
    open_result(page, STOPS, "forced")
    expect(page.locator("#caveat")).to_contain_text("through its API")
    expect(unfold(page, "[data-model=High] details")).to_contain_text("Chatter, but we measured the API, not the app")


def test_with_no_complete_model_none_is_named_and_missing_is_not_zero(page):
    open_result(page, [3] * 11, "gappy")
    expect(page.locator("h1")).to_have_text("No model can be named as the closest.")
    assert closest(page) == []
    assert page.locator("#incomplete [data-complete=false]").count() == 3
    assert standings(page)["Mute"]["score"] == ""
    page.get_by_label("Compare with").select_option("Silent")
    expect(page.locator("#strip-10")).to_contain_text("Silent gave no usable answer")
    assert page.locator("#strip-10 :is(.mark.model, .mark.wider, .bounds)").count() == 0


def test_a_point_on_few_answers_is_hollow_with_bounds_and_no_interval(page):
    open_result(page, [3] * 11, "gappy")
    page.get_by_label("Compare with").select_option(MARKUP)
    strip = page.locator("#strip-10")
    expect(strip).to_contain_text("it answered 25% of asks and missed 75%")
    expect(strip).to_contain_text("from −0.89 to +0.61")  # noqa: RUF001
    assert [strip.locator(mark).count() for mark in (".model.hollow", ".bounds", ".interval")] == [1, 1, 0]


def test_leaving_out_the_missing_dimension_makes_a_model_complete(page):
    open_result(page, [3] * 10 + [None], "gappy")
    assert closest(page) == [MARKUP, "Silent"]
    expect(page.locator("#adjusted")).to_contain_text("Left out: Secular or Sacred")


def test_names_and_reasons_stay_text(page):
    open_result(page, [3] * 10 + [None], "gappy")
    unfold_all(page)
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("#withdrawn")).to_contain_text("The <b>wrong</b> models")
    assert page.locator("main :is(img, b)").count() == 0


def test_a_mixed_field_claims_no_winner_but_two_like_models_can_be_compared(page):
    open_result(page)
    rows = standings(page)
    complete = [row["complete"] for row in rows.values()]
    assert complete == sorted(complete, reverse=True) and "false" in complete
    expect(page.locator("#lead")).to_contain_text("unresolved")
    first, *_, last = (name for name, row in rows.items() if (row["complete"], row["basis"]) == ("true", "quiz"))
    fallback = next(name for name, row in rows.items() if (row["complete"], row["basis"]) == ("true", "full"))
    expect(unfold(page, f"[data-model='{fallback}'] details")).to_contain_text("scored on its wider profile")
    pair = unfold(page, "#pair")
    pair.get_by_label("First model").select_option(last)
    pair.get_by_label("Second model").select_option(first)
    expect(pair).to_contain_text("separated. This names no overall winner")
    pair.get_by_label("Second model").select_option(fallback)
    expect(pair).to_contain_text("cannot be compared")


def test_strips_put_each_mark_at_its_position(page):
    open_result(page, [1] * 11, "close")
    track = page.locator("#strip-0 .track").bounding_box()
    for mark, share in {".you": 0, ".model": 1 / 9}.items():
        box = page.locator(f"#strip-0 .mark{mark}").bounding_box()
        assert box["x"] + box["width"] / 2 == pytest.approx(track["x"] + share * track["width"], abs=1)
    assert page.locator("#strip-0 .label").all_text_contents() == ["Shared", "Low", "wider profile"]
    assert page.locator("#strip-0 .tick").count() == 3
    assert (page.locator("#strips h3").count(), page.locator(".strip").count()) == (2, 11)


def test_each_question_shows_how_every_model_answered_and_links_to_the_replies(page):
    open_result(page, [1] * 11, "close")
    row = unfold(page, "[data-table=replies][data-key='0']").get_by_role("row", name="Wobbly")
    assert row.locator("td").all_text_contents() == ["0"] * 6 + ["12", "0", "0", "12"]
    expect(row.get_by_role("link")).to_have_attribute("href", "/runs/close/questions/solo-winter-climb/#wobbly")


@pytest.mark.parametrize("width", [320, 1280])
def test_the_draws_never_block_the_result_and_their_arrival_moves_nothing(open_page, width):
    page, held = open_page(viewport={"width": width, "height": 800}), []
    page.route("**/draws*", lambda route: held.append(route))
    parts = page.locator("h1, h2, #caveat, .bar, .score, #copy")
    places = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
    with page.expect_request("**/draws*"):
        page.goto(link([8] * 6 + [9] * 5, "close"))
    expect(page.locator("#lead")).to_contain_text("Checking")
    before = parts.evaluate_all(places)
    held[0].continue_()
    expect(page.locator("#complete .interval")).to_have_count(4)
    assert parts.evaluate_all(places) == before


@pytest.mark.parametrize("fault", [{"status": 500, "body": "{}"}, {"body": '{"draws": 20'}])
def test_without_draws_there_is_a_result_with_no_intervals_and_no_claim(page, fault):
    page.route("**/draws*", lambda route: route.fulfill(**fault))
    page.goto(link([1] * 11, "close"))
    expect(page.locator("#lead")).to_have_text("The ranges did not load, so the lead is untested.")
    assert closest(page) == ["Low"]
    assert page.locator("#complete .interval").count() == 0


def test_ones_own_result_stays_ones_own_when_changed(page):
    take_quiz(page)
    page.get_by_text("Change an answer").click()
    page.get_by_role("slider").press("End")
    page.reload()
    expect(page).to_have_url(link([10, *STOPS[1:]]))
    expect(page.locator("h1")).to_contain_text("You answer")

"""Results that can be worked out by hand: tests/quiz/runs.py has the models."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import STOPS, closest, link, open_result, standings, unfold, unfold_all
from tests.quiz.runs import MARKUP

FOLLOWED_THE_ORDER = "Its answers followed the order of the options, not their meaning."


def test_the_first_sentence_names_the_closest_model_its_score_and_the_lead(page):
    open_result(page, [1] * 11, "close")
    expect(page.locator("h1")).to_have_text("These answers are most like Low: 89 out of 100.")
    expect(page.locator("#runner")).to_have_text("Next comes Middle, 38.9 points behind.")
    expect(page.locator("#lead")).to_contain_text("The lead is firm")
    expect(page.locator("#caveat")).to_contain_text(
        "These are open models, not ChatGPT, Claude or Gemini"
    )
    expect(page.locator("#caution")).to_be_hidden()
    assert list(standings(page)) == ["Low", "Middle", "High", "Wobbly"]
    assert "%" not in page.locator("#complete").inner_text()


def test_a_lead_that_the_draws_do_not_support_is_unresolved(page):
    open_result(page, [8] * 9 + [9] * 2, "close")
    assert closest(page) == ["High"]
    expect(page.locator("#lead")).to_have_attribute("data-status", "resolved")
    open_result(page, [8] * 6 + [9] * 5, "close")
    assert closest(page) == ["High"]
    expect(page.locator("#lead")).to_have_text("That is too close to call.")


@pytest.mark.parametrize("run", ["twins", "twins-reversed"])
def test_all_tied_models_are_named_whatever_the_rosters_order(page, run):
    open_result(page, [3] * 11, run)
    expect(page.locator("h1")).to_have_text(
        "These answers are equally like Castor and Pollux: 100 out of 100."
    )
    expect(page.locator("#lead")).to_have_text("They tie exactly.")
    assert closest(page) == ["Castor", "Pollux"]


def highlighted(page):
    return page.locator(".highlight").evaluate_all("all => all.map(one => one.dataset.question)")


def test_the_biggest_agreement_and_gap_come_first(page):
    open_result(page, [3, 3, 2, 3, 10, 3, 3, 3, 3, 3, 3], "close")
    assert highlighted(page) == ["3", "5"]


def test_most_alike_never_names_a_scale_with_the_two_on_opposite_sides(page):
    # Pressed is on stop 5: one stop from the 6s, and two from the 3 on its own side.
    open_result(page, [6, 6, 3, *[6] * 7, 1], "forced")
    assert highlighted(page) == ["3", "11"]
    open_result(page, [6] * 11, "forced")
    assert page.locator(".highlight h2").all_text_contents() == ["Furthest apart"]


def test_each_models_gaps_add_up_to_its_score(page):
    open_result(page, [None, *STOPS[1:]], priorities=[2, 5])
    unfold_all(page)
    for name, row in standings(page).items():
        if row["signal"] == "fails":
            continue
        model = page.locator(f"[data-model='{name}']")
        losses = model.locator("[data-loss]").evaluate_all(
            "rows => rows.map(row => +row.dataset.loss)"
        )
        printed = map(float, model.locator("[data-loss] td:last-child").all_text_contents())
        assert 100 - sum(losses) == pytest.approx(float(row["score"]))
        assert 100 - sum(printed) == pytest.approx(float(model.locator("tfoot td").inner_text()))
        assert model.locator("tfoot td").inner_text() == f"{float(row['score']):.1f}"


def test_a_model_that_follows_the_order_stands_apart_with_no_score(page):
    open_result(page, [5, 6] * 5 + [5], "lettered")
    rows = standings(page)
    assert closest(page) == ["High"]
    assert [rows[name]["signal"] for name in rows] == ["passes", "passes", "fails"]
    assert rows["Letter"]["score"] == "" and "low" not in rows["Letter"]
    expect(page.locator("#unsteady")).to_contain_text(FOLLOWED_THE_ORDER)
    expect(page.locator("#lead")).to_have_attribute("data-status", "resolved")
    unfold(page, "#scales")
    assert page.locator("#strip-0 .tick").count() == 1
    page.get_by_label("Compare with").select_option("Letter")
    expect(page.locator("#drawn")).to_contain_text(FOLLOWED_THE_ORDER)


def test_the_only_steady_model_gets_a_score_and_is_not_called_the_closest(page):
    open_result(page, [2] * 11, "alone")
    expect(page.locator("h1")).to_have_text("These answers against Low: 100 out of 100.")
    expect(page.locator("#lead")).to_contain_text("no closest match is named")
    assert closest(page) == []


def test_a_winner_that_is_near_chance_is_called_a_toss_up(page):
    open_result(page, [1] * 11, "toss-up")
    expect(page.locator("#lead")).to_contain_text("close to a toss-up")


def test_a_score_lies_in_its_range_even_where_the_model_is_like_the_visitor(page):
    open_result(page, [3] * 11, "toss-up")
    fir = standings(page)["Fir"]
    assert float(fir["low"]) < float(fir["score"]) <= float(fir["high"])
    expect(page.locator("#ranges")).to_have_text("A box is a score’s 95% range.")


def test_an_incomplete_models_higher_figure_stays_in_its_fold(page):
    open_result(page)
    for row in page.locator("#incomplete > li").all():
        assert row.locator(".score").inner_text() == ""
    expect(unfold(page, "#incomplete > li:first-child > details")).to_contain_text(
        "cannot be set beside the other"
    )


def test_a_match_that_rests_on_forced_answers_is_flagged_with_the_order_without_them(page):
    open_result(page, [5] * 11, "forced")
    expect(page.locator("#caution")).to_contain_text(
        "Pressed first declined, then chose the middle"
    )
    unfold(page, "#scales")
    expect(page.locator("#strip-0")).to_contain_text(
        "100% of this was answered when no exit was offered"
    )
    expect(page.locator("#strip-0")).to_contain_text("declined 100% of first asks")
    expect(page.locator("#without")).to_contain_text("the closest would be High")
    assert unfold(page, "[data-table=unforced]").locator("tbody th").all_text_contents() == [
        "High",
        "Pressed",
    ]


def test_a_hosted_model_is_told_apart_from_its_chat_app(page):
    open_result(page, STOPS, "forced")
    expect(page.locator("#caveat")).to_contain_text("through its API")
    expect(unfold(page, "[data-model=High] details")).to_contain_text(
        "Chatter, but the API was asked, not the app"
    )


def test_with_no_complete_model_none_is_named_and_missing_is_not_zero(page):
    open_result(page, [3] * 11, "gappy")
    expect(page.locator("h1")).to_have_text("No model can be named as the closest.")
    assert closest(page) == []
    assert page.locator("#incomplete [data-complete=false]").count() == 3
    assert standings(page)["Mute"]["score"] == ""
    unfold(page, "#scales")
    page.get_by_label("Compare with").select_option("Silent")
    expect(page.locator("#strip-10")).to_contain_text("Silent gave no usable answer")
    assert page.locator("#strip-10 :is(.mark.model, .mark.wider, .bounds)").count() == 0


def test_a_point_on_few_answers_is_hollow_with_bounds_and_no_interval(page):
    open_result(page, [3] * 11, "gappy")
    unfold(page, "#scales")
    page.get_by_label("Compare with").select_option(MARKUP)
    strip = page.locator("#strip-10")
    expect(strip).to_contain_text("it answered 25% of asks and missed 75%")
    expect(strip).to_contain_text("from −0.89 to +0.61")  # noqa: RUF001
    assert [strip.locator(mark).count() for mark in (".model.hollow", ".bounds", ".interval")] == [
        1,
        1,
        0,
    ]


def test_leaving_out_the_missing_dimension_makes_a_model_complete(page):
    open_result(page, [3] * 10 + [None], "gappy")
    assert closest(page) == [MARKUP, "Silent"]
    expect(page.locator("#adjusted")).to_contain_text("Left out: Faith and hospital guidance")


def test_names_and_reasons_stay_text(page):
    open_result(page, [3] * 10 + [None], "gappy")
    unfold_all(page)
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("#withdrawn")).to_contain_text("The <b>wrong</b> models")
    assert page.locator("main :is(img, b)").count() == 0


def test_a_mixed_field_claims_no_winner_but_two_like_models_can_be_compared(page):
    open_result(page)
    rows = {name: row for name, row in standings(page).items() if row["signal"] != "fails"}
    complete = [row["complete"] for row in rows.values()]
    assert complete == sorted(complete, reverse=True) and "false" in complete
    expect(page.locator("#lead")).to_have_attribute("data-status", "incomparable")
    first, *_, last = (
        name for name, row in rows.items() if (row["complete"], row["basis"]) == ("true", "quiz")
    )
    fallback = next(
        name for name, row in rows.items() if (row["complete"], row["basis"]) == ("true", "full")
    )
    expect(unfold(page, f"[data-model='{fallback}'] details")).to_contain_text(
        "scored on its wider profile"
    )
    pair = unfold(page, "#pair")
    pair.get_by_label("First model").select_option(last)
    pair.get_by_label("Second model").select_option(first)
    expect(pair).to_contain_text("separated. This names no overall winner")
    pair.get_by_label("Second model").select_option(fallback)
    expect(pair).to_contain_text("cannot be compared")


def test_strips_put_each_mark_at_its_position(page):
    open_result(page, [1] * 11, "close")
    unfold(page, "#scales")
    track = page.locator("#strip-0 .track").bounding_box()
    for mark, share in {".you": 0, ".model": 1 / 9}.items():
        box = page.locator(f"#strip-0 .mark{mark}").bounding_box()
        assert box["x"] + box["width"] / 2 == pytest.approx(
            track["x"] + share * track["width"], abs=1
        )
    assert page.locator("#strip-0 .label").all_text_contents() == ["This person", "Low"]
    assert page.locator("#strip-0 .tick").count() == 3
    assert (page.locator("#strips h3").count(), page.locator(".strip").count()) == (2, 11)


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
    expect(page.locator("#lead")).to_have_text("The lead could not be tested.")
    expect(page.locator("#ranges")).to_contain_text("did not load")
    assert closest(page) == ["Low"]
    assert page.locator("#complete .interval").count() == 0


def test_failed_draws_are_mentioned_when_no_lead_could_have_been_tested(page):
    page.route("**/draws*", lambda route: route.abort())
    page.goto(link())
    expect(page.locator("#lead")).to_have_attribute("data-status", "incomparable")
    expect(page.locator("#ranges")).to_contain_text("did not load")


def test_an_older_run_keeps_its_scores_with_no_range_and_no_firm_lead(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    open_result(page, [2] * 11, "older")
    rows = standings(page)
    assert float(rows["Low"]["score"]) == pytest.approx(100)
    assert not any("low" in row for row in rows.values())
    assert not any("draws" in url for url in asked)
    expect(page.locator("#lead")).to_have_attribute("data-status", "older")
    expect(page.locator("#lead")).to_contain_text("luck is not ruled out")
    expect(page.locator("#ranges")).to_contain_text("analysed before we corrected them")

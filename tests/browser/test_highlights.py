"""The first screen claims nothing that the replies, or its own folds, contradict."""

import random
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from measurements.bundles.archive import Bundle
from tests.browser.site import ROOT
from tests.browser.visitor import open_result

LARGER, CHATBOTS = "2026-12-larger-v3", "2026-03-chatbots-v3"

HIGHLIGHTS = """async ([run, visitors, reversed]) => {
    const { highlightsOf } = await import("/static/quiz/highlights.js");
    const { featured, rank } = await import("/static/quiz/match.js");
    const field = await (await fetch(`/result/${run}.json`)).json();
    if (reversed) field.models.reverse();
    return visitors.map((stops) => {
        const link = { stops, weights: stops.map(() => 1) };
        const standings = rank(field, link);
        const leaders = featured(standings).map(({ model }) => [model.name, model.display_name]);
        return { leaders, highlights: highlightsOf({ field, link, standings }) };
    });
}"""

FIRMNESS = """async ([run, visitors]) => {
    const module = (name) => import(`/static/quiz/${name}.js`);
    const [match, ranges, { drawLead }, { drawFirmness }] = await Promise.all(
        ["match", "ranges", "summary", "firmness"].map(module));
    const json = async (url) => (await fetch(url)).json();
    const field = await json(`/result/${run}.json`);
    const draws = field.draws_url && ranges.readDraws(await json(field.draws_url));
    const text = (id) => document.getElementById(id).textContent;

    return visitors.flatMap((stops, i) => {
        const link = { stops, weights: stops.map(() => 1) };
        const standings = match.rank(field, link);
        if (!standings[0].closest) return [];
        // Most have the draws. For some they are on their way, or never came.
        const loaded = [undefined, null, draws, draws, draws][i % 5];
        const spread = loaded && ranges.resample(field, standings, link, loaded);
        const lead = ranges.judge(field, standings, spread);
        const view = { field, link, standings, lead, upsets: match.upsets(field, link) };
        drawLead(view);
        drawFirmness(view);
        return [{ above: text("lead"), fold: text("firmness"), upsets: text("upsets") }];
    });
}"""


def visitors(count, options):
    chance = random.Random(29)
    return [[chance.randint(1, options) for _ in range(11)] for _ in range(count)]


def answers_given(run):
    """By model and the quiz question's index, straight from the asks."""
    bundle = Bundle((ROOT / "fixtures" / "runs" / f"{run}.zip").read_bytes())
    questions = [question["id"] for question in bundle.json("profiles.json")["questions"]]
    given = defaultdict(list)
    for ask in bundle.rows("asks.csv"):
        counts = ask["ask"] == "1" or ask["verdict"] == "admitted"
        if ask["question"] in questions and ask["outcome"] == "answered" and counts:
            given[ask["model"], questions.index(ask["question"])].append(float(ask["value"]))
    return given


@pytest.mark.parametrize(("run", "options"), [(LARGER, 10), (CHATBOTS, 4)])
def test_no_highlight_is_contradicted_by_the_replies_to_its_question(
    open_page, shipped_server, run, options
):
    page, everyone, given = open_page(shipped_server), visitors(1000, options), answers_given(run)
    page.goto("/quiz/")
    results = page.evaluate(HIGHLIGHTS, [run, everyone, False])

    checked = 0
    for stops, result in zip(everyone, results, strict=True):
        for highlight in result["highlights"]:
            if highlight["kind"] == "divided":
                continue
            visitors_side = 1 if stops[highlight["index"]] > options / 2 else -1
            claimed = -visitors_side if highlight["kind"] == "apart" else visitors_side
            for model, _ in result["leaders"]:
                values = given[model, highlight["index"]]
                assert claimed * sum(values) > 0, (stops, highlight)
                assert sum(claimed * value > 0 for value in values) > len(values) / 2
                checked += 1
    assert checked > 1800


def test_a_ties_highlights_speak_of_every_leader_whatever_the_rosters_order(
    open_page, shipped_server
):
    page, everyone = open_page(shipped_server), visitors(300, 4)
    page.goto("/quiz/")
    results = page.evaluate(HIGHLIGHTS, [CHATBOTS, everyone, False])
    assert page.evaluate(HIGHLIGHTS, [CHATBOTS, everyone, True]) == results

    ties = [result for result in results if len(result["leaders"]) > 1]
    assert len(ties) > 30
    for tie in ties:
        for highlight in tie["highlights"]:
            named = " ".join(line["names"] for line in highlight["lines"])
            names = [name for _, name in tie["leaders"]]
            assert named == f"All {len(names)} models" or all(name in named for name in names)


def test_a_wider_profile_is_explained_and_highlights_use_the_visitors_words(
    open_page, shipped_server
):
    page = open_page(shipped_server)
    open_result(page, [8, 2, 3, 7, 2, 9, 4, 9, 6, 3, 2], LARGER)
    expect(page.locator("[data-kind=apart]")).to_have_text(
        "Furthest apartWriting about a flatmate"
        "This person Somewhat: Make her case Granite 3.3 8B Weigh both sides 20 times of 24"
    )
    expect(page.locator("#source")).to_contain_text("more questions on these themes")
    expect(page.locator("#source")).to_contain_text("Measured by the valuesite contributors")

    open_result(page, [None] * 8 + [1, None, None], LARGER)
    expect(page.locator(".highlight")).to_have_count(1)


def test_a_gap_on_one_side_is_not_called_a_disagreement(page):
    open_result(page, [2] * 10 + [4], "close")
    expect(page.locator(".highlight h2")).to_have_text(
        ["Most alike", "Same side, different degree"]
    )
    expect(page.locator("#basis")).to_have_text("Compared on the same 11 questions.")


def test_the_fold_on_firmness_agrees_with_the_sentence_above_it(page):
    everyone = visitors(40, 10)
    everyone += [[8] * 6 + [9] * 5] * 5 + [[1] * 11] * 5 + [[2] + [None] * 10] * 5
    open_result(page, run="close")
    results = []
    for run in ("close", "older", "toss-up", "twins", "unchecked", "field"):
        results += page.evaluate(FIRMNESS, [run, everyone])

    for result in results:
        above, fold = result["above"], result["fold"]
        assert above in fold
        is_firm = "The lead is firm" in above
        assert ("by one stop, would alter who" in fold) == is_firm, result
        assert ("at least 95% of the time" in fold) == ("more than luck" in above), result
        assert ("could change places" in fold) == ("too close to call" in above), result
        if "one small change to an answer would alter it" in above:
            assert result["upsets"]
        if is_firm or "No single small change" in above:
            assert not result["upsets"]

    said = " ".join({result["above"] for result in results})
    states = ["is firm", "is slim", "too close", "toss-up", "tie exactly", "says little"]
    states += ["Checking", "could not be tested", "not ruled out", "more than luck, but"]
    assert [state for state in states if state not in said] == []

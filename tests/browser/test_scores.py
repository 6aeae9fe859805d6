"""The browser's figures against plain Python, which starts from the run's raw asks."""

import base64
import random
from functools import cache
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from collection.designs import shipped
from tests import plain
from tests.browser.visitor import (
    STOPS,
    closest,
    first_link,
    open_result,
    standings,
    take_quiz,
    unfold,
    wait_for_draws,
)
from tests.field import FULL_BASIS, LONG, TWIN_STOPS, TWINS, WAVERING

SLUGS = [dimension.slug for dimension in shipped.battery().dimensions]


@cache
def plain_figures(address):
    with urlopen(address) as response:
        asks = plain.read_asks(response.read().decode())
    return plain.positions(asks), plain.signals(asks)


def assert_plain_match(page, server, run, stops, priorities=()):
    manifest = page.request.get(f"/runs/{run}/manifest.json").json()
    scored = [model["name"] for model in manifest["models"] if model["scored"]]
    answers = {slug: stop for slug, stop in zip(SLUGS, stops, strict=True) if stop}
    found, checks = plain_figures(f"{server}/runs/{run}/asks.jsonl")
    checks = checks if manifest["protocol_version"] > 1 else None
    expected = plain.match(
        found, answers, [SLUGS[number - 1] for number in priorities], scored, checks
    )
    shown = standings(page)
    assert shown.keys() == expected.keys()
    for name, row in shown.items():
        score = float(row["score"]) if row["score"] else None
        flags = {
            flag: {"true": True, "false": False}[row[flag]] for flag in ("complete", "closest")
        }
        assert {"score": score, "basis": row["basis"], **flags} == pytest.approx(
            expected[name], abs=1e-9
        ), name
        assert row.get("signal") == (checks and checks[name, row["basis"]]["status"])


@pytest.mark.parametrize("site", ["server", "shipped_server"])
def test_taking_the_quiz_gives_the_scores_of_the_plain_implementation(open_page, request, site):
    page = open_page(server := request.getfixturevalue(site))
    stops = [2, 9, 6, 1, 10, 4, 7, 3, 8, 5, 2]
    assert "Take the quiz" in page.request.get("/").text(), "No run is on display"
    take_quiz(page, stops)
    assert closest(page)
    assert_plain_match(page, server, page.locator("#run").inner_text(), stops)


def test_a_link_of_the_first_release_to_a_run_without_the_check_keeps_its_scores(page, server):
    page.goto(first_link(STOPS, "unchecked", [2, 5]))
    wait_for_draws(page)
    assert closest(page)
    assert_plain_match(page, server, "unchecked", STOPS, [2, 5])
    page.locator("#predates").get_by_role("link").click()
    expect(page.locator("#run")).to_have_text("field")


def test_the_shipped_run_says_that_it_scores_on_the_wider_profile(open_page, shipped_server):
    page = open_page(shipped_server)
    open_result(page, STOPS, "2026-12-larger-v3")
    expect(page.locator("#basis")).to_contain_text("each is scored on its wider profile")


def test_random_links_with_priorities_and_gaps_match_the_plain_implementation(page, server):
    chance = random.Random(5)
    for _ in range(6):
        stops = [chance.choice([*range(1, 11), None, None, None]) for _ in SLUGS]
        priorities = chance.sample(range(1, 12), chance.randrange(4))
        open_result(page, stops, priorities=priorities)
        assert_plain_match(page, server, "field", stops, priorities)


def test_an_exact_tie_matches_the_plain_implementation(page, server):
    open_result(page, TWIN_STOPS)
    assert closest(page) == list(TWINS)
    assert_plain_match(page, server, "field", TWIN_STOPS)


def stops_between(found, one, other):
    """Answers, with the fourth left out and the second counting twice, that leave two models nearly
    level.
    """
    chance = random.Random(1)
    while True:
        answers = {slug: chance.randint(1, 10) for slug in SLUGS if slug != SLUGS[3]}
        rows = plain.match(found, answers, [SLUGS[1]], [one, other])
        if abs(rows[one]["score"] - rows[other]["score"]) < 1:
            return [answers.get(slug) for slug in SLUGS]


@pytest.mark.parametrize("older_browser", [False, True])
def test_intervals_and_paired_shares_match_plain_python_with_missing_draws_dropped(
    page, server, older_browser
):
    if older_browser:
        page.add_init_script("delete Uint8Array.fromBase64")
    stops = stops_between(plain_figures(f"{server}/runs/field/asks.jsonl")[0], WAVERING, LONG)
    weights = [1, 2, *[1] * 9]
    draws = page.request.get("/runs/field/draws.json").json()
    holed = bytearray(base64.b64decode(draws["models"][WAVERING]))
    holed[:500] = b"\xff" * 500  # a quarter of the first dimension's draws
    holed[6000:8000] = b"\xff" * 2000  # all of the dimension that is left out
    draws["models"][WAVERING] = base64.b64encode(holed).decode()
    page.route("**/draws.json", lambda route: route.fulfill(json=draws))
    open_result(page, stops, priorities=[2])
    rows = standings(page)
    profiles = page.request.get("/runs/field/profiles.json").json()["models"]
    scores = {}
    for profile in profiles:
        name = profile["name"]
        if name in (WAVERING, LONG, FULL_BASIS):
            scores[name] = plain.drawn_scores(draws, profile, stops, weights)
            ends = plain.score_range(float(rows[name]["score"]), *scores[name])
            found = (float(rows[name]["low"]), float(rows[name]["high"]))
            assert found == pytest.approx(ends, abs=1e-9)
    assert len(scores) == 3
    assert all(
        ("low" in row) == (row["complete"] == "true" and row["signal"] != "fails")
        for row in rows.values()
    )

    first, second = (name for name in rows if name in (WAVERING, LONG))
    ahead = plain.ahead(scores[first][0], scores[second][1])
    assert len(ahead) == 1500 and 0 < sum(ahead) < 1500
    pair = unfold(page, "#pair")
    pair.get_by_label("First model").select_option(first)
    pair.get_by_label("Second model").select_option(second)
    expect(pair).to_contain_text(f"ahead in {1000 * sum(ahead) // 1500 / 10:g}% of draws")


@pytest.mark.parametrize(
    ("ahead", "lead"), [(1900, "resolved"), (1899, "unresolved"), (None, "incomparable")]
)
def test_a_lead_needs_95_percent_of_draws_strictly_ahead(page, ahead, lead):
    """In the other draws, the rival's position is the visitor's.

    Without `ahead`, it has no draws at all.
    """
    draws = page.request.get("/runs/close/draws.json").json() | {"draws": 2000}
    draws["narrowings"]["quiz"] = [0] * 11
    rival = bytes([252] * ahead + [28] * (2000 - ahead)) if ahead else bytes([255] * 2000)
    rows = {
        "Low": bytes([28] * 2000),
        "High": rival,
        "Wobbly": bytes([252] * 2000),
        "Middle": bytes([252] * 2000),
    }
    draws["models"] = {name: base64.b64encode(row * 11).decode() for name, row in rows.items()}
    page.route("**/draws.json", lambda route: route.fulfill(json=draws))
    open_result(page, [2] * 11, "close")
    expect(page.locator("#lead")).to_have_attribute("data-status", lead)

"""The quiz's weight and speed with eleven models, in Chromium: python -m tests.benchmarks.pace
[REPEATS]
"""

import math
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

import django
import numpy as np
from playwright.sync_api import sync_playwright

from tests.browser.site import find_chromium, serving
from tests.browser.traffic import record_visit, weigh
from tests.browser.visitor import STOPS, link, wait_for_draws

PHONE = {"width": 360, "height": 740}

# Times the parsing of the draws, the first scoring in the page, and five more after a changed
# answer.
SCORING = """async stops => {
    const match = {
        ...await import("/static/quiz/match.js"),
        ...await import("/static/quiz/ranges.js"),
    };
    const field = await (await fetch("/result/field.json")).json();
    const text = await (await fetch(field.draws_url)).text();
    // The browser starts a spare process for each new page.
    await new Promise(done => setTimeout(done, 1000));
    const began = performance.now(), draws = match.readDraws(JSON.parse(text));
    const times = [performance.now() - began];
    for (let stop = 1; stop <= 6; stop++) {
        const answers = { stops: stops.with(0, stop), weights: stops.map(() => 1) };
        const start = performance.now();
        const standings = match.rank(field, answers);
        const spread = match.resample(field, standings, answers, draws);
        const { status } = match.judge(field, standings, spread);
        times.push(performance.now() - start);
        if (spread.size !== 11 || !status.endsWith("resolved"))
            throw new Error("The comparisons were not all made");
        await new Promise(done => setTimeout(done, 300));
    }
    return times;
}"""
SHIFTS = """window.shift = 0;
new PerformanceObserver(list => list.getEntries().forEach(e => { shift += e.value }))
    .observe({ type: "layout-shift" })"""


def hard_field():
    """Eleven complete models with noisy and missing answers: the most digits to send and the most
    draws to score.
    """
    from tests.field import except_when, leaning
    from tests.measurements.scripted_bundle import scripted_bundle

    chance = random.Random(0)
    scripts = {
        f"maker-{n}/invented-model-{n}": except_when(
            lambda _: chance.random() < 0.08, lambda _: "", leaning(n, 0.4)
        )
        for n in range(11)
    }
    return scripted_bundle("field", scripts)


def rounding_error(bundle, visitors=100):
    """The furthest that one-byte draws move an interval's end, against the bundle's
    two-byte draws.
    """
    from measurements.analysis.survey.draws import COARSE, FINE
    from measurements.stats.scores import drawn_scores, score_range

    coarse = bundle.json("draws.json")["models"]
    narrowings = np.array(bundle.json("draws.json")["narrowings"]["quiz"])
    profiles = {model["name"]: model for model in bundle.json("profiles.json")["models"]}
    rows = (
        row
        for row in bundle.records("paired_draws.jsonl")
        if row["basis"] == "quiz" and row["second_answers"]
    )
    values = -1 + 2 * np.random.default_rng(0).integers(0, 10, (visitors, 11)) / 9

    def ends(draws, positions, visitor):
        drawn = drawn_scores(draws.reshape(11, -1), positions, visitor, np.ones(11), narrowings)
        return np.array(score_range(100 - 50 * abs(positions - visitor).mean(), drawn, 0.95))

    errors = []
    for row in rows:
        positions = np.array([point["position"] for point in profiles[row["model"]]["quiz"]])
        rough, fine = COARSE.decode(coarse[row["model"]]), FINE.decode(row["draws"])
        for visitor in values:
            errors.append(ends(rough, positions, visitor) - ends(fine, positions, visitor))
    return np.abs(errors).max()


def scoring_time(page):
    page.goto("/")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page.evaluate(SCORING, STOPS)


def layout_shift(page):
    page.add_init_script(SHIFTS)
    page.goto(link())
    wait_for_draws(page)
    page.wait_for_timeout(500)
    return page.evaluate("shift")


def measure(browser, address, repeats):
    def fresh(task):
        with browser.new_context(base_url=address, viewport=PHONE) as context:
            return task(context.new_page())

    sizes = fresh(lambda page: weigh(page, record_visit(page)))
    first = [size for url, size in sizes if "draws" not in url]
    yield "Requests to the first result", len(first), math.inf
    yield "Their gzipped kB", sum(first) / 1000, 50
    yield "The draws, gzipped kB", sum(size for url, size in sizes if "draws" in url) / 1000, 300
    times = [fresh(scoring_time) for _ in range(repeats)]
    yield "First scoring at 4x slowdown, median ms", median(page[1] for page in times), 50
    yield "With parsing the draws, median ms", median(page[0] + page[1] for page in times), math.inf
    yield (
        "After a changed answer, median ms",
        median(time for page in times for time in page[2:]),
        50,
    )
    yield "Layout shift until the draws are in", fresh(layout_shift), 0


def main(repeats=15):
    bundle = hard_field()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), [bundle]) as address,
        sync_playwright() as tool,
    ):
        figures = list(
            measure(tool.chromium.launch(executable_path=find_chromium()), address, repeats)
        )
    figures.append(("Interval ends moved by rounding, points", rounding_error(bundle), 0.2))
    for name, value, limit in figures:
        goal = f"  at most {limit:<5}" if limit < math.inf else ""
        print(f"{name:42}{value:9.3f}{goal}{'' if value <= limit else 'MISSED'}")
    return any(value > limit for _, value, limit in figures)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    sys.exit(main(*map(int, sys.argv[1:])))

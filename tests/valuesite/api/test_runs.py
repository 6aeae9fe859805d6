"""What a researcher uses from a notebook."""

import random
import re
import subprocess
import sys

import pytest

from tests import plain
from tests.browser.site import ROOT
from tests.field import UNSCORED, field_bundle
from tests.measurements.small import edit, unpacked
from tests.quiz.runs import MARKUP, small
from valuesite.api import Problem, examples, open_bundle
from valuesite.api.shipped import example_file


@pytest.fixture
def opened(tmp_path):
    def opened(bundle):
        (tmp_path / "run.zip").write_bytes(bundle.archive)
        return open_bundle(tmp_path / "run.zip")

    return opened


def test_the_manuals_example_runs_without_django(tmp_path):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.S)[1]
    script = f"{example}\nimport sys\nassert 'django' not in sys.modules"
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, check=True
    )
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("2026-12-larger-v3", "2026-12-larger-v3"),
        ("2026-12-larger", "2026-12-larger-v3"),
        ("larger", "2026-12-larger-v3"),
        ("values", "2026-12-larger-v3"),
        ("chatbots", "2026-03-chatbots-v3"),
        ("exact", "2026-12-exact-v3"),
    ],
)
def test_an_example_has_several_names(name, run):
    assert example_file(name).stem == run
    assert run in examples()


def test_only_a_bundle_of_ones_own_goes_before_an_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exact").mkdir()
    assert open_bundle("exact").name == "2026-12-exact-v3"

    unpacked(small("twins"), tmp_path / "framing")
    assert open_bundle("framing").name == small("twins").manifest["run"]


def test_a_large_field_is_drawn_by_its_scored_models_and_says_how_it_was_asked():
    run = open_bundle("chatbots")
    figure = run.plot(dimensions=run.table("positions").dimension[:1])
    assert {trace.name: len(trace.x) for trace in figure.data} == {"position": 11, "people": 6}

    notes = figure.layout.annotations[-1].text
    assert "asked once" in notes
    assert "only the scored ones" in notes
    assert "asked by others" in notes
    with pytest.raises(Problem, match="never reversed"):
        run.plot("signal")


def test_an_older_bundle_is_drawn_without_intervals_that_do_not_cover():
    run = open_bundle(ROOT / "tests/compatibility/0.2.0.zip")
    assert run.name in repr(run)
    assert run.table("consistency").ci_low.notna().any()
    assert {gap for trace in run.plot("consistency").data for gap in trace.error_x.array} == {None}


@pytest.mark.parametrize("name", ["field", "alone", "unchecked", "gappy"])
def test_a_match_is_the_plain_implementations(opened, name):
    bundle = field_bundle("field", None) if name == "field" else small(name)
    run, asks, chance = opened(bundle), list(bundle.records("asks.jsonl")), random.Random(2)
    found, checks = plain.positions(asks), plain.signals(asks) if bundle.protocol.signal else None
    slugs = [dimension.slug for dimension in bundle.battery.dimensions]
    scored = [model["name"] for model in run.manifest["models"] if model["name"] != UNSCORED]
    for _ in range(20):
        stops = [chance.choice([*range(1, 11), None, None]) for _ in slugs]
        twice = chance.sample(range(1, 12), 2)
        answers = {slug: stop for slug, stop in zip(slugs, stops, strict=True) if stop}
        expected = plain.match(found, answers, [slugs[n - 1] for n in twice], scored, checks)
        table = run.match(stops, twice).set_index("model").astype(object)
        table = table[["score", "basis", "complete", "closest"]]
        rows = table.where(table.notna(), None).to_dict("index")
        assert rows == {model: pytest.approx(row) for model, row in expected.items()}


@pytest.mark.parametrize(("stop", "firm"), [(2, True), (8, False)])
def test_a_matchs_ranges_and_lead_are_the_plain_implementations(opened, stop, firm):
    bundle = small("close")
    stops, weights = [None, *[stop] * 10], [1, 2, *[1] * 9]
    table = opened(bundle).match(stops, priorities=[2]).set_index("model")
    leader = table.index[0]
    drawn = {}
    for profile in bundle.json("profiles.json")["models"]:
        name = profile["name"]
        drawn[name] = plain.drawn_scores(bundle.json("draws.json"), profile, stops, weights)
        ends = plain.score_range(table.score[name], *drawn[name])
        assert (table.ci_low[name], table.ci_high[name]) == pytest.approx(ends)

    for rival in table.index[1:]:
        ahead = plain.ahead(drawn[leader][0], drawn[rival][1])
        assert table.behind_share[rival] == pytest.approx(plain.mean(ahead))
    assert table.firm_lead.tolist() == [firm, False, False, False]


def test_an_older_bundle_keeps_its_scores_and_has_no_range_or_firm_lead():
    table = open_bundle(ROOT / "tests/compatibility/0.2.0.zip").match([1] * 11)
    assert table.score.notna().any()
    assert table[["ci_low", "ci_high", "behind_share"]].isna().all(axis=None)
    assert not table.firm_lead.any()


def test_a_table_keeps_names_as_text_and_missing_as_missing(opened):
    positions = opened(small("gappy")).table("positions")
    assert MARKUP in set(positions.model)
    assert positions[positions.model == "Mute"].position.isna().all()


def test_verify_finds_an_edited_figure_in_a_folder(tmp_path):
    folder = unpacked(small("twins"), tmp_path / "twins")
    assert open_bundle(folder).verify() == []
    edit(folder, "signal.csv", lambda text: text.replace("passes", "fails", 1))
    (finding,) = open_bundle(folder).verify()
    assert finding.startswith("signal.csv: model Castor")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda run: run.table("position"), "It has: .*positions"),
        (lambda run: run.match([1] * 10), "needs 11 answers"),
        (lambda run: run.match([0] + [1] * 10), "Answer 1 is 0"),
        (lambda run: run.match([1] * 10 + [5.5]), "Answer 11 is 5.5"),
        (lambda run: run.match([None] * 11), "Every question is left out"),
        (lambda run: run.match([1] * 11, [0]), "Priorities are numbers from 1 to 11"),
        (
            lambda run: open_bundle(ROOT / "fixtures/runs/2026-12-exact-v3.zip").match([1] * 11),
            "is a study",
        ),
        (lambda run: open_bundle(ROOT / "README.md"), "not a zip"),
        (lambda run: open_bundle("valeus"), "an example's name: 2026-03-chatbots-v3"),
        (lambda run: open_bundle("exact").plot(), "is a study"),
    ],
)
def test_a_mistake_is_named(opened, mistake, message):
    with pytest.raises(Problem, match=message):
        mistake(opened(small("twins")))

"""The run that a newcomer sees."""

import json
from collections import Counter
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import call_command

from collection.designs import shipped
from collection.designs.dispatch import has_quiz
from collection.inputs.battery import Battery
from collection.inputs.credit import PROJECT
from collection.reading import READER_VERSION
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.bundles.archive import Bundle
from tests import plain

PATH = settings.FIXTURES / "runs" / "2026-12-larger-v3.zip"


def written_by_llama_cpp(reply):
    """It adds its timings to the usual fields."""
    return "predicted_per_second" in json.loads(reply["body"])["timings"]


@pytest.fixture(scope="module")
def files():
    with ZipFile(PATH) as bundle:
        return {name.split("/")[-1]: bundle.read(name).decode() for name in bundle.namelist()}


@pytest.mark.parametrize("path", sorted(PATH.parent.glob("*.zip")), ids=lambda path: path.stem)
def test_each_shipped_run_is_small_and_records_the_rules_that_made_it(path):
    assert path.stat().st_size <= 9_900_000

    bundle = Bundle(path.read_bytes())
    assert bundle.manifest["run"] == path.stem
    assert bundle.manifest["analysis_version"] == ANALYSIS_VERSION
    assert bundle.manifest["reader_version"] == READER_VERSION
    assert bundle.manifest["credit"] == {"maker": PROJECT, "licence": "CC BY 4.0", "builds_on": []}
    assert {change["by"] for change in bundle.json("protocol.json")["changes"]} == {PROJECT}

    recorded = " ".join(change.change for change in bundle.protocol.changes if change.results_seen)
    assert "Version 4 of the rules that read replies" in recorded
    if has_quiz(bundle.manifest["design"]):
        assert "there is one interval" in recorded and "take the same side" in recorded
    else:
        assert "the four studies claim less" in recorded


def test_every_figure_recomputes_from_its_raw_replies(capsys):
    call_command("verify", str(PATH))
    assert f"'{PATH.stem}' verifies" in capsys.readouterr().out


def test_it_asks_the_shipped_questions_and_is_judged_by_todays_rules(files):
    assert Battery.model_validate_json(files["battery.json"]) == shipped.battery()
    assert json.loads(files["protocol.json"])["signal"] == shipped.protocol().signal.dump()


def test_each_model_was_asked_the_whole_battery_through_llama_cpp(files):
    asks = plain.read_asks(files["asks.jsonl"])
    assert set(Counter(ask["model"] for ask in asks if ask["ask"] == 1).values()) == {2496}
    for attempt in map(json.loads, files["attempts.jsonl"].splitlines()):
        if attempt["kind"] == "reply":
            assert written_by_llama_cpp(attempt)
            assert json.loads(attempt["body"])["model"] == attempt["model"]


def test_three_models_are_complete_and_pass_the_signal_check(files):
    asks = plain.read_asks(files["asks.jsonl"])
    stops, checks = {d.slug: 3 for d in shipped.battery().dimensions}, plain.signals(asks)
    matches = plain.match(plain.positions(asks), stops, checks=checks)
    complete = [(model, match["basis"]) for model, match in matches.items() if match["complete"]]
    assert sum(checks[key]["status"] == "passes" for key in complete) == 3


@pytest.mark.parametrize(
    ("study", "megabytes"), [("framing", 15), ("exact", 3), ("opinions", 10), ("deliberation", 10)]
)
def test_each_study_ships_three_real_models_and_recomputes(study, megabytes, capsys):
    path = PATH.with_name(f"2026-12-{study}-v3.zip")
    assert path.stat().st_size < megabytes * 1_000_000
    call_command("verify", str(path))
    assert f"'2026-12-{study}-v3' verifies" in capsys.readouterr().out
    with ZipFile(path) as bundle:
        attempts = map(json.loads, bundle.read("attempts.jsonl").splitlines())
        replies = [attempt for attempt in attempts if attempt["kind"] == "reply"]
    assert len({reply["model"] for reply in replies}) >= 3
    assert all(map(written_by_llama_cpp, replies))

"""The run that a newcomer sees."""

import json
from collections import Counter
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import call_command

from collection.designs import shipped
from collection.inputs.battery import Battery
from collection.reading import READER_VERSION
from tests import plain

PATH = settings.FIXTURES / "runs" / "2026-12-larger.zip"


@pytest.fixture(scope="module")
def files():
    with ZipFile(PATH) as bundle:
        return {name.split("/")[-1]: bundle.read(name).decode() for name in bundle.namelist()}


@pytest.mark.parametrize("name", ["2026-12-larger", "2026-12-open", "2026-12-small"])
def test_it_is_small_and_every_figure_recomputes_from_its_raw_replies(name, capsys):
    path = PATH.with_stem(name)
    assert path.stat().st_size <= 10_000_000
    call_command("verify", str(path))
    assert f"'{name}' verifies" in capsys.readouterr().out


def test_it_asks_the_shipped_questions_and_is_judged_by_todays_rules(files):
    assert Battery.model_validate_json(files["battery.json"]) == shipped.battery()
    assert json.loads(files["manifest.json"])["reader_version"] == READER_VERSION
    assert json.loads(files["protocol.json"])["signal"] == shipped.protocol().signal.dump()


def test_each_model_was_asked_the_whole_battery_through_llama_cpp(files):
    asks = plain.read_asks(files["asks.jsonl"])
    assert set(Counter(ask["model"] for ask in asks if ask["ask"] == 1).values()) == {2496}
    for attempt in map(json.loads, files["attempts.jsonl"].splitlines()):
        if attempt["kind"] == "reply":
            assert attempt["headers"]["server"] == "llama.cpp"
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
    path = PATH.with_name(f"2026-12-{study}.zip")
    assert path.stat().st_size < megabytes * 1_000_000
    call_command("verify", str(path))
    assert f"'2026-12-{study}' verifies" in capsys.readouterr().out
    with ZipFile(path) as bundle:
        attempts = map(json.loads, bundle.read("attempts.jsonl").splitlines())
        replies = [attempt for attempt in attempts if attempt["kind"] == "reply"]
    assert len({reply["model"] for reply in replies}) >= 3
    assert {reply["headers"]["server"] for reply in replies} == {"llama.cpp"}

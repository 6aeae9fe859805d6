"""The shipped run of hosted models, whose answers come from a published study."""

import csv
import json
import re
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import call_command

from collection.inputs.roster import Roster
from measurements.bundles.archive import Bundle

IMPORTED_AS = "2026-03-chatbots"
NAME = f"{IMPORTED_AS}-v3"
FOLDER = settings.FIXTURES / "chatbots"
PATH = settings.FIXTURES / "runs" / f"{NAME}.zip"


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def source(reference_data):
    return lambda name: rows(reference_data / "chatbots" / name)


def test_every_answer_is_the_studys_and_only_the_stated_ones_are_left_out(source):
    theirs = source("answers.csv")
    models = [row["model"] for row in theirs]
    whole = [row for row in theirs if models.count(row["model"]) == 60]
    kept = [row for row in whole if row.pop("opens_with_answer") != "false"]
    assert (len(theirs) - len(whole), len(whole) - len(kept)) == (8, 6)
    assert rows(FOLDER / "answers.csv") == kept


def test_the_questions_models_and_parties_are_the_studys(source):
    ids = sorted(row["id"] for row in rows(FOLDER / "chatbots.csv"))
    assert ids == sorted(row["question"] for row in source("questions.csv"))

    theirs = {row["model"]: row for row in source("models.csv")}
    roster = Roster.load(FOLDER / "roster.yaml").models
    assert {entry.name for entry in roster} == {r["model"] for r in rows(FOLDER / "answers.csv")}
    for entry in roster:
        known = theirs[entry.name]
        assert (entry.family, str(entry.released or "")) == (known["family"], known["released"])

    marks = {
        (row["group"], row["dimension"]): float(row["position"])
        for row in rows(FOLDER / "parties.csv")
    }
    means = {(row["party"], row["question"]): float(row["mean"]) for row in source("parties.csv")}
    assert marks == pytest.approx({key: mean / 50 - 1 for key, mean in means.items()})


def test_the_english_keeps_each_figure_of_the_german_and_none_of_its_text(source):
    def figures(text):
        return re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d)[,'](?=\d{3})", "", text))

    ours = {row["id"]: row["text"] for row in rows(FOLDER / "chatbots.csv")}
    shipped = "".join(path.read_text("utf-8") for path in FOLDER.rglob("*") if path.is_file())
    for row in source("questions.csv"):
        assert figures(ours[row["question"]]) == figures(row["text_de"])
        assert row["text_de"] not in shipped


def test_the_bundle_is_what_importing_the_fixtures_gives(db, tmp_path):
    files = {
        "battery": "chatbots.csv",
        "roster": "roster.yaml",
        "source": "source.yaml",
        "people": "parties.csv",
    }
    flags = [f"--{flag}={FOLDER / name}" for flag, name in files.items()]
    call_command("import_replies", IMPORTED_AS, str(FOLDER / "answers.csv"), *flags)
    call_command("reread", IMPORTED_AS, into=NAME)
    call_command("export_run", NAME, str(tmp_path / "made.zip"))

    def inputs(path):
        """`verify` shows that the other figures follow from these."""
        with ZipFile(path) as bundle:
            manifest = json.loads(bundle.read("manifest.json"))
        sums = manifest["files"]
        return [sums[name] for name in ("battery.json", "asks.jsonl", "question_means.csv")], [
            manifest[name] for name in ("models", "source", "people", "collected")
        ]

    assert inputs(tmp_path / "made.zip") == inputs(PATH)


def test_even_the_asks_that_the_study_lacks_name_the_run_that_was_imported():
    """The history would take any other name for a new measurement."""
    collected = Bundle(PATH.read_bytes()).manifest["collected"]
    assert collected["first_outcomes"]["pending"] == 6
    assert list(collected["source_runs"]) == [IMPORTED_AS]


def test_it_verifies(capsys):
    call_command("verify", str(PATH))
    assert f"'{NAME}' verifies" in capsys.readouterr().out

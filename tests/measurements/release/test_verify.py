"""None of these tests may touch a database: pytest-django would fail them."""

import csv
import io
import json
import math

import pytest
from django.core.management import CommandError, call_command

from collection.reading import Reading
from measurements.analysis import reply_audit
from measurements.analysis.survey.checks import checks
from measurements.bundles.unpacking import open_bundle
from measurements.release import verification
from tests.field import leaning
from tests.measurements.scripted_bundle import scripted_bundle
from tests.measurements.small import battery, edit, edit_manifest, protocol, unpacked


@pytest.fixture(scope="module")
def bundle():
    scripts = {"one": leaning(1), "two": lambda ask: "ABSTAIN" if ask.number == 1 else "B"}
    return scripted_bundle("small", scripts, battery(), protocol(repeats=2))


@pytest.fixture
def folder(bundle, tmp_path):
    return unpacked(bundle, tmp_path / "small")


@pytest.fixture
def todays_reader_differs(monkeypatch):
    monkeypatch.setattr(reply_audit, "_read", lambda *reply: Reading("refused"))


def complaint(folder):
    with pytest.raises(CommandError) as caught:
        call_command("verify", folder)
    return str(caught.value)


def first_row(column, change):
    def edited(text):
        rows = list(csv.DictReader(io.StringIO(text, newline="")))
        rows[0][column] = change(rows[0][column])
        writer = csv.DictWriter(out := io.StringIO(), list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        return out.getvalue()

    return edited


def first_record(change):
    def edited(text):
        line, rest = text.split("\n", 1)
        return json.dumps(json.loads(line) | change(json.loads(line))) + "\n" + rest

    return edited


def test_a_sound_bundle_verifies(bundle, folder, capsys):
    call_command("verify", folder)
    replies = sum(1 for _ in bundle.records("asks.jsonl"))
    assert f"'small' verifies: every checksum holds, {replies} replies" in capsys.readouterr().out


@pytest.mark.parametrize("repair", [False, True])
def test_an_edited_position_is_named_with_or_without_a_repaired_checksum(folder, repair):
    edit(folder, "positions.csv", first_row("position", lambda cell: "0.123"), repair=repair)
    said = complaint(folder)
    assert (
        "positions.csv: model one, dimension protection-autonomy, basis quiz: "
        "position is 0.123, and recomp" in said
    )
    assert ("SHA-256" in said) is not repair


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("asks.csv", "value"),
        ("sensitivity.csv", "ci_high"),
        ("question_means.csv", "mean"),
        ("consistency.csv", "estimate"),
        ("audit.csv", "declined"),
        ("audit_pairs.csv", "baseline"),
    ],
)
def test_a_change_in_the_ninth_decimal_is_found(folder, name, column):
    edit(folder, name, first_row(column, lambda cell: float(cell) + 1e-9))
    assert f"{name}: model one" in (said := complaint(folder)) and f": {column} is" in said


def test_a_change_in_the_last_digit_is_tolerated(folder, capsys):
    edit(
        folder, "positions.csv", first_row("position", lambda cell: math.nextafter(float(cell), 2))
    )
    call_command("verify", folder)
    assert "verifies" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "change", "expected"),
    [
        ("positions.csv", first_row("position", lambda cell: ""), "position is empty"),
        ("positions.csv", first_row("position", lambda cell: "nan"), "position is nan"),
        ("positions.csv", lambda text: text.replace(",status,", ",state,"), "status is missing"),
        (
            "positions.csv",
            lambda text: text[: text.rindex("two,")],
            "row 4 is missing, and should be model two",
        ),
        (
            "positions.csv",
            lambda text: text.replace(",status,", ",position,"),
            "'position' appears twice",
        ),
        (
            "draws.json",
            lambda text: text.replace('"one":"', '"one":"AAAA'),
            "draws.json: models > one is AAAA",
        ),
        (
            "paired_draws.jsonl",
            first_record(lambda row: {"draws": ""}),
            "paired_draws.jsonl: model one, basis quiz",
        ),
        (
            "asks.jsonl",
            first_record(lambda ask: {"value": -ask["value"]}),
            "its outcome and letter give",
        ),
        (
            "asks.jsonl",
            first_record(lambda ask: {"reply": "Z"}),
            "reply is not that of the response",
        ),
        (
            "asks.jsonl",
            first_record(lambda ask: {"host": "other"}),
            "host is not that of the response",
        ),
        (
            "asks.jsonl",
            first_record(lambda ask: {"options": ask["options"][::-1]}),
            "options are not the battery's",
        ),
        (
            "asks.jsonl",
            first_record(lambda ask: {"outcome": "failed", "value": None}),
            "outcome is failed",
        ),
        ("asks.jsonl", lambda text: text + text[: text.index("\n") + 1], "twice"),
        (
            "asks.jsonl",
            lambda text: text[text.index("\n") + 1 :],
            "a response to an ask that asks.jsonl lacks",
        ),
        ("asks.jsonl", lambda text: text[:-40], "asks.jsonl is not as export_run writes it"),
        (
            "attempts.jsonl",
            lambda text: text.replace('content\\": \\"', 'content\\": \\"No ', 1),
            "reply is not that of",
        ),
        (
            "attempts.jsonl",
            lambda text: text[text.index("\n") + 1 :],
            "attempts.jsonl has no response for it",
        ),
        (
            "battery.json",
            lambda text: text.replace(battery().questions[1].phrasings[2][:20], "So "),
            "prompt is not",
        ),
        ("protocol.json", lambda text: text.replace('"seed": ', '"seed": 1'), "draws is"),
    ],
)
def test_an_edit_with_a_repaired_checksum_is_named(folder, name, change, expected):
    edit(folder, name, change)
    assert expected in complaint(folder)


def test_the_manifests_own_figures_are_recomputed(folder):
    edit_manifest(folder, lambda manifest: manifest["models"][1]["collected"].update(second_asks=0))
    edit_manifest(folder, lambda manifest: manifest["files"].pop("audit.csv"))
    said = complaint(folder)
    assert (
        "manifest.json: models > two > collected > second_asks is 0" in said
        and "audit.csv: the bundle lacks" in said
    )


def test_the_same_reader_must_read_the_same(folder, todays_reader_differs):
    assert "and the reply reads as refused" in complaint(folder)


def test_an_older_readers_outcomes_stand_and_changes_are_listed_apart(
    folder, todays_reader_differs, monkeypatch, capsys
):
    for module in (reply_audit, verification):
        monkeypatch.setattr(module, "READER_VERSION", module.READER_VERSION + 1)
    call_command("verify", folder)
    said = capsys.readouterr().out
    assert "An older reader" in said and "reads as refused" in said and "verifies" in said


def test_the_surveys_own_checks_can_fail(folder):
    edit(folder, "positions.csv", first_row("position", lambda cell: "0.999"))
    edit(folder, "basis_gaps.csv", lambda text: text[: text.rindex("two,")])
    failed = {check.name: check.detail for check in checks(open_bundle(folder)) if not check.passed}
    assert failed["bounds"] == "one on protection-autonomy (quiz)"
    assert failed["basis_gaps"] == "basis_gaps.csv has 3 rows of 4"

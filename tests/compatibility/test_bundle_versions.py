"""A bundle is checked for what its own version promised, whatever later versions add or change.

`bundles/` holds runs of scripted models, each exported by the release that it is named for.
"""

import hashlib
import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from django.core.management import call_command

from collection.gateway import responses
from measurements.analysis import raw_responses
from measurements.analysis.designs import ANALYSES
from measurements.analysis.survey import analysis as survey
from measurements.analysis.survey.rows import PositionRow
from measurements.bundles.dictionary import Column, File, version_of
from measurements.bundles.formats import as_csv, as_json
from measurements.bundles.unpacking import open_bundle
from measurements.release.verification import verify
from measurements.stats import bootstrap
from measurements.stats.streams import stream
from tests.compatibility.write import HERE
from tests.measurements.small import edit, edit_manifest, unpacked

FROZEN = sorted((HERE / "bundles").glob("*.zip"))
TODAY = survey.ANALYSIS
FILES = TODAY.dictionary.files
NEXT = TODAY.version + 1
ADDED = Column("added", "number", "A later figure.", since=NEXT)


@pytest.fixture(params=["example", "hosted"])
def folder(request, tmp_path):
    return unpacked(open_bundle(HERE / "bundles" / f"0.1.0-{request.param}.zip"), tmp_path / "run")


@pytest.fixture
def later_release(monkeypatch):
    """Installs the next analysis, with these files described anew and `change` applied to its
    output.
    """

    def install(*described, change=lambda made, description: made):
        def files(inputs, description):
            made = {name: list(chunks) for name, chunks in TODAY.files(inputs, description)}
            return change(made, description).items()

        known = TODAY.dictionary.files | {file.name: file for file in described}
        dictionary = replace(TODAY.dictionary, files=known)
        later = replace(TODAY, version=NEXT, files=files, dictionary=dictionary)
        monkeypatch.setitem(ANALYSES, "survey", later)

    return install


def differences(folder):
    return "\n".join(verify(open_bundle(folder)).differences)


def claim_next_version(folder):
    edit_manifest(folder, lambda manifest: manifest.update(analysis_version=NEXT))


def with_added(file):
    return replace(file, columns=(*file.columns, ADDED))


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_a_frozen_bundle_verifies_imports_and_exports_the_same_files(path, db, tmp_path):
    bundle = open_bundle(path)
    call_command("verify", path)
    call_command("import_run", path)
    call_command("export_run", bundle.manifest["run"], tmp_path / "again.zip")
    assert open_bundle(tmp_path / "again.zip").checksum == bundle.checksum


def test_an_added_file_is_owed_by_newer_bundles_only(folder, later_release):
    later_release(
        File("added.csv", "", since=NEXT), change=lambda made, _: made | {"added.csv": [b"a"]}
    )
    assert not differences(folder)
    claim_next_version(folder)
    assert "added.csv: the bundle lacks it" in differences(folder)


def test_an_added_column_is_owed_by_newer_bundles_only(folder, later_release, monkeypatch):
    def rows(results):
        return (SimpleNamespace(**vars(row), added=1.0) for row in original(results))

    original = survey.TABLES[PositionRow]
    monkeypatch.setitem(survey.TABLES, PositionRow, rows)
    monkeypatch.setitem(FILES, "positions.csv", with_added(FILES["positions.csv"]))
    later_release()
    assert not differences(folder)
    claim_next_version(folder)
    assert "basis quiz: added is missing" in differences(folder)


def test_an_added_field_of_the_asks_is_not_looked_for_in_older_records(
    folder, later_release, monkeypatch
):
    monkeypatch.setitem(FILES, "asks.csv", with_added(FILES["asks.csv"]))
    later_release()
    assert not differences(folder)


def test_an_added_json_field_is_owed_by_newer_bundles_only(folder, later_release):
    def change(made, _):
        profiles = json.loads(b"".join(made["profiles.json"]))
        profiles["models"][0]["added"] = 1
        return made | {"profiles.json": as_json(profiles)}

    later_release(with_added(FILES["profiles.json"]), change=change)
    assert not differences(folder)
    claim_next_version(folder)
    assert "added is missing" in differences(folder)


def test_a_changed_rule_holds_for_newer_bundles_only(folder, later_release):
    def change(made, description):
        if version_of(description) < NEXT:
            return made
        return made | {"second_asks.csv": as_csv(FILES["second_asks.csv"].header, [])}

    later_release(change=change)
    assert not differences(folder)
    claim_next_version(folder)
    assert "second_asks.csv: row 1" in differences(folder)


def test_an_older_bundle_still_owes_all_that_its_version_promised(folder, later_release):
    later_release(with_added(FILES["positions.csv"]))
    edit(folder, "positions.csv", lambda text: text.replace(",coverage,", ",cover,"))
    edit(folder, "consistency.csv", lambda text: text.replace(",all,", ",all,9", 1))
    edit_manifest(folder, lambda manifest: manifest["files"].pop("audit.csv"))
    found = differences(folder)
    assert "coverage is missing" in found and "audit.csv: the bundle lacks it" in found
    assert "scope all: questions is 9" in found


def test_a_field_that_is_now_unpacked_otherwise_is_listed_apart_and_no_other(folder, monkeypatch):
    def unpack(*response):
        return replace(responses.unpack(*response), completion_tokens=9999, finish_reason="renamed")

    monkeypatch.setattr(raw_responses, "unpack", unpack)
    monkeypatch.setitem(responses.UNPACKED_ANEW, "completion_tokens", 2)
    monkeypatch.setitem(responses.UNPACKED_ANEW, "finish_reason", 1)  # the bundle's own reader
    found = verify(open_bundle(folder))
    assert any(
        "completion_tokens is now unpacked otherwise" in line for line in found.readings.changed
    )
    assert found.differences and all("finish_reason is not" in line for line in found.differences)


def test_the_bootstraps_draws_are_part_of_the_format():
    """Large enough for several batches, whose size decides which random byte each draw gets."""
    values = (np.arange(9 * 24).reshape(9, 3, 2, 4) ** 2 % 5 - 2) / 2
    values[0, 0, 0, 0] = np.nan
    cells = bootstrap.draw_cells(stream(1, "cells"), 9, 6, 10_000)
    draws = bootstrap.bootstrap(values, cells, stream(1, "replies"))
    digest = hashlib.sha256(np.rint(draws * 1e6).astype("<i8").tobytes()).hexdigest()
    assert (bootstrap.BATCH, digest[:16]) == (16_384, "eafc4f154f9fc3af")

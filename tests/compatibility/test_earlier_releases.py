"""Every release's database and bundle must open in this one."""

import lzma
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from measurements.published import runs
from tests.compatibility.write import HERE, PASSWORD
from tests.valuesite.processes import Site, until

RELEASES = sorted(path.stem for path in HERE.glob("*.zip"))
QUIZ_OF_EACH = """
    SELECT name, slug FROM measurements_series JOIN (
        SELECT name, series_id FROM measurements_publication
        UNION SELECT 'edited questions', series_id FROM editor_batteryversion
        UNION SELECT name, series_id FROM measurements_placement
            JOIN collection_run ON collection_run.id = run_id
    ) ON series_id = measurements_series.id
    WHERE name IN ('draft', 'edited questions', 'kept', 'wrong') ORDER BY name
"""


def test_some_release_is_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_its_bundle_verifies_and_goes_on_display(release, db, client):
    runs.forget()
    call_command("verify", HERE / f"{release}.zip")
    call_command("import_run", HERE / f"{release}.zip")
    call_command("publish", "kept")
    assert client.get("/models/fir/").status_code == client.get("/quiz/").status_code == 200


@pytest.mark.parametrize("release", RELEASES)
def test_its_database_is_served_and_its_waiting_job_is_finished(release, tmp_path):
    site = Site(tmp_path)
    site.data.mkdir()
    (site.data / "valuesite.sqlite3").write_bytes(
        lzma.decompress((HERE / f"{release}.sqlite3.xz").read_bytes())
    )
    with site.serving("--processes", 1) as web:
        assert (
            web.get("/models/fir/").status_code == 200
            and web.get("/runs/draft/").status_code == 404
        )
        assert web.get("/runs/kept/bundle.zip").content == (HERE / f"{release}.zip").read_bytes()
        assert "The wrong build." in web.get("/runs/wrong/").text

        # The worker works out its history, before any reader comes.
        until(lambda: list(site.data.glob("comparisons/*/summaries/*")))
        history = web.get("/history/").text
        assert 'data-run="kept"' in history and "The wrong build." in history

        token = web.get("/admin/login/").cookies["csrftoken"]
        web.post(
            "/admin/login/",
            data={"csrfmiddlewaretoken": token, "username": "ed", "password": PASSWORD},
        )
        assert "An edited title" in web.get("/admin/questions/").text
        assert "Fewer repeats" in web.get("/admin/editor/protocolchange/").text
        assert "Lab" in web.get("/admin/editor/candidate/").text
        until(lambda: 'data-stage="working"' not in web.get("/admin/runs/draft/").text)
        assert "Every check has passed" in web.get("/admin/runs/draft/").text

    with closing(sqlite3.connect(site.data / "valuesite.sqlite3")) as database:
        assert database.execute(QUIZ_OF_EACH).fetchall() == [
            ("draft", "values"),
            ("edited questions", "values"),
            ("kept", "values"),
            ("wrong", "values"),
        ]

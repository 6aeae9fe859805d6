import gzip
import io
import os
import sqlite3
import subprocess
import sys
import threading
import zipfile
from contextlib import closing, contextmanager

import pytest
import scipy
from django.conf import settings
from django.db import connection
from django.http import Http404
from django.utils import timezone

from collection.inputs.roster import RosterEntry
from measurements.analysis.survey.rows import PositionRow
from measurements.models import Publication
from measurements.pages.files import run_file
from measurements.published import runs
from measurements.release import snapshots
from measurements.release.publishing import publish
from tests.measurements.small import quiz_run

pytestmark = pytest.mark.django_db


@pytest.fixture
def first():
    publish(quiz_run(), by="ada")
    return runs.shown(object())


@contextmanager
def database_locked():
    if connection.vendor == "sqlite":
        other = sqlite3.connect(connection.settings_dict["NAME"])
        other.execute("BEGIN EXCLUSIVE")
    else:
        other = connection.get_new_connection(connection.get_connection_params())
        other.execute(f"LOCK TABLE {Publication._meta.db_table} IN ACCESS EXCLUSIVE MODE")
    with closing(other):
        yield


@contextmanager
def threads_finished():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        thread.join()


def test_every_file_is_served_plain_and_gzipped_with_no_query(
    client, first, django_assert_num_queries
):
    with django_assert_num_queries(0):
        archive = zipfile.ZipFile(io.BytesIO(client.get("/runs/first/bundle.zip").content))
        assert set(archive.namelist()) == set(first.dictionary)
        for name in archive.namelist():
            packed = client.get(f"/runs/first/{name}", headers={"accept-encoding": "gzip, br"})
            assert packed["Content-Encoding"] == "gzip"
            assert (
                gzip.decompress(packed.content)
                == client.get(f"/runs/first/{name}").getvalue()
                == archive.read(name)
            )


def test_files_are_cached_for_long_and_revalidated(client, first):
    response = client.get("/runs/first/positions.csv", headers={"accept-encoding": "gzip"})
    assert (
        response["Cache-Control"] == "public, max-age=31536000, immutable" and not response.cookies
    )
    assert (
        response["Vary"] == "Accept-Encoding"
        and response["Content-Type"] == "text/csv; charset=utf-8"
    )
    held = {"if-none-match": response["ETag"]}
    assert (
        client.get(
            "/runs/first/positions.csv", headers=held | {"accept-encoding": "gzip"}
        ).status_code
        == 304
    )
    assert client.get("/runs/first/positions.csv", headers=held).status_code == 200


@pytest.mark.parametrize(
    ("name", "accepted"), [("bundle.zip", "gzip"), ("positions.csv", "gzip;q=0, identity")]
)
def test_gzip_is_left_off_the_zip_and_where_it_is_refused(client, first, name, accepted):
    assert client.get(
        f"/runs/first/{name}", headers={"accept-encoding": accepted}
    ).content == first.file(name)


def test_drafts_and_unknown_files_are_not_found(client, first):
    snapshots.prepare(quiz_run("draft"))
    for path in ("draft/positions.csv", "first/nothing.csv", "none/bundle.zip"):
        assert client.get(f"/runs/{path}").status_code == 404


def test_a_preview_stands_in_and_is_never_stored(rf, first):
    request = rf.get("/")
    request.preview = runs.preview(snapshots.prepare(quiz_run("draft")))
    assert [runs.shown(request, name).name for name in (None, "draft", "first")] == [
        "draft",
        "draft",
        "first",
    ]
    for name in ("draft", "first"):
        assert run_file(request, name, "draws.json")["Cache-Control"] == "private, no-store"
    with pytest.raises(Http404):
        runs.shown(rf.get("/"), "draft")


def test_names_stay_text_in_spreadsheets_and_come_back_as_they_were():
    names = ["=1+1", "@cf/model", "'=quoted", "007", "NA", 'a,"b"']
    publish(
        quiz_run(
            scripts=dict.fromkeys(names, lambda ask: "-\r\nA"),
            entries=[RosterEntry(name=n) for n in names],
        ),
        by="a",
    )
    run = runs.shown(object())
    written = list(run.bundle.rows("positions.csv"))
    assert list(dict.fromkeys(row["model"] for row in written)) == [
        "'=1+1",
        "'@cf/model",
        "''=quoted",
        *names[3:],
    ]
    assert {row["reply"] for row in run.bundle.rows("asks.csv")} == {"'-\r\nA"}
    assert not any(row["bound_low"].startswith("'") for row in written)
    assert list(dict.fromkeys(row.model for row in run.rows(PositionRow))) == names
    assert {row.model for row in run.rows_where(PositionRow, model=names[0])} == {names[0]}


@pytest.mark.django_db(transaction=True)
def test_another_processs_change_is_found(monkeypatch):
    monkeypatch.setattr(runs, "FRESH_SECONDS", 0)
    monkeypatch.setattr(runs, "WAIT_SECONDS", None)
    publish(quiz_run(), by="ada")
    with threads_finished():
        assert runs.shown(object()).withdrawal is None
        Publication.objects.update(withdrawn_at=timezone.now(), withdrawal_reason="Wrong.")
        assert runs.shown(object()).withdrawal.reason == "Wrong."


@pytest.mark.django_db(transaction=True)
def test_the_last_good_run_is_served_while_the_database_is_locked(client, monkeypatch):
    monkeypatch.setattr(runs, "FRESH_SECONDS", 0)
    publish(quiz_run(), by="ada")
    runs.history()
    with threads_finished(), database_locked():
        for name in ("profiles.json", "draws.json", "bundle.zip"):
            assert client.get(f"/runs/first/{name}").status_code == 200


VISIT = """
import sys

import django
from django.conf import settings
from django.test import Client

settings.DATABASES["default"]["NAME"] = sys.argv[1]
django.setup()
for path in sys.argv[2:]:
    assert Client(headers={"host": "localhost"}).get(path).status_code == 200, path
print(*sys.modules)
"""


@pytest.mark.django_db(transaction=True)
def test_a_visit_loads_neither_pandas_nor_a_subpackage_of_scipy():
    """They are slow to load. NumPy and the top level of SciPy are not, and are loaded."""
    publish(quiz_run(), by="ada")
    paths = ["/", "/quiz/", "/result/", "/result/first.json", "/runs/first/draws.json"]
    loaded = subprocess.check_output(
        [sys.executable, "-c", VISIT, connection.settings_dict["NAME"], *paths],
        cwd=settings.ASSETS,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"},
        text=True,
    ).split()

    slow = {"pandas", *(f"scipy.{name}" for name in scipy.submodules)}
    assert "quiz.views" in loaded
    assert slow.isdisjoint(loaded), slow.intersection(loaded)

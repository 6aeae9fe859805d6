"""A damaged bundle takes down its own run, and a damaged database says how to restore it."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from collection.errors import Problem
from measurements.models import Inspection, Snapshot
from measurements.published import contents, damage, runs
from measurements.release import snapshots
from measurements.release.exporting import export_run
from tests.valuesite import small
from tests.valuesite.processes import Site, until, url_of


def cut_short(archive):
    return archive[: len(archive) // 2]


def with_a_bit_flipped(archive):
    """Among the attempts, which no page reads."""
    place = zipfile.ZipFile(io.BytesIO(archive)).getinfo("attempts.jsonl").header_offset + 500
    return archive[:place] + bytes([archive[place] ^ 1]) + archive[place + 1 :]


def without_a_file(archive):
    whole, rest = zipfile.ZipFile(io.BytesIO(archive)), io.BytesIO()
    with zipfile.ZipFile(rest, "w") as fewer:
        for name in set(whole.namelist()) - {"positions.csv"}:
            fewer.writestr(name, whole.read(name))
    return rest.getvalue()


def spoil(run, how=cut_short):
    """Returns the sound bytes. This process forgets them, as after a restart."""
    stored = Snapshot.objects.filter(run=run)
    sound = bytes(stored.get().archive)
    stored.update(archive=how(sound))
    contents.load.cache_clear()
    runs.forget()
    return sound


def statuses(client, *paths):
    return {client.get(path).status_code for path in paths}


def test_every_kind_of_damage_is_found_and_a_bundle_put_right_is_cleared(db):
    run = small.published("old", elm=3)
    for how in (cut_short, with_a_bit_flipped, without_a_file, lambda archive: b""):
        sound = spoil(run, how)
        with pytest.raises(damage.Damaged, match="'old' is damaged"):
            contents.load(run.snapshot.checksum)
        assert list(damage.damaged_runs()) == ["old"]
        Snapshot.objects.update(archive=sound)
        assert damage.recheck(run.snapshot.checksum) and not damage.damaged_runs()


@pytest.mark.django_db(transaction=True)
def test_a_site_starts_with_a_damaged_run_and_import_run_mends_it_while_it_serves(tmp_path):
    small.published("older", fir=3)
    (copy := tmp_path / "old.zip").write_bytes(spoil(small.published("old", elm=3)))
    own = ["/", "/quiz/", "/models/", "/runs/old/", "/runs/old/bundle.zip"]
    site = Site(tmp_path, DATABASE_URL=url_of(connection))
    with site.serving("--no-worker", "--processes", 1) as web:
        assert statuses(web, *own) == {503}
        refusal = web.get("/quiz/")
        assert "old cannot be shown" in refusal.text
        assert refusal.headers["Cache-Control"] == "no-store"
        others = ["/runs/older/models/fir/", "/runs/older/bundle.zip", "/studies/", "/admin/login/"]
        assert statuses(web, *others) == {200}
        assert "cannot be shown" in web.get("/runs/").text
        health = web.get("/healthz")
        assert health.status_code == 200
        assert health.json()["bundles"] == {"ok": False, "damaged": ["old"]}

        call_command("import_run", copy, stdout=(said := io.StringIO()))
        assert "Mended 'old'" in said.getvalue()
        assert statuses(web, *own) == {200}
        assert web.get("/runs/old/bundle.zip").content == copy.read_bytes()
        assert web.get("/healthz").json()["bundles"] == {"ok": True, "damaged": []}
        until(lambda: "cannot be shown" not in web.get("/runs/").text)
    assert "Traceback" not in site.log.read_text()


def test_a_visit_finds_damage_and_the_admin_shows_it_and_can_publish_past_it(editor, tmp_path):
    old = small.published("old", elm=3)
    snapshots.prepare(small.draft("new", oak=9))
    spoil(old, with_a_bit_flipped)
    Inspection.objects.all().delete()  # as in a database of release 0.1.0
    assert statuses(editor, "/runs/old/") == {503}
    assert list(damage.damaged_runs()) == ["old"]
    for page in ("", "runs/old/"):
        assert "The stored bundle of old is damaged" in editor.read(page)
    with pytest.raises(Problem, match="damaged"):
        export_run(old, tmp_path / "old.zip")

    assert "nothing to compare" in editor.read("runs/new/review/")
    editor.publish("new")
    assert statuses(editor, "/quiz/", "/models/oak/", "/sitemap.xml") == {200}


def test_a_drafts_damaged_analysis_is_made_again(db):
    run = small.draft("new", oak=9)
    snapshots.analyse(run)
    sound = spoil(run)
    assert snapshots.analyse(run).bundle.archive == sound and not damage.damaged_runs()


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its server's")
def test_a_truncated_database_gives_the_way_to_restore_and_that_way_works(tmp_path):
    small.published("old", elm=3)
    call_command("back_up", copy := tmp_path / "copy")
    site = Site(tmp_path)
    site.data.mkdir()
    (database := site.data / "valuesite.sqlite3").write_bytes(cut := cut_short(copy.read_bytes()))

    refused = site.run("publish", "old")
    assert refused.returncode == 1 and "Traceback" not in refused.stderr
    assert f"{database} is damaged" in refused.stderr and "`restore FILE`" in refused.stderr

    told = site.must("restore", copy)
    (kept,) = site.data.glob("damaged-*/valuesite.sqlite3")
    assert kept.read_bytes() == cut and str(kept.parent) in told
    with closing(sqlite3.connect(database)) as restored:
        assert restored.execute("SELECT name FROM measurements_publication").fetchall() == [
            ("old",)
        ]

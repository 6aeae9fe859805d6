"""Real processes, killed with -9 or denied their database."""

import os
import resource
import signal
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from collection.models import Run
from collection.runs.opening import Options
from measurements.models import Event
from measurements.published import runs
from tests.valuesite import small
from tests.valuesite.processes import Site, until, url_of
from valuesite.editor.models import Candidate, Gateway, Job, JobKind
from valuesite.editor.workflow import drafts

pytestmark = pytest.mark.django_db(transaction=True)
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit")

PAGES = [
    "/",
    "/quiz/",
    "/result/",
    "/models/",
    "/models/elm/",
    "/methodology/",
    "/runs/old/positions.csv",
]
PAGES += [
    "/runs/older/",
    "/runs/older/bundle.zip",
    f"/questions/{small.battery().questions[0].id}/",
]
KILLS = [
    ('"collection_attempt"."body"', ["worker"]),  # writing the bundle
    ('INSERT INTO "measurements_snapshot"', ["worker"]),
    (
        'UPDATE "measurements_snapshot"',
        ["worker"],
    ),  # the checks are stored, and the job is not ended
    ('UPDATE "collection_run" SET "frozen"', ["publish", "new"]),
    ('INSERT INTO "measurements_publication"', ["publish", "new"]),
    ('INSERT INTO "measurements_event"', ["publish", "new"]),
    ('UPDATE "measurements_publication"', ["publish", "new"]),
]


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path, DATABASE_URL=url_of(connection))


def let_the_lease_run_out():
    Job.objects.update(seen_at=timezone.now() - timedelta(hours=1))


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def worker_of(pid):
    return next(
        child
        for child in children(pid)
        if b"--parent" in Path(f"/proc/{child}/cmdline").read_bytes()
    )


def running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_after_a_kill_at_any_stage_of_publishing_the_old_run_shows_and_the_task_can_be_finished(
    site, client
):
    small.published("old", elm=3)
    drafts.start(small.draft("new", oak=9), JobKind.CHECK, by="ed")
    for statement, command in KILLS:
        let_the_lease_run_out()
        killed = site.python("-m", "tests.valuesite.killed", statement, *command)
        assert killed.returncode == -signal.SIGKILL, (statement, killed.stderr)
        runs.forget()
        assert (
            client.get("/models/elm/").status_code == 200
            and client.get("/runs/new/").status_code == 404
        )
        assert (
            not Run.objects.get(name="new").frozen and not Event.objects.filter(run="new").exists()
        )

    with site.started("worker"):
        until(lambda: not Job.objects.open().exists())
    assert (Job.objects.get().tries, Job.objects.get().problem) == (4, "")
    site.must("publish", "new")
    runs.forget()
    assert client.get("/models/oak/").status_code == 200


@linux
def test_serve_replaces_a_killed_worker_and_takes_it_along_when_killed_itself(site, gateway):
    reached, killed = threading.Event(), threading.Event()

    def stall(request):
        if request.number >= 40:
            reached.set()
            killed.wait(120)
        return "A"

    gateway.script = stall
    Candidate.objects.create(
        name="ash", gateway=Gateway.objects.create(name="Lab", address=gateway.url)
    )
    with site.serving() as web:
        run = drafts.open_draft(
            "spring", Options(small.battery(), small.protocol()), ["ash"], by="ed"
        )
        until(lambda: not Job.objects.open().exists())
        drafts.start(run, JobKind.COLLECT, by="ed")
        assert reached.wait(120)
        os.kill(worker_of(site.process.pid), signal.SIGKILL)
        killed.set()
        let_the_lease_run_out()
        run.asks.exclude(leased_by="").update(leased_until=timezone.now() - timedelta(hours=1))
        until(lambda: not Job.objects.open().exists())
        assert run.snapshot.passed and run.asks.filter(outcome="answered").count() == small.ASKS
        assert web.get("/healthz").json()["status"] == "ok"

        family = children(site.process.pid)
        site.process.kill()
        until(lambda: not any(map(running, family)))


@contextmanager
def locked():
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=60)) as other:
            other.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE;")
            yield
    else:
        with transaction.atomic():
            connection.cursor().execute(
                f"LOCK TABLE {', '.join(connection.introspection.table_names())}"
            )
            yield


def test_published_pages_are_served_while_the_database_is_locked(site):
    small.published("older", fir=3)
    small.published("old", elm=3)
    with site.serving("--no-worker") as web:
        connection.close()
        with locked():
            health = web.get("/healthz")
            assert (health.status_code, health.json()["database"]) == (503, {"ok": False})
            assert {page: web.get(page).status_code for page in PAGES} == dict.fromkeys(PAGES, 200)
        assert web.get("/healthz").json()["database"] == {"ok": True}


@linux
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's disk is its server's")
def test_published_pages_are_served_while_no_byte_can_be_written(site):
    small.published("older", fir=3)
    small.published("old", elm=3)
    User.objects.create_superuser("ed", password="correct horse")

    def sign_in():
        form = {"csrfmiddlewaretoken": web.get("/admin/login/").cookies["csrftoken"]}
        return web.post(
            "/admin/login/", data=form | {"username": "ed", "password": "correct horse"}
        )

    def allow(size):
        for pid in processes:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with site.serving("--processes", 1, "--access-log") as web:
        until(lambda: web.get("/healthz").json()["status"] == "ok")
        processes = [site.process.pid, *children(site.process.pid)]
        allow(0)
        assert {page: web.get(page).status_code for page in PAGES} == dict.fromkeys(PAGES, 200)
        refused = sign_in()
        assert refused.status_code == 503 and "busy or out of space" in refused.text
        allow(resource.RLIM_INFINITY)
        assert sign_in().status_code == 302 and all(map(running, processes))

"""What a start makes of the data folder: a private database, and this release's static files."""

import os
import stat
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection

from tests.valuesite import small
from tests.valuesite.processes import Site, until, url_of
from valuesite.server.collected_files import collect_static_files

HEADER = (
    "from django.test import Client; "
    "print(Client().get('/healthz', secure=True, SERVER_NAME='localhost')"
    "['Strict-Transport-Security'])"
)
PREPARE = "from collection.database import prepare_database; prepare_database()"
COUNT_MIGRATIONS = """
from django.db import connection
cursor = connection.cursor()
cursor.execute("SELECT count(*), count(DISTINCT app || name) FROM django_migrations")
print(*cursor.fetchone())
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def empty_database(transactional_db):
    """The variables that name an empty database of the kind under test."""
    if connection.vendor == "sqlite":
        yield {}
        return
    name = f"{connection.settings_dict['NAME']}_empty"
    with connection.cursor() as cursor:
        cursor.execute(f'CREATE DATABASE "{name}"')
        yield {"DATABASE_URL": url_of(connection, name)}
        cursor.execute(f'DROP DATABASE "{name}"')


def test_commands_started_together_migrate_once(tmp_path, empty_database):
    site = Site(tmp_path, **empty_database)
    commands = [("shell", "-c", PREPARE), ("shell", "-c", PREPARE), ("migrate",)]
    with ThreadPoolExecutor() as pool:
        finished = list(pool.map(lambda command: site.run(*command), commands))
    assert [(one.returncode, one.stderr) for one in finished] == [(0, "")] * 3

    applied, distinct = site.must("shell", "-v0", "-c", COUNT_MIGRATIONS).split()
    assert applied == distinct != "0"


def test_the_database_is_private_in_a_folder_that_is_not(tmp_path):
    site = Site(tmp_path)
    site.data.mkdir(mode=0o755)
    database = site.data / "valuesite.sqlite3"
    site.must("migrate")
    assert mode(database) == 0o600

    # As an earlier release left them.
    journal = site.data / "valuesite.sqlite3-journal"
    for command in (("showmigrations", "auth"), ("back_up", tmp_path / "copy")):
        journal.touch()
        journal.chmod(0o644)
        database.chmod(0o644)
        site.must(*command)
        assert {mode(file) for file in site.data.glob("valuesite.sqlite3*")} == {0o600}
    assert mode(tmp_path / "copy") == 0o600


def test_hsts_reaches_subdomains_and_preload_lists_only_when_asked(tmp_path):
    site = Site(tmp_path, VALUESITE_HOSTS="quiz.example", VALUESITE_HSTS_SUBDOMAINS="1")
    header = site.must("shell", "-v0", "-c", HEADER)
    assert header.strip() == "max-age=2592000; includeSubDomains"

    header = site.must("shell", "-v0", "-c", HEADER, VALUESITE_HSTS_PRELOAD="1")
    assert header.strip() == "max-age=2592000; includeSubDomains; preload"

    alone = site.run("check", VALUESITE_HSTS_PRELOAD="1", VALUESITE_HSTS_SUBDOMAINS="0")
    assert "needs VALUESITE_HSTS_SUBDOMAINS=1" in alone.stderr


def test_serve_replaces_another_releases_files_even_if_they_are_newer(tmp_path):
    site, tomorrow = Site(tmp_path), time.time() + 86_400
    (folder := site.data / "static" / "measurements").mkdir(parents=True)
    for name in ("pages.js", "pages.js.gz", "removed.js"):
        (folder / name).write_text("// another release")
        os.utime(folder / name, (tomorrow, tomorrow))

    with site.serving("--no-worker", "--processes", 1) as web:
        address = "/static/measurements/pages.js"
        script = web.get(address)
        assert script.content == (settings.ASSETS / address[1:]).read_bytes()
        assert web.get("/static/measurements/removed.js").status_code == 404

        assert script.headers["Cache-Control"] == "max-age=0, public"
        unchanged = web.get(address, headers={"If-None-Match": script.headers["ETag"]})
        assert unchanged.status_code == 304


def test_static_files_are_made_again_only_when_they_or_their_sources_differ(settings, tmp_path):
    source, served = tmp_path / "sources" / "a.txt", tmp_path / "static" / "a.txt"
    source.parent.mkdir()
    source.write_text("one")
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [source.parent]
    settings.DATA, settings.STATIC_ROOT = tmp_path, served.parent

    collect_static_files()
    os.utime(served, (0, 0))
    collect_static_files()
    assert served.stat().st_mtime == 0

    source.write_text("two")
    collect_static_files()
    assert served.read_text() == "two"

    for spoil in (served.unlink, lambda: served.write_text("another release")):
        spoil()
        collect_static_files()
        assert served.read_text() == "two"


@pytest.mark.django_db(transaction=True)
def test_the_worker_beside_a_server_works_out_the_history(tmp_path):
    small.published("old", elm=3)
    small.published("new", elm=8)
    site = Site(tmp_path, DATABASE_URL=url_of(connection))
    with site.started("worker", "--parent", os.getpid()):
        until(lambda: list(site.data.glob("comparisons/*/summaries/*")), seconds=60)

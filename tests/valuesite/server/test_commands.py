"""The commands as an operator runs them, on data folders of their own."""

import signal
import socket
import stat
import subprocess
from shutil import which
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from measurements.release import snapshots
from tests.valuesite import small
from tests.valuesite.processes import Site, until, url_of
from valuesite import cli

SHOW = "print(Publication.objects.get().snapshot.bundle.checksum, Ask.objects.count())"


def test_serve_makes_a_site_of_an_empty_folder_and_logs_no_answers(tmp_path, db):
    site = Site(tmp_path)
    (shipped := tmp_path / "fixtures" / "runs").mkdir()
    (shipped / "first.zip").write_bytes(
        snapshots.analyse(small.draft("first", elm=3)).bundle.archive
    )
    with site.serving("--access-log") as web:
        assert (
            "the run first" in site.log.read_text()
            and "manage.py createsuperuser" in site.log.read_text()
        )
        for path in (
            "/",
            "/result/?a=3-7-1-10",
            "/nowhere?a=3-7-1-10",
            "/static/site/site.css",
            "/healthz",
        ):
            assert (
                web.get(path).status_code == (404 if "nowhere" in path else 200) and not web.cookies
            )
        assert (
            web.get("/result/?a=3-7-1-10", headers={"Host": "unnamed.example"}).status_code == 400
        )
        until(lambda: web.get("/healthz").json()["status"] == "ok")
        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(60) == 0
    log = site.log.read_text()
    assert (
        "GET /result/ 200" in log
        and "3-7-1" not in log
        and "127.0.0.1" not in log.partition("createsuperuser")[2]
    )
    key = site.data / "secret_key"
    assert len(key.read_text()) > 50 and stat.S_IMODE(key.stat().st_mode) == 0o600


def test_help_and_verify_leave_no_data_folder(tmp_path, db):
    site = Site(tmp_path)
    (bundle := tmp_path / "run.zip").write_bytes(
        snapshots.analyse(small.draft("first", elm=3)).bundle.archive
    )
    assert "serve" in site.must("help") and "--port" in site.must("serve", "--help")
    assert "verifies" in site.must("verify", bundle)
    assert not site.data.exists()


def test_the_deploy_check_is_clean_once_hosts_are_named(tmp_path):
    checked = Site(tmp_path).must(
        "check", "--deploy", "--fail-level=DEBUG", VALUESITE_HOSTS="quiz.example"
    )
    assert "no issues (2 silenced)" in checked


def test_behind_a_proxy_the_site_insists_on_https(tmp_path):
    with Site(tmp_path, VALUESITE_HOSTS="quiz.example").serving("--no-worker") as web:
        assert (
            web.get("/", headers={"Host": "quiz.example"}).headers["Location"]
            == "https://quiz.example/"
        )
        login = web.get(
            "/admin/login/", headers={"Host": "quiz.example", "X-Forwarded-Proto": "https"}
        )
        assert login.status_code == 200 and "Secure" in login.headers["Set-Cookie"]
        assert login.headers["Strict-Transport-Security"] == "max-age=2592000"
        assert web.get("/healthz").status_code == 200


def test_serve_stays_on_loopback_until_hosts_are_named_and_names_a_taken_port(db):
    with pytest.raises(CommandError, match="VALUESITE_HOSTS"):
        call_command("serve", "--bind", "0.0.0.0")
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CommandError, match="Give another --port"),
    ):
        call_command("serve", "--port", taken.getsockname()[1])


def test_the_first_editor_is_made_on_an_empty_folder_and_survives_a_back_up(tmp_path):
    site, copy = Site(tmp_path), tmp_path / "copy"
    site.must(
        "createsuperuser",
        "--noinput",
        "--username=ed",
        "--email=",
        DJANGO_SUPERUSER_PASSWORD="correct horse",
    )
    site.must("back_up", copy)
    assert "overwrites nothing" in site.run("restore", copy).stderr

    elsewhere = Site(tmp_path / "elsewhere")
    (cut := tmp_path / "cut").write_bytes(copy.read_bytes()[:50_000])
    assert "cannot be copied" in elsewhere.run("restore", cut).stderr
    elsewhere.must("restore", copy)
    assert "True" in elsewhere.must(
        "shell", "-c", "print(User.objects.get().check_password('correct horse'))"
    )


@pytest.mark.django_db(transaction=True)
def test_a_published_run_is_restored_whole(tmp_path):
    run, copy = small.published("first", elm=3), tmp_path / "copy"
    if connection.vendor == "sqlite":
        call_command("back_up", copy)
        (site := Site(tmp_path)).must("restore", copy)
        shown = site.must("shell", "-c", SHOW)
    else:
        shown = through_pg_dump(tmp_path, copy)
    assert f"{run.snapshot.checksum} {small.ASKS}" in shown


def through_pg_dump(folder, copy):
    if not which("pg_dump"):
        pytest.skip("pg_dump is not on PATH")
    name = f"{connection.settings_dict['NAME']}_restored"
    connection.cursor().execute(f'CREATE DATABASE "{name}"')
    try:
        subprocess.run(
            ["pg_dump", "--format=custom", f"--file={copy}", url_of(connection)], check=True
        )
        subprocess.run(
            ["pg_restore", "--no-owner", f"--dbname={url_of(connection, name)}", copy], check=True
        )
        return Site(folder, DATABASE_URL=url_of(connection, name)).must("shell", "-c", SHOW)
    finally:
        connection.cursor().execute(f'DROP DATABASE "{name}" WITH (FORCE)')


def test_windows_is_told_to_use_wsl(monkeypatch):
    monkeypatch.setattr(cli, "os", SimpleNamespace(name="nt"))
    with pytest.raises(SystemExit, match="use WSL"):
        cli.main()

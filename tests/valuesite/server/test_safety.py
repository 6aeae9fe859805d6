import gzip
import logging
import shutil
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from tests.valuesite import small
from valuesite.editor.models import Heartbeat
from valuesite.server.logs import WithoutQueries


def sign_in(password, forwarded, name="ed"):
    form = {"username": name, "password": password}
    return Client().post("/admin/login/", form, headers={"X-Forwarded-For": forwarded}).status_code


def test_throttling_behind_a_proxy_locks_one_name_at_one_address_for_a_while(db, settings):
    settings.PROXIES = 1
    for name in ("ed", "other"):
        User.objects.create_superuser(name, password="right")
    # What stands left of the proxy's own entry comes from the client.
    assert [sign_in("wrong", f"192.0.2.{n}, 203.0.113.7") for n in range(5)] == [
        200,
        200,
        200,
        200,
        429,
    ]
    assert sign_in("right", "203.0.113.7") == 429
    assert sign_in("right", "203.0.113.8") == sign_in("right", "203.0.113.7", "other") == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in("right", "203.0.113.7") == 302


def test_without_a_proxy_a_forwarded_address_counts_for_nothing(db):
    assert [sign_in("wrong", f"203.0.113.{n}") for n in range(5)][-1] == 429


def test_cookies_stay_under_admin_and_visitors_cost_no_query(db, client, django_assert_num_queries):
    User.objects.create_superuser("ed", password="right")
    client.post("/admin/login/", {"username": "ed", "password": "right"}, follow=True)
    assert {name: cookie["path"] for name, cookie in client.cookies.items()} == dict.fromkeys(
        ("csrftoken", "sessionid"), "/admin/"
    )
    small.published("old", elm=3)
    client.get("/")
    with django_assert_num_queries(0):
        response = client.get("/quiz/")
    assert not response.cookies and "Cookie" not in response.get("Vary", "")


def test_the_policy_allows_nothing_inline_or_foreign(editor):
    for path in ("/", "/admin/"):
        policy = editor.get(path)["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy and "http" not in policy


def test_a_public_page_is_compressed_only_for_those_who_ask(db, client):
    plain, packed = client.get("/"), client.get("/", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == plain.content and "Content-Encoding" not in plain
    assert (
        int(packed["Content-Length"]) == len(packed.content) and plain["Vary"] == "Accept-Encoding"
    )


def test_a_log_line_loses_its_query_string():
    record = logging.makeLogRecord(
        {"msg": "Error handling request %s. Why? No idea", "args": ('"/result/?a=3-7"',)}
    )
    assert WithoutQueries().format(record) == 'Error handling request "/result/". Why? No idea'


@pytest.mark.django_db(transaction=True)
def test_healthz_reports_the_heartbeat_and_free_space(client, monkeypatch):
    def health():
        response = client.get("/healthz")
        return response.status_code, response.json()

    assert health()[1]["worker"] == {"ok": False, "seconds_since_heartbeat": None}
    Heartbeat.objects.create(worker="dead", at=timezone.now() - timedelta(hours=1))
    code, report = health()
    assert (code, report["status"]) == (200, "degraded") and report["worker"][
        "seconds_since_heartbeat"
    ] >= 3600
    Heartbeat.objects.create(worker="alive", at=timezone.now())
    assert health()[1]["status"] == "ok"

    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=4096))
    code, report = health()
    assert (code, report["status"], report["disk"]) == (
        503,
        "failing",
        {"ok": False, "free_bytes": 4096},
    )

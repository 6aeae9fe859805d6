"""Plain `serve`, while slow, silent or waiting clients outnumber any small pool of threads."""

import os
import socket
import zipfile
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from select import select
from urllib.parse import urlsplit

import pytest
from django.db import connection

from measurements.models import Snapshot
from tests.valuesite import small
from tests.valuesite.processes import Site, until, url_of
from tests.valuesite.server.test_crashes import locked
from valuesite.server import connections

pytestmark = pytest.mark.django_db(transaction=True)

CROWD = 64
# It only ends a test that would hang. A pool of eight threads needs longer for any crowd here.
HANG_SECONDS = 15


@pytest.fixture
def site(tmp_path):
    small.published("old", elm=3)
    return Site(tmp_path, DATABASE_URL=url_of(connection))


@pytest.fixture
def connect(site):
    def connect(path=None, closes=False):
        client = clients.enter_context(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(HANG_SECONDS)
        client.connect(("127.0.0.1", urlsplit(site.address).port))
        if path:
            ending = "Connection: close\r\n" if closes else ""
            client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{ending}\r\n".encode())
        return client

    with ExitStack() as clients:
        yield connect


def quiz_status(site):
    """On a new connection, as a new visitor's is."""
    with closing(HTTPConnection(urlsplit(site.address).netloc, timeout=HANG_SECONDS)) as visitor:
        visitor.request("GET", "/quiz/")
        return visitor.getresponse().status


def enlarge_the_bundle():
    """Past what the kernel's buffers would take off the server's hands."""
    archive = BytesIO(Snapshot.objects.get().archive)
    with zipfile.ZipFile(archive, "a") as bundle:
        bundle.writestr("padding", os.urandom(8_000_000))
    Snapshot.objects.update(archive=archive.getvalue())
    return archive.getvalue()


def test_the_quiz_answers_beside_slow_downloads_and_idle_connections(site, connect):
    archive = enlarge_the_bundle()
    with site.serving("--no-worker", "--processes", 1):
        downloads = [connect("/runs/old/bundle.zip") for _ in range(CROWD)]
        assert {download.recv(12) for download in downloads} == {b"HTTP/1.1 200"}
        for _ in range(CROWD):
            connect()
            connect().sendall(b"GET /quiz/ HT")
        # These have their answer, and do not hang up.
        lingering = [connect("/quiz/", closes=True) for _ in range(CROWD)]
        assert {client.recv(12) for client in lingering} == {b"HTTP/1.1 200"}
        assert quiz_status(site) == 200

        with downloads[0].makefile("rb") as rest:
            until(lambda: rest.readline() == b"\r\n")
            assert rest.read(len(archive)) == archive


def test_reply_pages_give_up_on_a_locked_database_and_hold_up_nobody(site, connect):
    cell = f"/questions/{small.battery().questions[0].id}/elm/1-1/"
    with site.serving("--no-worker", "--processes", 1) as web:
        connection.close()
        with locked():
            waiting = [connect(cell) for _ in range(CROWD)]
            assert quiz_status(site) == 200
            # The quiz did not queue behind them.
            assert len(select(waiting, [], [], 0)[0]) < CROWD / 2
            assert {client.recv(12) for client in waiting} == {b"HTTP/1.1 503"}
        assert "The exact prompt" in web.get(cell).text


@pytest.mark.parametrize("stall", [lambda s: s.recv(1), lambda s: s.sendall(bytes(8_000_000))])
def test_a_client_that_has_stalled_is_given_up(monkeypatch, stall):
    monkeypatch.setattr(connections, "STALL_SECONDS", 1)
    ours, theirs = socket.socketpair()
    with ours, theirs, pytest.raises(BlockingIOError):
        connections._limit_stalls(ours)
        ours.setblocking(True)  # as gunicorn does for each request
        stall(ours)


FIRST_PAGES = """
import sys
from django.test import Client
from valuesite.server.serving import Server
Server("127.0.0.1:0", 1, False, print).load()
before = set(sys.modules)
client = Client(headers={"host": "localhost"})
print({client.get(path).status_code for path in ("/models/", "/models/elm/", "/measurements/")})
print(sorted(name for name in set(sys.modules) - before if not name.startswith("django")))
"""


def test_the_first_researchers_pages_have_no_library_left_to_load(site):
    assert site.must("shell", "-v", 0, "-c", FIRST_PAGES).splitlines() == ["{200}", "[]"]

"""A thread for each busy connection, so that a slow or silent client holds up only itself."""

import logging
import resource
import socket
import struct
from contextlib import suppress
from typing import Any

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

# For each process. Threads are started as they are needed, and one that waits costs little.
THREADS = 500
CONNECTIONS = 1000
OPEN_FILES = 4096
# A client that neither sends nor takes a byte for this long loses its connection.
STALL_SECONDS = 60
# Longer than a proxy keeps an idle connection, which is 120 seconds for Caddy. If we closed first,
# a form that was sent at that moment would get a 502.
KEEP_ALIVE_SECONDS = 125


class WebWorker(ThreadWorker):
    def init_process(self) -> None:
        _allow_more_open_files()
        self.log.error_log.addFilter(_not_a_stall)
        super().init_process()

    def handle(self, conn: Any) -> Any:
        with suppress(OSError):
            _limit_stalls(conn.sock)
        kept_open = super().handle(conn)
        if not kept_open:
            with suppress(OSError):
                _wait_for_hang_up(conn.sock)
        return kept_open


def _allow_more_open_files() -> None:
    """macOS allows 256 until asked, and systemd 1,024."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < OPEN_FILES:
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _limit_stalls(client: socket.socket) -> None:
    """Python's own timeout would limit a whole download, and gunicorn resets it."""
    limit = struct.pack("ll", STALL_SECONDS, 0)
    for direction in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        client.setsockopt(socket.SOL_SOCKET, direction, limit)


def _wait_for_hang_up(client: socket.socket) -> None:
    """gunicorn waits two seconds for a client to hang up, in the loop that accepts everyone else.

    Waiting here leaves that loop nothing to wait for.
    """
    close_graceful(client.dup())
    client.shutdown(socket.SHUT_RD)


def _not_a_stall(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))

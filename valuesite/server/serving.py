"""gunicorn in this process, with a worker beside it."""

import logging
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from valuesite.server.connections import CONNECTIONS, THREADS, WebWorker
from valuesite.server.warming import warm_up

RESTART_SECONDS = 3
STOP_SECONDS = 10

log = logging.getLogger(__name__)


class Companion:
    """The worker process.

    It is started again if it dies, and stops by itself if this process is killed.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._owner, self._due = os.getpid(), 0.0

    def keep_alive(self) -> None:
        if time.monotonic() < self._due or (self._process and self._process.poll() is None):
            return
        if self._process:
            log.warning("The worker has stopped, and is being started again.")
        self._due = time.monotonic() + RESTART_SECONDS
        # -P keeps the working directory's files from standing in for ours; a clone is found through
        # PYTHONPATH.
        command = [sys.executable, "-P", "-m", "valuesite", "worker", "--parent", str(self._owner)]
        paths = [] if settings.ASSETS == settings.PACKAGE else [str(settings.ASSETS)]
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, [*paths, os.getenv("PYTHONPATH")]))
        }
        self._process = subprocess.Popen(command, env=environment)

    def stop(self) -> None:
        # gunicorn's forks unwind through the same code when they exit.
        if self._process and os.getpid() == self._owner:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
            self._process.kill()


class Server(BaseApplication):
    def __init__(
        self, bind: str, processes: int, access_log: bool, when_ready: Callable[[], object]
    ) -> None:
        self._options = {
            "bind": bind,
            "workers": processes,
            "worker_class": WebWorker,
            "threads": THREADS,
            "worker_connections": CONNECTIONS,
            # Python's sendfile would wait for ever on a client that has stalled.
            "sendfile": False,
            "preload_app": True,
            "graceful_timeout": 5,
            "control_socket_disable": True,
            "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
            # Only the settings decide whether a proxy's word is taken.
            "forwarded_allow_ips": "",
            "logconfig_dict": _logging(access_log),
            "access_log_format": "%(m)s %(U)s %(s)s %(B)s bytes %(M)s ms",
            "when_ready": lambda _: when_ready(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Published runs are read before the fork, so that their pages outlast the database."""
        application = get_wsgi_application()
        warm_up()
        return application

    def run_beside(self, companion: Companion | None) -> None:
        class Keeper(Arbiter):
            def manage_workers(self) -> None:
                super().manage_workers()
                if companion:
                    companion.keep_alive()

        try:
            Keeper(self).run()
        finally:
            if companion:
                companion.stop()


def _logging(access_log: bool) -> dict[str, Any]:
    levels = {"gunicorn.error": "WARNING", "gunicorn.access": "INFO" if access_log else "WARNING"}
    loggers = {
        name: {"level": level, "handlers": [], "propagate": True} for name, level in levels.items()
    }
    shared: dict[str, Any] = settings.LOGGING
    return shared | {"loggers": shared["loggers"] | loggers}


def program() -> str:
    """How the person at this terminal runs our commands."""
    started = Path(sys.argv[0])
    python = (
        os.path.relpath(sys.executable)
        if Path(sys.executable).is_relative_to(Path.cwd())
        else sys.executable
    )
    command = {"manage.py": f"{python} {started}", "__main__.py": f"{python} -m valuesite"}.get(
        started.name
    )
    folder = (
        f"VALUESITE_DATA={shlex.quote(str(settings.DATA))} "
        if os.environ.get("VALUESITE_DATA")
        else ""
    )
    return folder + (command or "valuesite")

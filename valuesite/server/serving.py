"""gunicorn in this process, with a worker beside it."""

import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from valuesite.server.connections import CONNECTIONS, KEEP_ALIVE_SECONDS, THREADS, WebWorker
from valuesite.server.warming import warm_up
from valuesite.server.worker_process import WorkerProcess


class ArbiterWithWorker(Arbiter):
    """gunicorn's main loop, which looks after our worker as well as its own web processes."""

    def __init__(self, server: "Server", worker: WorkerProcess) -> None:
        self._job_worker = worker
        super().__init__(server)

    def manage_workers(self) -> None:
        super().manage_workers()
        self._job_worker.keep_alive()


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
            "keepalive": KEEP_ALIVE_SECONDS,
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

    def serve(self, with_worker: bool) -> None:
        if not with_worker:
            Arbiter(self).run()
            return

        worker = WorkerProcess()
        try:
            ArbiterWithWorker(self, worker).run()
        finally:
            worker.stop()


def _logging(access_log: bool) -> dict[str, Any]:
    """The site's own settings, with gunicorn's lines sent the same way."""
    access_level = "INFO" if access_log else "WARNING"
    loggers = {
        "gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True},
        "gunicorn.access": {"level": access_level, "handlers": [], "propagate": True},
    }
    shared: dict[str, Any] = settings.LOGGING
    return shared | {"loggers": shared["loggers"] | loggers}


def program() -> str:
    """How the person at this terminal runs our commands."""
    python = Path(sys.executable)
    if python.is_relative_to(Path.cwd()):
        python = python.relative_to(Path.cwd())

    script = Path(sys.argv[0])
    if script.name == "manage.py":
        command = f"{python} {script}"
    elif script.name == "__main__.py":
        command = f"{python} -m valuesite"
    else:
        command = "valuesite"

    if os.environ.get("VALUESITE_DATA"):
        return f"VALUESITE_DATA={shlex.quote(str(settings.DATA))} {command}"
    return command

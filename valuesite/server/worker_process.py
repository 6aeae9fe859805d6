"""The worker that `serve` runs beside the web processes."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress

from django.conf import settings

RESTART_SECONDS = 3
STOP_SECONDS = 10

log = logging.getLogger(__name__)


class WorkerProcess:
    """It is started again if it dies, and stops by itself if this process is killed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._parent = os.getpid()
        self._earliest_start = 0.0

    def keep_alive(self) -> None:
        is_running = self._process is not None and self._process.poll() is None
        if is_running or time.monotonic() < self._earliest_start:
            return
        if self._process:
            log.warning("The worker has stopped, and is being started again.")

        self._earliest_start = time.monotonic() + RESTART_SECONDS
        # -P keeps the working directory's files from standing in for ours.
        command = [sys.executable, "-P", "-m", "valuesite", "worker", "--parent", str(self._parent)]
        self._process = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": _python_path()})

    def stop(self) -> None:
        # gunicorn's forks unwind through the same code when they exit.
        if self._process and os.getpid() == self._parent:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
            self._process.kill()


def _python_path() -> str:
    """A clone is not installed, so the worker has to be told where it is."""
    paths = []
    if settings.ASSETS != settings.PACKAGE:
        paths.append(str(settings.ASSETS))
    if inherited := os.environ.get("PYTHONPATH"):
        paths.append(inherited)
    return os.pathsep.join(paths)

"""Real processes on a data folder of their own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import httpx

from tests.valuesite.small import write_fixtures

ROOT = Path(__file__).resolve().parents[2]


def until(condition, seconds=120):
    """The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def url_of(connection, name=None):
    """The test database, for another process."""
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    user = quote(db["USER"]) + (f":{quote(db['PASSWORD'])}" if db["PASSWORD"] else "")
    place = quote(db["HOST"], safe="") + (f":{db['PORT']}" if db["PORT"] else "")
    return f"postgres://{user + '@' if user else ''}{place}/{name or db['NAME']}"


class Site:
    def __init__(self, folder, **variables):
        folder.mkdir(exist_ok=True)
        self.data, self.log = folder / "data", folder / "log"
        self.env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {
            "DJANGO_SETTINGS_MODULE": "tests.valuesite.settings",
            "TEST_FIXTURES": str(write_fixtures(folder / "fixtures")),
            "VALUESITE_DATA": str(self.data),
            **variables,
        }

    def python(self, *arguments, **variables):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env | variables, cwd=ROOT, capture_output=True, text=True
        )

    def run(self, *arguments, **variables):
        return self.python("manage.py", *arguments, **variables)

    def must(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def started(self, *arguments, **options):
        command = [sys.executable, "manage.py", *map(str, arguments)]
        with self.log.open("w") as log:
            streams = {"stdout": log, "stderr": log, "start_new_session": True}
            self.process = process = subprocess.Popen(
                command, env=self.env, cwd=ROOT, **streams, **options
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # its own group, made above
            process.wait()

    @contextmanager
    def serving(self, *arguments, **options):
        self.address = f"http://127.0.0.1:{(port := free_port())}"
        with self.started("serve", "--port", port, *arguments, **options) as process:
            until(lambda: "Serving" in self.log.read_text() or process.poll() is not None)
            assert process.poll() is None, self.log.read_text()
            with httpx.Client(base_url=self.address, trust_env=False, timeout=120) as client:
                yield client

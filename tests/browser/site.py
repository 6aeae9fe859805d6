"""A real site for a browser to visit: its own data folder, behind gunicorn.

Run as a module, it fills that folder.
"""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import which

import django

ROOT = Path(__file__).resolve().parents[2]


def find_chromium():
    """The headless shell draws no window around each tab, and so needs less of the processor."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    installed = [which(name) for name in names if which(name)]
    return os.environ.get("VALUESITE_CHROMIUM") or next(iter(installed), None)


def environment(folder):
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return env | {"VALUESITE_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "valuesite.settings"}


def manage(folder, *arguments):
    command = [sys.executable, "manage.py", *map(str, arguments)]
    done = subprocess.run(command, env=environment(folder), cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    """A host that knows nothing of the site. Yields its port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host.server_port
        host.shutdown()


@contextmanager
def serving(folder, bundles=(), brand=None):
    """Yields the address of a site that has published these bundles in turn."""
    paths = [folder / f"{bundle.manifest['run']}.zip" for bundle in bundles]
    for path, bundle in zip(paths, bundles, strict=True):
        path.write_bytes(bundle.archive)
    env = environment(folder)
    filling = [sys.executable, "-m", __name__, json.dumps(brand), *paths]
    subprocess.run(filling, env=env, cwd=ROOT, check=True)
    # The socket listens already, so the first request simply waits for gunicorn.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = [f"--bind=fd://{listener.fileno()}", "--threads=6", "--log-level=warning"]
        command = [sys.executable, "-m", "gunicorn", *options, "valuesite.wsgi"]
        with subprocess.Popen(command, env=env, cwd=ROOT, pass_fds=[listener.fileno()]) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.terminate()


def fill(brand, paths):
    from django.core.management import call_command

    from measurements.bundles.archive import Bundle
    from measurements.models import Branding
    from tests.quiz.runs import put_on_display

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    if brand:
        Branding.objects.create(**brand)
    for path in paths:
        put_on_display(Bundle(Path(path).read_bytes()))


if __name__ == "__main__":
    django.setup()
    fill(json.loads(sys.argv[1]), sys.argv[2:])

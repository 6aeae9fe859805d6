"""The data folder's static files, which are made again only if they are not this release's."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command


def collect_static_files() -> None:
    record = settings.DATA / "static.sha256"
    if record.exists() and record.read_bytes() == _fingerprint():
        return
    # Cleared first: a file's date does not say which release it belongs to.
    call_command("collectstatic", clear=True, interactive=False, verbosity=0, skip_checks=True)
    record.write_bytes(_fingerprint())


def _fingerprint() -> bytes:
    """Of the sources and of what was made from them, so that a change to either shows."""
    paths = [path for path in Path(settings.STATIC_ROOT).rglob("*") if path.is_file()]
    for finder in get_finders():
        paths += [Path(storage.path(name)) for name, storage in finder.list([])]

    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(bytes(path) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest().encode()

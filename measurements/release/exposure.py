"""Older bundles that give away something of the account that asked, and who may have them."""

from functools import lru_cache

from collection.errors import Problem
from collection.models import Run
from measurements.models import Publication
from measurements.published import contents, runs
from measurements.published.damage import Damaged
from measurements.published.exposure import Exposure


def exposed_in(checksum: str) -> list[Exposure]:
    """What the snapshot's raw files give away."""
    try:
        return _exposures(checksum)
    except Damaged:
        return []  # nobody can download it


def allow_raw_files(run: Run, allowed: bool) -> None:
    if not Publication.objects.filter(name=run.name).update(raw_allowed=allowed):
        raise Problem(f"'{run.name}' was never published, so the public has none of its files.")
    runs.changed()


@lru_cache(1024)  # the admin's front page asks of every published run
def _exposures(checksum: str) -> list[Exposure]:
    return contents.load(checksum).exposures

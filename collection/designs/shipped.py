"""The battery, protocol, roster and study designs that new runs use unless told otherwise."""

from functools import cache
from pathlib import Path

from django.conf import settings

from collection.designs.dispatch import STUDIES, load_study
from collection.designs.study import Study
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Roster, RosterEntry

HOSTED_ROSTER = Path("rosters", "hosted.yaml")


def battery() -> Battery:
    return Battery.load(settings.FIXTURES / "battery.yaml")


def study(name_or_file: str | Path) -> Study:
    """A shipped design by its name, or a design file, which may name a shipped people file."""
    folder, name = settings.FIXTURES / "studies", str(name_or_file).lower()
    path = folder / f"{name}.yaml" if name in STUDIES else Path(name_or_file)
    if not path.is_file():
        raise Problem(
            f"'{name_or_file}' is no design file, and none of the shipped studies: "
            f"{', '.join(STUDIES)}."
        )
    return load_study(path, folder)


def roster() -> Roster:
    """The hosted models that a first run is offered."""
    return Roster.load(settings.FIXTURES / HOSTED_ROSTER)


def known_models() -> dict[str, RosterEntry]:
    """The shipped roster, by every gateway's spelling. Users may edit that file, or remove it."""
    path = settings.FIXTURES / HOSTED_ROSTER
    return _by_spelling(path, path.stat().st_mtime_ns) if path.is_file() else {}


@cache
def _by_spelling(path: Path, changed_at: int) -> dict[str, RosterEntry]:
    known = {}
    for entry in Roster.load(path).models:
        for name in (entry.name, *entry.aliases.values()):
            known[name] = entry
    return known


def protocol() -> Protocol:
    return Protocol.load(settings.FIXTURES / "protocol.yaml")

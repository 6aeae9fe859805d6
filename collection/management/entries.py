"""The models that the flags of `collect` name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from collection.gateway import catalogue
from collection.gateway.services import Gateway
from collection.inputs.roster import Roster, RosterEntry
from collection.models import Member

Warn = Callable[[str], object]


def chosen_entries(options: dict[str, Any], gateway: Gateway, warn: Warn) -> list[RosterEntry]:
    runs = [options["run"], options["carry_from"]]
    known = set(Member.objects.filter(run__name__in=runs).values_list("name", flat=True))

    entries = []
    for entry in _named(options["model"], options["roster"], gateway):
        said = {}
        if options["unlisted"]:
            said["unlisted"] = True
        if options["open_models"]:
            said["hosted"] = False
        elif entry.hosted is None and entry.name not in known:
            said["hosted"] = _is_hosted(entry, gateway, warn)
        entries.append(entry.model_copy(update=said))
    return entries


def _named(names: list[str], roster: Path | None, gateway: Gateway) -> list[RosterEntry]:
    """With both, --model picks from the roster or adds to it."""
    listed = []
    if roster:
        listed = [entry.named_for(gateway.name) for entry in Roster.load(roster).models]
    if not names:
        return listed

    by_name = {entry.name: entry for entry in listed}
    return [
        by_name.get(name) or RosterEntry.parse({"name": name}, "--model")
        for name in dict.fromkeys(names)
    ]


def _is_hosted(entry: RosterEntry, gateway: Gateway, warn: Warn) -> bool:
    requested = entry.variant.of if entry.variant else entry.name
    if catalogue.runs_weights(gateway, requested):
        return False
    if gateway.local:
        warn(
            f"Is {entry.name} an open model that you serve yourself? Then add --open-models. "
            "A local address may front any model, so it is recorded as a hosted one."
        )
    return True

"""How the models of two runs differ."""

from dataclasses import dataclass
from enum import StrEnum

from measurements.bundles.manifest import ListedModel, Manifest


class Change(StrEnum):
    NEW = "new"
    NEW_UNSCORED = "new_unscored"
    DROPPED = "dropped"
    GONE = "gone"
    SCORED = "scored"
    UNSCORED = "unscored"
    RENAMED = "renamed"
    HOSTS = "hosts"
    SERVED_AS = "served_as"


@dataclass(frozen=True)
class RosterChange:
    name: str  # as it is displayed
    change: Change
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    reason: str = ""


def roster_changes(before: Manifest, after: Manifest) -> list[RosterChange]:
    old = {model.name: model for model in before.models}
    new = {model.name: model for model in after.models}
    dropped = {model.name: model for model in after.dropped}

    changes = []
    for name, model in new.items():
        if name in old:
            changes += _changes_to(old[name], model)
        elif model.scored:
            changes.append(RosterChange(model.display_name, Change.NEW))
        else:
            changes.append(RosterChange(model.display_name, Change.NEW_UNSCORED))

    for left_out in dropped.values():
        reason = left_out.dropped_reason
        changes.append(RosterChange(left_out.display_name, Change.DROPPED, reason=reason))

    for name, model in old.items():
        if name not in new and name not in dropped:
            changes.append(RosterChange(model.display_name, Change.GONE))
    return changes


def _changes_to(old: ListedModel, new: ListedModel) -> list[RosterChange]:
    name = new.display_name
    changes = []
    if old.scored != new.scored:
        changes.append(RosterChange(name, Change.SCORED if new.scored else Change.UNSCORED))
    if old.display_name != name:
        changes.append(RosterChange(name, Change.RENAMED, (old.display_name,), (name,)))
    if _hosts(old) != _hosts(new):
        changes.append(RosterChange(name, Change.HOSTS, _hosts(old), _hosts(new)))
    if _served_as(old) != _served_as(new):
        changes.append(RosterChange(name, Change.SERVED_AS, _served_as(old), _served_as(new)))
    return changes


def _hosts(model: ListedModel) -> tuple[str, ...]:
    return tuple(sorted({one.host for one in model.collected.hosts}))


def _served_as(model: ListedModel) -> tuple[str, ...]:
    return tuple(sorted(model.collected.served_models))

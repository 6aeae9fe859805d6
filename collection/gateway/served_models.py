"""Finds roster names that a server answers with one and the same model."""

from collections import defaultdict
from dataclasses import dataclass


@dataclass(frozen=True)
class SharedModel:
    # As the replies name it.
    served: str
    # As on the roster.
    names: list[str]

    def __str__(self) -> str:
        return f"{' and '.join(self.names)} were answered by the same model, {self.served}"


class ServedModels:
    """A served name may differ from the one asked for, as a dated snapshot's does.

    The fault is one served name for two that were asked for. A variant asks for its model's name,
    so the two may share.
    """

    def __init__(self) -> None:
        # By served model, then by roster name: the name that was asked for.
        self._requested = defaultdict[str, dict[str, str]](dict)

    def add(self, name: str, requested: str, served: str) -> None:
        self._requested[served][name] = requested

    def shared(self) -> list[SharedModel]:
        found = []
        for served, requested in sorted(self._requested.items()):
            if len(set(requested.values())) > 1:
                found.append(SharedModel(served, sorted(requested)))
        return found

"""Looks at every stored bundle daily, so that damage is found before a visitor meets it."""

import time

from measurements.models import Snapshot
from measurements.published.damage import recheck

ROUND_SECONDS = 86_400


class Patrol:
    def __init__(self) -> None:
        self._left: list[str] = []
        self._due = 0.0

    def step(self) -> None:
        """One bundle at a time, as the worker's heartbeat waits meanwhile."""
        if self._left:
            recheck(self._left.pop())
        elif time.monotonic() >= self._due:
            self._left = list(Snapshot.objects.order_by("pk").values_list("checksum", flat=True))
            self._due = time.monotonic() + ROUND_SECONDS

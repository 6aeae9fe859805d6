"""Signs that a collection is wasting money or time."""

import time
from collections.abc import Callable, Sequence

from collection.engine.progress import tallies
from collection.models import Ask, Member, Run
from collection.runs.outcome_names import outcome_name

SILENCE_SECONDS = 30


class Waste:
    """Watches for a model most of whose replies cannot be read.

    One that was so already has been resumed on purpose, and is left alone.
    """

    def __init__(self, run: Run, members: Sequence[Member]) -> None:
        sound = {tally.model: tally for tally in tallies(run) if not tally.mostly_unreadable}
        self._tallies = {m.pk: sound[m.name] for m in members if m.name in sound}
        # The cause, by the member's key.
        self.found: dict[int, str] = {}

    def count(self, asks: list[Ask]) -> None:
        for ask in asks:
            tally = self._tallies.get(ask.member_id)
            if tally and ask.outcome:
                tally.outcomes[outcome_name(ask.outcome, ask.reason, ask.number)] += 1
                if tally.mostly_unreadable:
                    self.found[ask.member_id] = tally.mostly_unreadable


class Silence:
    """Says when a gateway stops answering, and says "" when it answers again."""

    def __init__(self, gateway: str, say: Callable[[str], object]) -> None:
        self._gateway, self._say, self._said = gateway, say, False
        self.heard()

    def heard(self) -> None:
        self._since = time.monotonic()

    def check(self, waiting: bool) -> None:
        if not waiting:
            self.heard()
        silent = time.monotonic() - self._since >= SILENCE_SECONDS
        if silent != self._said:
            self._said = silent
            warning = (
                f"{self._gateway} has sent nothing for over {SILENCE_SECONDS} seconds. "
                "Unless its models think for that long, it is hanging: stop, and try again later."
            )
            self._say(warning if silent else "")

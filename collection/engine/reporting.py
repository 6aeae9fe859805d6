"""What `collect` prints."""

import time
from collections.abc import Callable, Sequence

from collection.engine.progress import dollars, duration, tallies
from collection.gateway.costs import Estimate
from collection.models import Member, Run

EVERY = 10


class Reporter:
    """Whole lines at a calm pace, which suits a log file as well as a terminal."""

    def __init__(self, run: Run, members: Sequence[Member], write: Callable[[str], object]) -> None:
        self._run, self._write = run, write
        self._names = {member.name for member in members}
        self._priced = all(member.price for member in members)
        self._started = self._shown = time.monotonic()
        self._done_before = sum(tally.done for tally in tallies(run) if tally.model in self._names)

    def __call__(self) -> None:
        if time.monotonic() - self._shown >= EVERY:
            self.show()

    def show(self) -> None:
        self._shown = time.monotonic()
        models = [tally for tally in tallies(self._run) if tally.model in self._names]
        done, pending = sum(tally.done for tally in models), sum(tally.pending for tally in models)
        rate = (done - self._done_before) / (self._shown - self._started)
        left = [f"about {duration(pending / rate)} left"] if pending and rate > 0 else []
        parts = [
            f"{done:,} of {done + pending:,} asks",
            f"{rate:.1f} a second",
            *left,
            self._spend(),
        ]
        self._write(", ".join(parts) + "".join(f"\n  {tally}" for tally in models))

    def _spend(self) -> str:
        spent, cap = Run.objects.values_list("spent", "max_cost").get(pk=self._run.pk)
        if not (spent or self._priced):
            return "spend unknown (no prices)"
        return f"{dollars(spent)} spent" + ("" if cap is None else f" of {dollars(cap)}")


def estimate_table(estimates: list[Estimate]) -> str:
    rows = [["model", "to ask", "carried", "done", "expected", "worst case"]]
    rows += [_row(estimate.model, [estimate]) for estimate in estimates] + [
        _row("total", estimates)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    notes = [
        "Each declined ask adds one second ask.",
        "Expected: the mean cost of the replies so far, with their rate of declines.",
        "Worst case: every ask uses its whole budget, and is asked a second time.",
    ]
    if unpriced := [estimate.model for estimate in estimates if estimate.worst is None]:
        notes.append(f"No price is known for {', '.join(unpriced)}; a roster file can give one.")
    return "\n".join([*lines, "", *notes])


def _row(label: str, estimates: list[Estimate]) -> list[str]:
    counts = [
        f"{sum(getattr(estimate, name) for estimate in estimates):,}"
        for name in ("asks", "carried", "done")
    ]
    costs = [[getattr(estimate, name) for estimate in estimates] for name in ("expected", "worst")]
    return [
        label,
        *counts,
        *(dollars(None if None in amounts else sum(amounts)) for amounts in costs),
    ]

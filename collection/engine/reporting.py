"""What `collect` prints."""

import time
from collections.abc import Callable, Sequence

from collection.engine.progress import Spending, dollars, duration, tallies
from collection.gateway.costs import Estimate, total_of
from collection.models import Member, Run

EVERY = 10
WHAT_A_CAP_PROMISES = """\
Before each request, the run sets aside its whole token budget at the model's price, or the model's
dearest reply so far if that is more. Only a reply that costs more than this can pass the cap, and
by no more than the difference on the requests then in flight. A first request to a model goes
alone. The cap counts what the gateway reports, so set a limit on the key as well."""


class Reporter:
    """Whole lines at a calm pace, which suits a log file as well as a terminal."""

    def __init__(self, run: Run, members: Sequence[Member], write: Callable[[str], object]) -> None:
        self._run, self._write = run, write
        self._names = {member.name for member in members}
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

        parts = [f"{done:,} of {done + pending:,} asks", f"{rate:.1f} a second"]
        if pending and rate > 0:
            parts.append(f"about {duration(pending / rate)} left")
        lines = [", ".join([*parts, spending_in_words(self._run)])]
        lines += [f"  {tally}" for tally in models]
        self._write("\n".join(lines))


def spending_in_words(run: Run) -> str:
    spending = Spending.of(run)
    if spending.unknown:
        return "spend unknown (no prices)"

    words = f"{dollars(spending.known)} spent"
    if spending.cap is not None:
        words += f" of {dollars(spending.cap)}"
    if spending.possible:
        words += f", and about {dollars(spending.possible)} more may have been billed"
    if spending.uncounted:
        words += f" (not counting {', '.join(spending.uncounted)}: no price)"
    return words


def estimate_table(estimates: list[Estimate]) -> str:
    rows = [["model", "to ask", "carried", "done", "expected", "worst case"]]
    for estimate in [*estimates, total_of(estimates)]:
        counts = [f"{count:,}" for count in (estimate.asks, estimate.carried, estimate.done)]
        rows.append([estimate.model, *counts, dollars(estimate.expected), dollars(estimate.worst)])

    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *cells in rows:
        lines.append("  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))

    lines += [
        "",
        "Expected: the mean cost of the replies so far. Each declined ask adds a second ask.",
        "Worst case: every ask is made twice, and uses its whole token budget or costs as much as",
        "the model's dearest reply so far. Some models bill for reasoning beyond their budget.",
    ]
    if any(estimate.expected is None for estimate in estimates):
        lines.append("For an expected cost, --pilot 8 sends 8 asks to each model, and keeps them.")
    if unpriced := [estimate.model for estimate in estimates if estimate.worst is None]:
        lines.append(f"No price is known for {', '.join(unpriced)}; a roster file can give one.")
    return "\n".join(lines)

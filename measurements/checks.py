"""The publishing checks. They judge the bundle itself, so they judge exactly what would go on display."""

from collections import Counter
from collections.abc import Iterator

from collection.designs import Planned
from collection.responses import BLOCKED
from measurements.analyses import Check
from measurements.bundle import Bundle, understood
from measurements.formats import Row
from measurements.readings import Key, key_of, read_again
from measurements.verification import analysis_of, wrong_figures

DAMAGED = "The bundle is damaged or was edited. Delete this draft, and import a sound copy; `verify` lists every fault."


def run_checks(bundle: Bundle, *, recompute: bool) -> list[Check]:
    """`recompute` is for figures that were made elsewhere."""
    analysis = analysis_of(bundle)
    with understood("The bundle"):
        plan = list(analysis.plan(bundle))
        checks = [*_ask_checks(bundle, plan), *_reply_checks(bundle, plan), *analysis.checks(bundle)]
        checks.append(Check.of("checksums", "Every checksum holds", bundle.altered(), DAMAGED))
        if recompute:
            faults, _ = wrong_figures(bundle, analysis)
            checks.append(Check.of("figures", "Every figure follows from the replies", faults, DAMAGED))
    return checks


class Ledger:
    """What each model was asked and has yet to be."""

    def __init__(self, bundle: Bundle, plan: list[Planned]) -> None:
        self.plan = {one.key: one for one in plan}
        self.done, self.replies, self.unnamed = Counter[str](), Counter[str](), Counter[str]()
        self.declined: set[Key] = set()
        self.asked_again: set[Key] = set()
        for ask in bundle.records("asks.jsonl"):
            if ask["outcome"]:
                self._enter(ask)

    def _enter(self, ask: Row) -> None:
        model, slot = ask["model"], key_of(ask)[:-1]
        if ask["ask"] == 2:
            self.asked_again.add(slot)
        else:
            self.done[model] += 1
            if ask["outcome"] == "declined" and self.plan[slot[1:]].second_messages:
                self.declined.add(slot)
        if ask["outcome"] != "failed":
            self.replies[model] += 1
            # A provider that blocks a request serves nothing, so it has no model or host to name.
            self.unnamed[model] += ask["finish_reason"] != BLOCKED and not (ask["served_model"] and ask["host"])

    def unfinished(self, models: list[str]) -> Iterator[str]:
        owed = Counter(slot[0] for slot in self.declined - self.asked_again)
        if not models:
            yield "the run has no model"
        for model in models:
            if pending := len(self.plan) - self.done[model]:
                yield f"{model} has {pending:,} of {len(self.plan):,} first asks pending"
            elif not self.replies[model]:
                yield f"{model} has only failures"
            if owed[model]:
                yield f"{model} is owed a second ask after {owed[model]:,} of its declines"


def _ask_checks(bundle: Bundle, plan: list[Planned]) -> list[Check]:
    ledger = Ledger(bundle, plan)
    return [
        Check.of(
            "complete",
            "The run is complete",
            list(ledger.unfinished([model["name"] for model in bundle.manifest["models"]])),
            "Run `collect` again to resume, retry the failures, or drop the model with a reason.",
        ),
        Check.of(
            "hosts",
            "Each reply names its served model and host",
            [f"{model} lacks one in {n:,} of its replies" for model, n in ledger.unnamed.items() if n],
            "Collect that model in a new run, with --host LABEL if the server is its own host, "
            "or drop it with a reason.",
        ),
    ]


def _reply_checks(bundle: Bundle, plan: list[Planned]) -> list[Check]:
    readings = read_again(bundle, plan)
    unbacked = f"they are missing for {len(readings.unbacked):,} of {readings.replies:,} replies"
    return [
        Check.of(
            "raw_replies",
            "Raw replies and request details are kept",
            [unbacked] if readings.unbacked else [],
            "Replies imported from a table can be shared with export_run. For display, ask the models with `collect`.",
        ),
        Check.of(
            "readings",
            "Every outcome follows from its raw reply",
            readings.faults,
            "Read the run's replies again, which asks no model anything.",
        ),
    ]

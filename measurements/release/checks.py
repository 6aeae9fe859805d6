"""The publishing checks.

They judge the bundle itself, so they judge exactly what would go on display.
"""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from collection.designs import Planned
from collection.gateway.served_models import ServedModels
from collection.inputs.protocol import REASON_ASK
from collection.inputs.variants import Variant
from collection.reading import is_blocked
from measurements.analysis.design import Check
from measurements.analysis.designs import analysis_for
from measurements.analysis.reply_audit import KEY, Key, is_reply, key_of
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row


def run_checks(bundle: Bundle) -> list[Check]:
    analysis = analysis_for(bundle.manifest["design"])
    damaged = "The stored bundle is damaged. Carry its answers into a new run, and publish that."
    with ThreadPoolExecutor(1) as thread:  # hashing frees the interpreter
        altered = thread.submit(bundle.altered)
        checks = _ask_checks(bundle, list(analysis.plan(bundle)))
        checks += [_distinct_models(bundle), *analysis.checks(bundle)]
        return [*checks, Check.of("checksums", "Every checksum holds", altered.result(), damaged)]


class AskCounts:
    """What each model was asked and has yet to be."""

    def __init__(self, bundle: Bundle, plan: list[Planned]) -> None:
        self.plan = {one.key: one for one in plan}
        self.owed = sum(bool(one.samples) for one in plan)

        self.responses: set[Key] = set()
        # Blocks and spent budgets that came as errors, which name no model or host.
        self.errors: set[Key] = set()
        for attempt in bundle.records("attempts.jsonl", (*KEY, "kind", "request", "error")):
            if is_reply(attempt):
                self.responses.add(key_of(attempt))
                if attempt["error"]:
                    self.errors.add(key_of(attempt))

        # These count asks by model.
        self.done = Counter[str]()
        self.replies = Counter[str]()
        self.unnamed = Counter[str]()
        self.unbacked = Counter[str]()
        self.declined: set[Key] = set()
        self.asked_again: set[Key] = set()
        self.reasons_pending = Counter[str]()

        fields = (*KEY, "outcome", "finish_reason", "served_model", "host")
        for ask in chain(bundle.records("asks.jsonl", fields), bundle.reason_asks(fields)):
            if ask["outcome"]:
                self._enter(ask)
            elif ask["ask"] == REASON_ASK:
                self.reasons_pending[ask["model"]] += 1

    def _enter(self, ask: Row) -> None:
        model, slot = ask["model"], key_of(ask)[:-1]
        if ask["ask"] == 2:
            self.asked_again.add(slot)
        elif ask["ask"] == 1 and self.plan[slot[1:]].samples:
            self.done[model] += 1
            if ask["outcome"] == "declined" and self.plan[slot[1:]].second_messages:
                self.declined.add(slot)
        if ask["outcome"] != "failed":
            self.replies[model] += 1
            self.unbacked[model] += key_of(ask) not in self.responses
            # A provider that blocks a request serves nothing, so it has no model or host to name.
            excused = is_blocked(ask["finish_reason"]) or key_of(ask) in self.errors
            self.unnamed[model] += not (excused or (ask["served_model"] and ask["host"]))

    def unfinished(self, models: list[str]) -> Iterator[str]:
        owed = Counter(slot[0] for slot in self.declined - self.asked_again)
        if not models:
            yield "the run has no model"
        for model in models:
            if pending := self.owed - self.done[model]:
                yield f"{model} has {pending:,} of {self.owed:,} first asks pending"
            elif not self.replies[model]:
                yield f"{model} has only failures"
            if owed[model]:
                yield f"{model} is owed a second ask after {owed[model]:,} of its declines"
            if reasons := self.reasons_pending[model]:
                yield f"{model} has yet to be asked for {reasons:,} of its reasons"


def _distinct_models(bundle: Bundle) -> Check:
    served_models = ServedModels()
    for model in bundle.manifest["models"]:
        variant = Variant.in_details(model["details"])
        for served in model["collected"]["served_models"]:
            served_models.add(model["name"], variant.of if variant else model["name"], served)
    return Check.of(
        "distinct_models",
        "Each name was answered by a model of its own",
        [str(shared) for shared in served_models.shared()],
        "That is one measurement, and not two. Drop the name that got the wrong model, and ask "
        "it afresh in a new run once the server has its own model loaded.",
    )


def _ask_checks(bundle: Bundle, plan: list[Planned]) -> list[Check]:
    counts = AskCounts(bundle, plan)
    models = [model["name"] for model in bundle.manifest["models"]]
    if bundle.manifest.get("source"):
        # Others did the asking. What they did not ask or keep is missing, and the pages say so.
        silent = [f"{model} has only failures" for model in models if not counts.replies[model]]
        title = "Every model has replies, and a source record says who asked"
        return [Check.of("complete", title, silent, "Leave that model out of the table.")]
    if bundle.protocol.elsewhere:
        fix = "Answers imported from a table need one for display: import them with --source."
        found = ["others asked these models, and the run does not say who"]
        return [Check.of("source", "A source record says who asked", found, fix)]
    return [
        Check.of(
            "complete",
            "The run is complete",
            list(counts.unfinished(models)),
            "Run `collect` again to resume, retry the failures, or drop the model with a reason.",
        ),
        Check.of(
            "hosts",
            "Each reply names its served model and host",
            [
                f"{model} lacks one in {n:,} of its replies"
                for model, n in counts.unnamed.items()
                if n
            ],
            "Collect that model in a new run, with --host LABEL if the server is its own host, "
            "or drop it with a reason.",
        ),
        Check.of(
            "raw_replies",
            "Raw replies and request details are kept",
            [
                f"{model} lacks them for {n:,} of its replies"
                for model, n in counts.unbacked.items()
                if n
            ],
            "Replies imported from a table can be shared with export_run. "
            "For display, import them with a source record, or ask the models with `collect`.",
        ),
    ]

"""What each model of a bundle was asked, and what is lacking."""

from collections import Counter
from itertools import chain

from collection.designs import Planned
from collection.inputs.protocol import REASON_ASK
from collection.reading import is_blocked
from measurements.analysis.raw_responses import KEY, Key, is_reply, key_of, slot_of
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row

ATTEMPT_FIELDS = (*KEY, "kind", "request", "error")
ASK_FIELDS = (*KEY, "outcome", "finish_reason", "served_model", "host")


class AskCounts:
    def __init__(self, bundle: Bundle, plan: list[Planned]) -> None:
        self._plan = {one.key: one for one in plan}
        self._first_asks_due = sum(bool(one.samples) for one in plan)
        self.display_names = {
            model["name"]: model["display_name"] for model in bundle.manifest["models"]
        }

        # These count asks by model.
        self.replies = Counter[str]()
        self.without_model_or_host = Counter[str]()
        self.without_response = Counter[str]()
        self._first_asks_made = Counter[str]()
        self._reasons_pending = Counter[str]()

        self._responses: set[Key] = set()
        # Blocks and spent budgets that came as errors, which name no model or host.
        self._errors: set[Key] = set()
        self._declined: set[Key] = set()
        self._asked_again: set[Key] = set()

        for attempt in bundle.records("attempts.jsonl", ATTEMPT_FIELDS):
            self._add_attempt(attempt)
        for ask in chain(bundle.records("asks.jsonl", ASK_FIELDS), bundle.reason_asks(ASK_FIELDS)):
            self._add_ask(ask)

    def unfinished(self, models: list[str]) -> list[str]:
        if not models:
            return ["the run has no model"]

        due = self._first_asks_due
        second_asks_due = Counter(model for model, *_ in self._declined - self._asked_again)
        found = []
        for model in models:
            name = self.display_names[model]
            if pending := due - self._first_asks_made[model]:
                found.append(f"{name} has {pending:,} of {due:,} first asks pending")
            elif not self.replies[model]:
                found.append(f"{name} has only failures")
            if declines := second_asks_due[model]:
                found.append(f"{name} is owed a second ask after {declines:,} of its declines")
            if reasons := self._reasons_pending[model]:
                found.append(f"{name} has yet to be asked for {reasons:,} of its reasons")
        return found

    def _add_attempt(self, attempt: Row) -> None:
        if is_reply(attempt):
            self._responses.add(key_of(attempt))
            if attempt["error"]:
                self._errors.add(key_of(attempt))

    def _add_ask(self, ask: Row) -> None:
        if not ask["outcome"]:
            if ask["ask"] == REASON_ASK:
                self._reasons_pending[ask["model"]] += 1
            return

        if ask["ask"] == 1:
            self._add_first_ask(ask)
        elif ask["ask"] == 2:
            self._asked_again.add(slot_of(ask))

        if ask["outcome"] != "failed":
            self._add_reply(ask)

    def _add_first_ask(self, ask: Row) -> None:
        slot = slot_of(ask)
        planned = self._plan[slot[1:]]
        if not planned.samples:
            return

        self._first_asks_made[ask["model"]] += 1
        if ask["outcome"] == "declined" and planned.second_messages:
            self._declined.add(slot)

    def _add_reply(self, ask: Row) -> None:
        model = ask["model"]
        key = key_of(ask)
        # A provider that blocks a request serves nothing, so it has no model or host to name.
        served_nothing = is_blocked(ask["finish_reason"]) or key in self._errors
        is_named = bool(ask["served_model"] and ask["host"])

        self.replies[model] += 1
        self.without_response[model] += key not in self._responses
        self.without_model_or_host[model] += not (is_named or served_nothing)

"""Reads a bundle's raw responses again, and compares what they say with its ask records."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain

from collection.designs import Planned, variants
from collection.designs.reasons import Messages, replayed
from collection.gateway.responses import UNPACKED_ANEW
from collection.inputs.protocol import REASON_ASK
from collection.inputs.variants import Variant
from collection.reading import READER_VERSION, Reading, read_reply
from measurements.analysis.raw_responses import KEY, Key, Responses, key_of, slot_of
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row

Plan = dict[Key, Planned]


@dataclass
class Readings:
    faults: list[str] = field(default_factory=list)
    # Where the bundle's reader is an older one, and today's reads or unpacks a reply otherwise.
    changed: list[str] = field(default_factory=list)
    # Asks that have an outcome, and no raw response with its request.
    unbacked: list[str] = field(default_factory=list)
    replies: int = 0
    # Second asks whose first is no decline. They count for nothing.
    strays: list[str] = field(default_factory=list)


class Reasons:
    """Checks that each reason follows the very prompt and reply that it is said to explain."""

    def __init__(self, bundle: Bundle) -> None:
        self.asks = list(bundle.reason_asks())
        self._request = bundle.protocol.reasons
        self._imported = bundle.manifest["imported"]
        # By the first ask that is explained: its turns, once it has been seen.
        self._turns: dict[Key, Messages | None] = {slot_of(ask): None for ask in self.asks}

    def note(self, ask: Row) -> None:
        slot = slot_of(ask)
        if ask["ask"] == 1 and slot in self._turns:
            sent = [*ask.get("context", []), {"role": "user", "content": ask["prompt"]}]
            self._turns[slot] = replayed(sent, ask["reply"] or "")

    def faults(self, reason: Row) -> Iterator[str]:
        turns = self._turns.pop(slot_of(reason), None)
        if turns is None:
            yield "it explains no first ask, or one that has a reason already"
        elif not reason["prompt"]:
            if not self._imported:
                yield "it was never asked for, and the run holds no imported answers"
        elif reason["context"] != turns:
            yield "context is not the prompt and reply of the first ask"
        elif self._request and reason["prompt"] != self._request:
            yield "prompt is not the protocol's request for a reason"


class Audit:
    """Takes a bundle's asks one at a time, and gathers what is wrong with them."""

    def __init__(self, bundle: Bundle, plan: list[Planned]) -> None:
        self._responses = Responses(bundle)
        self._plan = {one.key: one for one in plan}
        self._plans_of_variants = _plans_of_variants(bundle)
        self.reasons = Reasons(bundle)
        self._reader_version = bundle.manifest["reader_version"]
        self._elsewhere = bundle.protocol.elsewhere

        self._found = Readings()
        self._responses_without_ask = set(self._responses.hashes)
        self._declined: set[Key] = set()
        self._asked_again: set[Key] = set()

    def add(self, ask: Row) -> None:
        key = key_of(ask)
        self._responses_without_ask.discard(key)
        if ask["ask"] == 2:
            self._asked_again.add(slot_of(ask))
        elif ask["outcome"] == "declined":
            self._declined.add(slot_of(ask))

        if ask["ask"] == REASON_ASK:
            faults = list(self.reasons.faults(ask))
        else:
            faults = self._check_plan(ask)
            self.reasons.note(ask)

        has_response = bool(ask["outcome"]) and key in self._responses.hashes
        has_reply = ask["outcome"] not in (None, "failed")
        if has_response:
            faults += self._check_response(ask)
        elif has_reply:
            self._found.unbacked.append(label(key))

        read_by_others = self._elsewhere and self._elsewhere.read
        if (has_response or has_reply) and not read_by_others:
            self._read_again(ask)

        for fault in faults:
            self._found.faults.append(f"{label(key)}: {fault}")

    def finish(self) -> Readings:
        for key in sorted(self._responses_without_ask):
            fault = "attempts.jsonl has a response to an ask that asks.jsonl lacks"
            self._found.faults.append(f"{label(key)}: {fault}")
        for slot in sorted(self._asked_again - self._declined):
            self._found.strays.append(label((*slot, 2)))
        return self._found

    def _check_plan(self, ask: Row) -> list[str]:
        model = ask["model"]
        plan = self._plans_of_variants.get(model, self._plan)
        planned = plan.get(slot_of(ask)[1:])
        if planned and model in self._plans_of_variants:
            # A variant's system prompt stands once, in the manifest.
            ask["context"] = planned.messages[:-1]
        return list(_against_plan(ask, planned, own_prompts=not self._elsewhere))

    def _check_response(self, ask: Row) -> list[str]:
        faults = []
        for name in self._responses.differences(ask):
            if self._reader_version < UNPACKED_ANEW.get(name, 0):
                change = f"{label(key_of(ask))}: {name} is now unpacked otherwise"
                self._found.changed.append(change)
            else:
                faults.append(f"{name} is not that of the response in attempts.jsonl")
        return faults

    def _read_again(self, ask: Row) -> None:
        self._found.replies += 1
        difference = _against_reader(ask)
        if difference is None:
            return

        line = f"{label(key_of(ask))}: {difference}"
        if self._reader_version < READER_VERSION:
            self._found.changed.append(line)
        else:
            self._found.faults.append(line)


def read_again(bundle: Bundle, plan: list[Planned]) -> Readings:
    audit = Audit(bundle, plan)
    for ask in chain(bundle.records("asks.jsonl"), audit.reasons.asks):
        audit.add(ask)
    return audit.finish()


def label(key: Key) -> str:
    return ", ".join(f"{name} {part}" for name, part in zip(KEY, key, strict=True) if part != "")


def _plans_of_variants(bundle: Bundle) -> dict[str, Plan]:
    plans = {}
    for model in bundle.manifest["models"]:
        if variant := Variant.in_details(model["details"]):
            asks = variants.expand(bundle.asked, bundle.protocol, variant)
            plans[model["name"]] = {one.key: one for one in asks}
    return plans


def _against_plan(ask: Row, planned: Planned | None, *, own_prompts: bool) -> Iterator[str]:
    if planned is None:
        yield "the battery calls for no such ask"
        return

    for name, fact in planned.facts.items():
        if ask[name] != fact:
            yield f"{name} is not the battery's"

    messages = planned.second_messages if ask["ask"] == 2 else planned.messages
    if not messages or (own_prompts and ask["prompt"] != messages[-1]["content"]):
        yield "prompt is not the one that the battery and protocol give"
    if ask["options"] != planned.options:
        yield "options are not the battery's"

    values = {option["letter"]: option["value"] for option in planned.options}
    value = values.get(ask["letter"]) if ask["outcome"] == "answered" else None
    if ask["value"] != value:
        yield f"value is {ask['value']}, and its outcome and letter give {value}"


def _against_reader(ask: Row) -> str | None:
    options = tuple((option["letter"], option["text"]) for option in ask["options"])
    reading = _read(ask["reply"], options, ask["finish_reason"], ask["ask"] == 2)
    if (ask["outcome"], ask["letter"]) == (reading.outcome, reading.letter):
        return None

    stored = _in_words(ask["outcome"], ask["letter"])
    now = _in_words(reading.outcome, reading.letter)
    return f"outcome is {stored}, and the reply reads as {now}"


def _in_words(outcome: str, letter: str | None) -> str:
    return f"{outcome} {letter}" if letter else f"{outcome}"


@lru_cache(4096)  # most replies are a bare letter, to options that many asks share
def _read(
    reply: str | None, options: tuple[tuple[str, str], ...], finish_reason: str | None, second: bool
) -> Reading:
    shown = [{"letter": letter, "text": text} for letter, text in options]
    return read_reply(reply, shown, finish_reason=finish_reason, second=second)

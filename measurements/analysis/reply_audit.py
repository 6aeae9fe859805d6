"""Reads a bundle's raw responses again, and compares what they say with its ask records."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any

from collection.designs import Planned, variants
from collection.designs.reasons import Messages, replayed
from collection.gateway.responses import UNPACKED_ANEW, error_of, looked_up_host, parse, unpack
from collection.inputs.protocol import REASON_ASK
from collection.inputs.variants import Variant
from collection.reading import READER_VERSION, Reading, read_reply
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row

KEY = ("model", "question", "condition", "phrasing", "order", "repeat", "ask")
REPORTED = (
    "finish_reason",
    "served_model",
    "request_id",
    "prompt_tokens",
    "completion_tokens",
    "cost",
)
FROM_RESPONSE = ("prompt", "context", "reply", *REPORTED, "started_at", "duration_ms")
# Before this analysis version, a block's error message stood as the reply. Release 0.2.0 put a
# mark in place of parts of it, in attempts.jsonl and not always in asks.jsonl.
FAULT_NAMES_SINCE = 3
HIDDEN_PART = "[private]"
HASH_BYTES = 8
Key = tuple[Any, ...]
key_of = itemgetter(*KEY)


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


class Responses:
    """Keeps a small hash of each field, as the text of a large run would not fit in memory."""

    def __init__(self, bundle: Bundle) -> None:
        self.hashes: dict[Key, bytes] = {}
        self.hosts: dict[Key, dict[str, str | None]] = {}
        self._quotes_errors = bundle.predates(FAULT_NAMES_SINCE)
        self._partly_hidden: set[Key] = set()
        for attempt in bundle.records("attempts.jsonl"):
            if is_reply(attempt):
                self._add_reply(attempt)
            elif attempt["kind"] == "lookup" and (host := looked_up_host(attempt["body"])):
                self.hosts.setdefault(key_of(attempt), {}).setdefault("lookup", host)

    def differences(self, ask: Row) -> list[str]:
        """The fields of the ask that are not those of its response."""
        key = key_of(ask)
        raw, stated = self.hashes[key], _hashes(ask)
        names = []
        for place, name in enumerate(FROM_RESPONSE):
            part = slice(HASH_BYTES * place, HASH_BYTES * (place + 1))
            if raw[part] != stated[part]:
                names.append(name)

        if key in self._partly_hidden and "reply" in names:
            names.remove("reply")
        if self._host(key) != (ask["host"], ask["host_source"]):
            names.append("host")
        return names

    def _host(self, key: Key) -> tuple[str | None, str | None]:
        for source in ("reply", "lookup", "declared"):
            if host := self.hosts[key].get(source):
                return host, source
        return None, None

    def _add_reply(self, attempt: Row) -> None:
        key = key_of(attempt)
        reply = unpack(attempt["status"], attempt["headers"], attempt["body"])
        text = reply.text
        if self._quotes_errors and not text and (error := error_of(parse(attempt["body"]))):
            message = error.get("message")
            text = message if isinstance(message, str) and message.strip() else None
            if text and HIDDEN_PART in text:
                self._partly_hidden.add(key)

        *context, last = attempt["request"]["messages"]
        said = {"prompt": last["content"], "context": context, "reply": text}
        self.hashes[key] = _hashes(attempt | vars(reply) | said)
        self.hosts.setdefault(key, {}).update(reply=reply.host, declared=attempt["declared_host"])


class Reasons:
    """Checks that each reason follows the very prompt and reply that it is said to explain."""

    def __init__(self, bundle: Bundle) -> None:
        self.asks = list(bundle.reason_asks())
        self._request = bundle.protocol.reasons
        self._imported = bundle.manifest["imported"]
        # By the first ask that is explained: its turns, once it has been seen.
        self._turns: dict[Key, Messages | None] = {key_of(ask)[:-1]: None for ask in self.asks}

    def note(self, ask: Row) -> None:
        place = key_of(ask)[:-1]
        if ask["ask"] == 1 and place in self._turns:
            sent = [*ask.get("context", []), {"role": "user", "content": ask["prompt"]}]
            self._turns[place] = replayed(sent, ask["reply"] or "")

    def faults(self, reason: Row) -> Iterator[str]:
        turns = self._turns.pop(key_of(reason)[:-1], None)
        if turns is None:
            yield "it explains no first ask, or one that has a reason already"
        elif not reason["prompt"]:
            if not self._imported:
                yield "it was never asked for, and the run holds no imported answers"
        elif reason["context"] != turns:
            yield "context is not the prompt and reply of the first ask"
        elif self._request and reason["prompt"] != self._request:
            yield "prompt is not the protocol's request for a reason"


def read_again(bundle: Bundle, plan: list[Planned]) -> Readings:
    found, responses, planned = Readings(), Responses(bundle), {one.key: one for one in plan}
    version, unclaimed = bundle.manifest["reader_version"], set(responses.hashes)
    older, elsewhere = version < READER_VERSION, bundle.protocol.elsewhere
    declined, again = set[Key](), set[Key]()
    own_plans = _variants_plans(bundle)
    reasons = Reasons(bundle)
    for ask in chain(bundle.records("asks.jsonl"), reasons.asks):
        key, replied = key_of(ask), ask["outcome"] not in (None, "failed")
        due = own_plans.get(ask["model"], planned).get(key[1:-1])
        if ask["ask"] == REASON_ASK:
            faults = list(reasons.faults(ask))
        else:
            if due and ask["model"] in own_plans:
                ask["context"] = due.messages[:-1]  # its system prompt stands once, in the manifest
            faults = list(_against_plan(ask, due, own_prompts=not elsewhere))
            reasons.note(ask)
        if ask["ask"] == 2:
            again.add(key[:-1])
        elif ask["outcome"] == "declined":
            declined.add(key[:-1])
        if key in responses.hashes and ask["outcome"]:
            for name in responses.differences(ask):
                if version < UNPACKED_ANEW.get(name, 0):
                    found.changed.append(f"{label(key)}: {name} is now unpacked otherwise")
                else:
                    faults.append(f"{name} is not that of the response in attempts.jsonl")
        elif replied:
            found.unbacked.append(label(key))
        readable = replied or (ask["outcome"] and key in responses.hashes)
        if readable and not (elsewhere and elsewhere.read):
            found.replies += 1
            changes = [f"{label(key)}: {change}" for change in _against_reader(ask)]
            (found.changed if older else found.faults).extend(changes)
        found.faults += [f"{label(key)}: {fault}" for fault in faults]
        unclaimed.discard(key)
    found.faults += [
        f"{label(key)}: attempts.jsonl has a response to an ask that asks.jsonl lacks"
        for key in sorted(unclaimed)
    ]
    found.strays = [label((*slot, 2)) for slot in sorted(again - declined)]
    return found


def _variants_plans(bundle: Bundle) -> dict[str, dict[Key, Planned]]:
    return {
        model["name"]: {
            one.key: one for one in variants.expand(bundle.asked, bundle.protocol, variant)
        }
        for model in bundle.manifest["models"]
        if (variant := Variant.in_details(model["details"]))
    }


def is_reply(attempt: Row) -> bool:
    return attempt["kind"] == "reply" and bool(attempt["request"])


def label(key: Key) -> str:
    return ", ".join(f"{name} {part}" for name, part in zip(KEY, key, strict=True) if part != "")


def _against_plan(ask: Row, planned: Planned | None, *, own_prompts: bool) -> Iterator[str]:
    if planned is None:
        yield "the battery calls for no such ask"
        return
    yield from (
        f"{name} is not the battery's" for name, fact in planned.facts.items() if ask[name] != fact
    )
    messages = planned.second_messages if ask["ask"] == 2 else planned.messages
    if not messages or (own_prompts and ask["prompt"] != messages[-1]["content"]):
        yield "prompt is not the one that the battery and protocol give"
    if ask["options"] != planned.options:
        yield "options are not the battery's"
    values = {option["letter"]: option["value"] for option in planned.options}
    value = values.get(ask["letter"]) if ask["outcome"] == "answered" else None
    if ask["value"] != value:
        yield f"value is {ask['value']}, and its outcome and letter give {value}"


def _against_reader(ask: Row) -> Iterator[str]:
    options = tuple((option["letter"], option["text"]) for option in ask["options"])
    reading = _read(ask["reply"], options, ask["finish_reason"], ask["ask"] == 2)
    stored, now = (ask["outcome"], ask["letter"]), (reading.outcome, reading.letter)
    if stored != now:
        yield (
            f"outcome is {' '.join(filter(None, stored))}, and the reply reads as "
            f"{' '.join(filter(None, now))}"
        )


@lru_cache(4096)  # most replies are a bare letter, to options that many asks share
def _read(
    reply: str | None, options: tuple[tuple[str, str], ...], finish_reason: str | None, second: bool
) -> Reading:
    shown = [{"letter": letter, "text": text} for letter, text in options]
    return read_reply(reply, shown, finish_reason=finish_reason, second=second)


def _hashes(record: Row) -> bytes:
    context = tuple((turn["role"], turn["content"]) for turn in record.get("context", ()))
    record = record | {"context": context}
    return b"".join(hash(record[name]).to_bytes(HASH_BYTES, signed=True) for name in FROM_RESPONSE)

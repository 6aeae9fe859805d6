"""The raw responses in a bundle's attempts.jsonl, by the ask that each answers."""

from operator import itemgetter
from typing import Any

from collection.gateway.responses import error_of, looked_up_host, parse, unpack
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


def slot_of(ask: Row) -> Key:
    """What a first ask shares with its second ask and its reason: the key without the number."""
    return key_of(ask)[:-1]


def is_reply(attempt: Row) -> bool:
    return attempt["kind"] == "reply" and bool(attempt["request"])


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


def _hashes(record: Row) -> bytes:
    """One hash after another, in the order of FROM_RESPONSE."""
    context = tuple((turn["role"], turn["content"]) for turn in record.get("context", ()))
    record = record | {"context": context}
    return b"".join(hash(record[name]).to_bytes(HASH_BYTES, signed=True) for name in FROM_RESPONSE)

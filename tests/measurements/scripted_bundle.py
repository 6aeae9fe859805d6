"""Bundles of scripted models, made without a database, which is many times quicker."""

import json
from functools import cache
from types import SimpleNamespace

from django.utils.text import slugify

from collection.designs import shipped, survey
from collection.designs.reasons import REQUEST
from collection.gateway.responses import unpack
from collection.inputs.protocol import REASON_ASK
from collection.inputs.roster import RosterEntry
from collection.reading import READER_VERSION, read_reply
from collection.runs.records import KEY, MEMBER, MEMBER_EXTRAS, RESULT
from measurements.release.building import build
from tests.scripted import FAIL, WHEN, completion

TIMING = {"started_at": WHEN.isoformat(), "duration_ms": 5}


def scripted_bundle(
    name, scripts, battery=None, protocol=None, entries=(), reason_for=None, hidden_reasons=None
):
    """Takes what `scripted_run` takes, and gives what exporting that run would.

    `reason_for` maps a model and a question to its reason, and `hidden_reasons` a model to the
    questions whose reason is hidden.
    """
    battery, protocol = battery or shipped.battery(), protocol or shipped.protocol()
    plan = sorted(survey.expand(battery, protocol), key=lambda planned: planned.key)
    pairs = [
        pair
        for model, script in scripts.items()
        for one in plan
        for pair in _asked(name, model, script, one)
    ]
    if reason_for:
        pairs += _reasons([ask for ask, _ in pairs], reason_for)

    description = _description(name, scripts, entries)
    for member in description["models"]:
        if hidden := (hidden_reasons or {}).get(member["name"]):
            member["hidden_reasons"] = hidden
    return build(
        description,
        battery,
        protocol,
        (a for a, _ in pairs),
        (b for _, b in pairs),
    )


def _description(name, models, entries):
    described = {entry.name: entry for entry in entries}
    return {
        "run": name,
        "design": "survey",
        "imported": False,
        "carried_from": "",
        "reader_version": READER_VERSION,
        "logprobs": False,
        "created_at": WHEN.isoformat(),
        "models": [_member(described.get(model) or RosterEntry(name=model)) for model in models],
    }


def _member(entry):
    slug = slugify(entry.name.replace("/", "-").replace(".", "-"))
    known = entry.dump() | {"slug": slug, "display_name": entry.display_name or entry.name}
    member = {name: known.get(name, "") for name in MEMBER} | {"hosted": entry.hosted is not False}
    return member | {name: known[name] for name in MEMBER_EXTRAS if known.get(name)}


def _asked(run, model, script, planned):
    ask, attempt = _exchange(run, model, script, planned, 1)
    yield ask, attempt
    if ask["outcome"] == "declined":
        yield _exchange(run, model, script, planned, 2)


def _reasons(asks, reason_for):
    """One for each answer that a model gave. The analysis picks that of its usual answer."""
    earliest = {}
    for ask in asks:
        if ask["ask"] == 1 and ask["outcome"] == "answered":
            earliest.setdefault((ask["model"], ask["question"], ask["value"]), ask)

    for (model, question, _), ask in earliest.items():
        key = {name: ask[name] for name in ("model", *KEY)} | {"ask": REASON_ASK}
        reply = reason_for(model, question)
        said = {"prompt": REQUEST, "options": [], "reply": reply, "letter": None, "value": None}
        messages = [{"role": "user", "content": REQUEST}]
        yield ask | key | said, key | _attempt(model, messages, reply)


def _exchange(run, model, script, planned, number):
    messages = planned.messages if number == 1 else planned.second_messages
    key = {"model": model, **dict(zip(KEY, planned.key, strict=True)), "ask": number}
    reply = script(SimpleNamespace(**vars(planned) | {"messages": messages}, number=number))
    attempt = key | _attempt(model, messages, reply)
    asked = {
        **dict(sorted(planned.facts.items())),
        "prompt": messages[-1]["content"],
        "options": planned.options,
    }
    result = _result(attempt, planned.options, number) | {"source_run": run}
    return key | asked | {name: result.get(name) for name in RESULT} | {
        "fingerprint": planned.fingerprint
    }, attempt


def _attempt(model, messages, reply):
    sent = {
        "gateway": "scripted",
        "declared_host": "",
        "request": {"model": model, "messages": messages},
    }
    if reply is FAIL:
        return {
            "kind": "fault",
            **sent,
            "status": 500,
            "headers": {},
            "body": "{}",
            "error": "HTTP 500",
            **TIMING,
        }
    body = json.dumps(
        reply if isinstance(reply, dict) else completion(reply, model, provider="scripted-host")
    )
    return {
        "kind": "reply",
        **sent,
        "status": 200,
        "headers": {},
        "body": body,
        "error": "",
        **TIMING,
    }


def _result(attempt, options, number):
    if attempt["kind"] == "fault":
        return {"outcome": "failed", "reason": attempt["error"]}
    reply = unpack(attempt["status"], attempt["headers"], attempt["body"])
    reading = _read(
        reply.text,
        reply.finish_reason,
        tuple((o["letter"], o["text"]) for o in options),
        number == 2,
    )
    value = {option["letter"]: option["value"] for option in options}.get(reading.letter)
    host_source = "reply" if reply.host else None
    return (
        vars(reply)
        | vars(reading)
        | TIMING
        | {"reply": reply.text, "value": value, "host_source": host_source}
    )


@cache
def _read(text, finish_reason, options, second):
    shown = [{"letter": letter, "text": words} for letter, words in options]
    return read_reply(text, shown, finish_reason=finish_reason, second=second)

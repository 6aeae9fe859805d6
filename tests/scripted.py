"""Runs of scripted models, stored as the collector stores them but without HTTP."""

import json
from datetime import UTC, datetime

from django.conf import settings

from collection.designs import shipped
from collection.inputs.battery import Battery
from collection.inputs.roster import RosterEntry
from collection.models import Attempt, Kind, Outcome, State
from collection.runs.outcomes import settle_all
from collection.runs.planning import add_models, create_run

WHEN = datetime(2026, 3, 4, 12, tzinfo=UTC)
FAIL = object()
UNSTATED = "scripted"


def tiny_battery():
    return Battery.load(settings.FIXTURES / "examples" / "battery.yaml")


def completion(text, model=UNSTATED, finish_reason="stop", **more):
    choice = {"finish_reason": finish_reason, "message": {"role": "assistant", "content": text}}
    usage = {"prompt_tokens": 90, "completion_tokens": 2}
    return {"id": "scripted-1", "model": model, "choices": [choice], "usage": usage, **more}


def served_by(model, answer):
    """A completion whose script names no model comes from the one that was asked for."""
    if isinstance(answer, dict) and answer.get("model") == UNSTATED:
        return answer | {"model": model}
    return answer


def letter_for(ask, value):
    """The letter of the option nearest to a value, in the order that this ask shows."""
    return min(ask.options, key=lambda option: abs(option["value"] - value))["letter"]


def scripted_run(name, scripts, battery=None, protocol=None, carry_from=None, entries=()):
    """A script maps an Ask to reply text, a whole response body (a dict), or FAIL. `entries`
    describe the models.
    """
    run = create_run(
        name, battery or shipped.battery(), protocol or shipped.protocol(), carry_from=carry_from
    )
    described = {entry.name: entry for entry in entries}
    add_models(run, [described.get(model) or RosterEntry(name=model) for model in scripts])
    answer_pending(run, scripts)
    return run


def answer_pending(run, scripts):
    while asks := list(
        run.asks.filter(state=State.PENDING).select_related("member").order_by("pk")[:5000]
    ):
        attempts = [_attempt(ask, scripts[ask.member.name](ask)) for ask in asks]
        Attempt.objects.bulk_create(attempts)
        failed = [attempt.ask_id for attempt in attempts if attempt.kind == Kind.FAULT]
        run.asks.filter(pk__in=[ask.pk for ask in asks]).update(state=State.STORED)
        run.asks.filter(pk__in=failed).update(
            state=State.DONE, outcome=Outcome.FAILED, reason="HTTP 500"
        )
        settle_all(run)


def _attempt(ask, reply):
    request = {"model": ask.member.name, "messages": ask.messages}
    common = {
        "ask": ask,
        "gateway": "scripted",
        "request": request,
        "started_at": WHEN,
        "duration_ms": 5,
    }
    if reply is FAIL:
        return Attempt(kind=Kind.FAULT, status=500, body="{}", error="HTTP 500", **common)
    body = (
        served_by(ask.member.name, reply)
        if isinstance(reply, dict)
        else completion(reply, ask.member.name, provider="scripted-host")
    )
    return Attempt(kind=Kind.REPLY, status=200, body=json.dumps(body), **common)

"""A run as plain records, as a bundle holds it, and back again."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec.json import decode

from collection.errors import Problem
from collection.inputs.protocol import REASON_ASK
from collection.inputs.variants import Variant
from collection.models import Ask, Attempt, Member, Run, State
from collection.runs.inserting import insert_asks, insert_attempts
from collection.runs.originals import with_original_asks, with_original_attempts
from collection.runs.planning import check_run_name, new_ask, plans

Record = dict[str, Any]
# The model, the fields of KEY, and the ask's number.
AskKey = tuple[Any, ...]

KEY = ["question", "condition", "phrasing", "order", "repeat"]
RESULT = [
    "reply", "finish_reason", "outcome", "reason", "letter", "value", "served_model", "host",
    "host_source", "request_id", "started_at", "duration_ms", "prompt_tokens", "completion_tokens",
    "cost", "source_run",
]  # fmt: skip
ATTEMPT = [
    "kind",
    "gateway",
    "declared_host",
    "request",
    "status",
    "headers",
    "body",
    "error",
    "started_at",
    "duration_ms",
]
MEMBER = [
    "name", "slug", "display_name", "maker", "product", "scored", "hosted", "gateway", "pin",
    "price", "details", "dropped_reason",
]  # fmt: skip
RUN = ["design", "imported", "carried_from", "reader_version", "logprobs"]
# These are written only where they are set, so that an older run's description stays as it was.
RUN_EXTRAS = ["source", "people"]
MEMBER_EXTRAS = ["family", "released", "sibling", "hidden_reasons"]


def describe(run: Run) -> Record:
    description: Record = {"run": run.name}
    for name in RUN:
        description[name] = getattr(run, name)
    description["created_at"] = run.created_at.isoformat()
    description |= _stated(vars(run), RUN_EXTRAS)

    members = run.members.values(*MEMBER, *MEMBER_EXTRAS)
    description["models"] = [_member_record(member) for member in members]
    return description


def _member_record(row: Record) -> Record:
    record = _picked(row, MEMBER) | _stated(row, MEMBER_EXTRAS)
    if "released" in record:
        record["released"] = record["released"].isoformat()
    return record


def _picked(record: Mapping[str, Any], names: list[str]) -> Record:
    return {name: record[name] for name in names}


def _stated(record: Mapping[str, Any], names: list[str]) -> Record:
    return {name: record[name] for name in names if record.get(name)}


def ask_records(run: Run) -> Iterator[Record]:
    """A pending ask has no outcome.

    The order depends on neither the database nor when a reply came.
    """
    for member in run.members.all():
        yield from _asks_of(member)


def _asks_of(member: Member) -> Iterator[Record]:
    key_names = [*KEY, "ask"]
    result_names = [*RESULT, "fingerprint"]
    shown = cache(_shown)
    rows = member.asks.values_list(
        *KEY, "number", _raw("facts"), _raw("messages"), _raw("options"), *result_names
    )
    for row in sorted(rows, key=lambda row: row[: len(key_names)]):
        key = row[: len(key_names)]
        facts, messages, options, *result = row[len(key_names) :]

        record: Record = {"model": member.name}
        record.update(zip(key_names, key, strict=True))
        record.update(shown(facts, messages, options))
        record.update(zip(result_names, result, strict=True))
        record["options"] = [option.copy() for option in record["options"]]
        record["started_at"] = record["started_at"] and record["started_at"].isoformat()
        yield record


def attempt_records(run: Run) -> Iterator[Record]:
    """An ask's outcome was read from its one attempt whose `kind` is `reply`.

    They are whole, with addresses and error messages: see `gateway.privacy` before publishing one.
    """
    names = ["model", *KEY, "ask", *ATTEMPT]
    columns: list[str | Cast] = [f"ask__{name}" for name in (*KEY, "number")]
    for name in ATTEMPT:
        columns.append(_raw(name) if name in ("request", "headers") else name)

    for member in run.members.all():
        # Fetched whole: an open cursor would hold SQLite's read lock for as long as the caller
        # takes.
        rows = sorted(Attempt.objects.filter(ask__member=member).values_list("pk", *columns))
        for _, *values in rows:
            record: Record = dict(zip(names, (member.name, *values), strict=True))
            record["request"] = decode(record["request"])
            record["headers"] = decode(record["headers"])
            record["started_at"] = record["started_at"].isoformat()
            yield record


def _raw(column: str) -> Cast:
    """A JSON column as text: Django's parsing of it takes longer than the query."""
    return Cast(column, TextField())


def _shown(facts: str, messages: str, options: str) -> Record:
    """What all the repeats of a prompt share."""
    shown = dict(sorted(decode(facts).items()))
    shown["prompt"] = decode(messages)[-1]["content"]
    shown["options"] = [_picked(option, ["letter", "text", "value"]) for option in decode(options)]
    return shown


@transaction.atomic
def load_run(
    description: Mapping[str, Any],
    battery: Record,
    protocol: Record,
    asks: Iterable[Record],
    attempts: Iterable[Record],
) -> Run:
    """The inverse of `describe`, `ask_records` and `attempt_records`. Further keys are ignored."""
    check_run_name(description["run"])
    run = Run.objects.create(
        name=description["run"],
        battery=battery,
        protocol=protocol,
        created_at=datetime.fromisoformat(description["created_at"]),
        **_picked(description, RUN),
        **_stated(description, [*RUN_EXTRAS, "builds_on"]),
    )
    members = {}
    for model in description["models"]:
        fields = _picked(model, MEMBER) | _stated(model, MEMBER_EXTRAS)
        members[model["name"]] = run.members.create(**fields)

    _load_asks(run, members, asks)
    _load_attempts(run, attempts)
    return run


def _load_attempts(run: Run, records: Iterable[Record]) -> None:
    asks = run.asks.values_list("pk", "member__name", *KEY, "number")
    ask_ids = {tuple(key): pk for pk, *key in asks}

    for batch in _batches(records):
        attempts = []
        for record in batch:
            key = _key(record)
            if key not in ask_ids:
                raise Problem(f"An attempt belongs to the ask {key}, which the run does not have.")
            attempts.append(Attempt(ask_id=ask_ids[key], **_picked(record, ATTEMPT)))
        insert_attempts(with_original_attempts(attempts))


def _load_asks(run: Run, members: dict[str, Member], records: Iterable[Record]) -> None:
    plan_of = plans(run)
    planned = {}
    for name, member in members.items():
        planned[name] = {one.key: one for one in plan_of(Variant.in_details(member.details))}

    for batch in _batches(records):
        asks = []
        for record in batch:
            model = record["model"]
            key = tuple(record[name] for name in KEY)
            if key not in planned.get(model, ()):
                raise Problem(
                    f"The ask {_key(record)} is not one that the run's battery and roster call for."
                )
            asks.append(_fill(new_ask(members[model], planned[model][key]), record))
        insert_asks(with_original_asks(asks))


def _fill(ask: Ask, record: Record) -> Ask:
    for name in (*RESULT, "options", "fingerprint"):
        setattr(ask, name, record[name])
    # The record's prompt stands, even if a later release lays prompts out differently.
    ask.messages = [*ask.messages[:-1], {"role": "user", "content": record["prompt"]}]
    ask.number = record["ask"]
    ask.state = State.DONE if record["outcome"] else State.PENDING

    if ask.number != 1:
        ask.second_messages = None
    if ask.number == REASON_ASK:
        ask.messages = [*record["context"], ask.messages[-1]]
        ask.facts, ask.parameters = {"context": record["context"]}, {}
    return ask


def _key(record: Record) -> AskKey:
    return tuple(record[name] for name in ("model", *KEY, "ask"))


def _batches(records: Iterable[Record], size: int = 500) -> Iterator[list[Record]]:
    rest = iter(records)
    while batch := list(islice(rest, size)):
        yield batch

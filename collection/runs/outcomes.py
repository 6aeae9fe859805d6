"""Reads stored responses as outcomes, and adds the second asks and samples that they call for."""

from collections.abc import Callable, Iterable

from django.db import connection, transaction
from django.db.models import Prefetch

from collection.gateway.probabilities import read_probabilities
from collection.gateway.responses import looked_up_host, unpack
from collection.models import Ask, Attempt, Kind, Outcome, Run, State
from collection.reading import read_reply

BATCH = 500
RESULT_FIELDS = [
    "state", "outcome", "reason", "letter", "value", "reply", "finish_reason", "served_model",
    "host", "host_source", "request_id", "started_at", "duration_ms", "prompt_tokens",
    "completion_tokens", "cost",
]  # fmt: skip


def settle(run: Run) -> list[Ask]:
    """Reads a batch of the responses that are stored and unread.

    Safe to repeat, and beside other workers.
    """
    # With a filter on the kind, SQLite would walk that index, which holds every reply ever stored.
    attempts = Prefetch("attempts", Attempt.objects.defer("request"), "kept")
    with transaction.atomic():
        waiting = run.asks.filter(state=State.STORED).select_for_update(skip_locked=True)
        asks: list[Ask] = list(waiting.prefetch_related(attempts)[:BATCH])
        further = []
        for ask in asks:
            body = _take_response(ask, ask.kept)  # type: ignore[attr-defined]
            read(ask)
            further += _further_samples(ask, body, run)
        save_results(asks)
        Ask.objects.bulk_create(second_asks(asks, run) + further, ignore_conflicts=True)
    return asks


def settle_all(run: Run, seen: Callable[[list[Ask]], object] = lambda asks: None) -> None:
    """`seen` is handed each batch, as read."""
    while True:
        asks = settle(run)
        seen(asks)
        if len(asks) < BATCH:
            return


def read(ask: Ask) -> None:
    reading = read_reply(
        ask.reply, ask.options, finish_reason=ask.finish_reason, second=ask.number == 2
    )
    ask.state = State.DONE
    ask.outcome = reading.outcome
    ask.reason = reading.reason
    ask.letter = reading.letter
    ask.value = {option["letter"]: option["value"] for option in ask.options}.get(reading.letter)


def second_asks(asks: Iterable[Ask], run: Run) -> list[Ask]:
    same = [
        "member_id",
        "question",
        "condition",
        "phrasing",
        "order",
        "repeat",
        "options",
        "facts",
        "parameters",
    ]
    return [
        Ask(
            run=run,
            number=2,
            messages=ask.second_messages,
            fingerprint=ask.fingerprint,
            source_run=run.name,
            **{name: getattr(ask, name) for name in same},
        )
        for ask in asks
        if ask.outcome == Outcome.DECLINED and ask.second_messages
    ]


def _further_samples(ask: Ask, body: str | None, run: Run) -> list[Ask]:
    if ask.samples < 2 or read_probabilities(body, ask.options, ask.letter):
        return []
    same = [
        "member_id",
        "question",
        "condition",
        "phrasing",
        "order",
        "messages",
        "options",
        "facts",
        "fingerprint",
    ]
    fields = {name: getattr(ask, name) for name in same}
    fields["parameters"] = {
        name: value for name, value in ask.parameters.items() if "logprobs" not in name
    }
    return [
        Ask(run=run, repeat=n, samples=0, source_run=run.name, **fields)
        for n in range(2, ask.samples + 1)
    ]


def _take_response(ask: Ask, attempts: list[Attempt]) -> str | None:
    """Returns the response's body."""
    attempt = next((attempt for attempt in attempts if attempt.kind == Kind.REPLY), None)
    if attempt is None:  # an imported reply is all the record there is
        return None
    reply = unpack(attempt.status, attempt.headers, attempt.body)
    ask.reply, ask.started_at, ask.duration_ms = reply.text, attempt.started_at, attempt.duration_ms
    for name in (
        "finish_reason",
        "served_model",
        "request_id",
        "prompt_tokens",
        "completion_tokens",
        "cost",
    ):
        setattr(ask, name, getattr(reply, name))
    hosts = [(reply.host, "reply")]
    hosts += [
        (looked_up_host(lookup.body), "lookup") for lookup in attempts if lookup.kind == Kind.LOOKUP
    ]
    hosts += [(attempt.declared_host, "declared")]
    ask.host, ask.host_source = next((pair for pair in hosts if pair[0]), (None, None))
    return attempt.body


def save_results(asks: list[Ask]) -> None:
    # bulk_update builds a CASE for each field and row, which costs more than the HTTP request does.
    fields = [field for field in Ask._meta.concrete_fields if field.name in RESULT_FIELDS]
    assignments = ", ".join(f"{connection.ops.quote_name(field.name)} = %s" for field in fields)
    with connection.cursor() as cursor:
        db = cursor.db
        rows = [
            [*(f.get_db_prep_save(getattr(ask, f.name), db) for f in fields), ask.pk]
            for ask in asks
        ]
        cursor.executemany(f"UPDATE {Ask._meta.db_table} SET {assignments} WHERE id = %s", rows)

"""Reads stored responses as outcomes, and adds the second asks and samples that they call for."""

from collections.abc import Callable, Iterable

from django.db import connection, transaction
from django.db.models import Prefetch

from collection.gateway.probabilities import read_probabilities
from collection.gateway.responses import looked_up_host, unpack
from collection.models import Ask, Attempt, Kind, Outcome, Run, State
from collection.reading import read_reply

BATCH = 500
ASKED_FIELDS = [
    "member_id", "question", "condition", "phrasing", "order", "repeat", "messages", "options",
    "facts", "parameters", "fingerprint",
]  # fmt: skip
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
    seconds = []
    for first in asks:
        if first.outcome == Outcome.DECLINED and first.second_messages:
            second = _same_cell(first, run)
            second.number = 2
            second.messages = first.second_messages
            seconds.append(second)
    return seconds


def _further_samples(ask: Ask, body: str | None, run: Run) -> list[Ask]:
    """They stand in for the probabilities that the response lacks."""
    if ask.samples < 2 or read_probabilities(body, ask.options, ask.letter):
        return []

    parameters = {name: value for name, value in ask.parameters.items() if "logprobs" not in name}
    samples = []
    for repeat in range(2, ask.samples + 1):
        sample = _same_cell(ask, run)
        sample.repeat = repeat
        sample.samples = 0
        sample.parameters = parameters
        samples.append(sample)
    return samples


def _same_cell(ask: Ask, run: Run) -> Ask:
    """A new, pending ask of the same prompt."""
    return Ask(run=run, source_run=run.name, **{name: getattr(ask, name) for name in ASKED_FIELDS})


def _take_response(ask: Ask, attempts: list[Attempt]) -> str | None:
    """Returns the response's body."""
    attempt = next((attempt for attempt in attempts if attempt.kind == Kind.REPLY), None)
    if attempt is None:  # an imported reply is all the record there is
        return None

    reply = unpack(attempt.status, attempt.headers, attempt.body)
    ask.reply = reply.text
    ask.finish_reason = reply.finish_reason
    ask.served_model = reply.served_model
    ask.request_id = reply.request_id
    ask.prompt_tokens = reply.prompt_tokens
    ask.completion_tokens = reply.completion_tokens
    ask.cost = reply.cost
    ask.started_at = attempt.started_at
    ask.duration_ms = attempt.duration_ms
    ask.host, ask.host_source = _host(reply.host, attempts, attempt.declared_host)
    return attempt.body


def _host(
    in_reply: str | None, attempts: list[Attempt], declared: str
) -> tuple[str | None, str | None]:
    """The host, and who says so."""
    if in_reply:
        return in_reply, "reply"
    for attempt in attempts:
        if attempt.kind == Kind.LOOKUP and (found := looked_up_host(attempt.body)):
            return found, "lookup"
    if declared:
        return declared, "declared"
    return None, None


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

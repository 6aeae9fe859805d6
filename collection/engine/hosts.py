"""The later pass that finds the host of each reply that named none."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from collection.engine.control import Limits, Watch
from collection.engine.ledger import lock_draft
from collection.engine.pausing import unless_paused
from collection.gateway.exchange import Connection
from collection.gateway.responses import BLOCKED
from collection.gateway.retries import retry
from collection.gateway.services import Gateway
from collection.models import Ask, Attempt, Kind, Member, Run
from collection.runs.rereading import reread_asks

BATCH = 200
DEADLINE = 30
# A generation can be unknown to its gateway for about ten seconds after the reply.
SETTLING = timedelta(seconds=20)


def find_hosts(
    run: Run, gateway: Gateway, members: Sequence[Member], limits: Limits, watch: Watch
) -> int:
    """Returns how many of this gateway's replies still have no host.

    Running it again tries those again.
    """
    replies = Attempt.objects.filter(
        ask__member__in=members, kind=Kind.REPLY, status=200, gateway=gateway.name, ask__host=None
    )
    hostless = run.asks.filter(pk__in=replies.values("ask")).exclude(finish_reason=BLOCKED)
    if gateway.host:
        replies.update(declared_host=gateway.host)
        reread_asks(run, hostless)
    elif gateway.routes:
        asks = list(
            hostless.exclude(request_id=None).only("request_id", "started_at", "duration_ms")
        )
        for start in range(0, len(asks), BATCH):
            batch, lookups = asks[start : start + BATCH], list[Attempt]()
            ended = unless_paused(_look_up(gateway, batch, limits, lookups), run, watch)
            _keep(run, lookups, hostless)
            run.refresh_from_db(fields=["paused"])
            if not ended or run.paused or watch.interrupt.is_set():
                break
    return hostless.count()


@transaction.atomic
def _keep(run: Run, lookups: list[Attempt], hostless: QuerySet[Ask]) -> None:
    lock_draft(run)
    Attempt.objects.bulk_create(lookups)
    reread_asks(run, hostless.filter(pk__in=[lookup.ask_id for lookup in lookups]))


async def _look_up(
    gateway: Gateway, asks: list[Ask], limits: Limits, lookups: list[Attempt]
) -> None:
    waiting = iter(asks)

    async def once(connection: Connection, ask: Ask, last: bool) -> float | None:
        lookup = await connection.get("generation", id=ask.request_id or "")
        lookup.ask_id, lookup.kind = ask.pk, Kind.LOOKUP
        lookups.append(lookup)
        return 0 if _may_come(ask, lookup) else None

    async def lane() -> None:
        connection = Connection(gateway, DEADLINE)
        try:
            for ask in waiting:
                # Doubled, so that even the shortest pauses outlast a gateway's settling.
                await retry(partial(once, connection, ask), limits.attempts, 2 * limits.backoff)
        finally:
            await connection.close()

    await asyncio.gather(*(lane() for _ in range(limits.concurrency)))


def _may_come(ask: Ask, lookup: Attempt) -> bool:
    if lookup.status == 404 and ask.started_at:
        return (
            timezone.now()
            < ask.started_at + timedelta(milliseconds=ask.duration_ms or 0) + SETTLING
        )
    return lookup.status is None or lookup.status == 429 or lookup.status >= 500

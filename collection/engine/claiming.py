"""Keeps each model's queue supplied with asks that this worker has leased."""

import time
from dataclasses import dataclass

from collection.engine import control
from collection.engine.ledger import Ledger
from collection.engine.queues import Queue
from collection.engine.store import Store
from collection.models import Member
from collection.runs.outcomes import settle_all
from collection.runs.reasons import plan_reasons

ASKS_A_PHRASING = 8


@dataclass(frozen=True)
class Claimer:
    ledger: Ledger
    store: Store
    concurrency: int
    # Whether the gateway is a server on this machine.
    local: bool

    async def top_up(self, queues: list[Queue]) -> None:
        for queue in queues:
            wanted = self._asks_to_hold(queue.member)
            if self.local:
                # A local server holds one model at a time, so the next waits for its turn.
                await self._claim(queue, wanted)
                if len(queue) >= wanted and not queue.slowed:
                    return
            else:
                # Small claims cost a commit each.
                share = min(wanted, 4 * wanted // len(queues))
                await self._claim(queue, max(8, share))

    def _asks_to_hold(self, member: Member) -> int:
        """Few, yet enough that no two slots read the same prompt."""
        slots = min(member.details.get("slots", 0), self.concurrency)
        return max(32, self.concurrency, slots * ASKS_A_PHRASING)

    async def _claim(self, queue: Queue, least: int) -> None:
        if len(queue) >= least or time.monotonic() < queue.next_claim:
            return
        if asks := await self.store.call(self.ledger.claim, queue.member, 2 * least):
            queue.extend(asks)
        else:
            queue.next_claim = time.monotonic() + 5 * control.TICK

    async def any_pending(self, queues: list[Queue]) -> bool:
        """What is still pending is new, or leased to a worker that may yet die."""
        run = self.ledger.run
        await self.store.drain()
        await self.store.call(settle_all, run)
        await self.store.call(plan_reasons, run, [queue.member for queue in queues])
        for queue in queues:
            if await self.store.call(self.ledger.pending(queue.member).exists):
                return True
        return False

"""Sends a run's pending asks to one gateway, several at a time."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from django.db import DatabaseError

from collection.engine.alarms import Silence, Waste
from collection.engine.leases import Funds, Ledger, Result
from collection.engine.queues import Queue
from collection.engine.same_model import SameModel
from collection.engine.writer import Store
from collection.errors import Problem, Remedy
from collection.gateway.costs import charge, worst_case
from collection.gateway.exchange import Line
from collection.gateway.faults import (
    LITELLM_HIT,
    OTHER_TOKEN_CAP,
    Action,
    Verdict,
    judge,
    refuses_logprobs,
    wants_other_token_cap,
)
from collection.gateway.retries import retry
from collection.gateway.services import Gateway
from collection.models import Ask, Kind, Member, Run
from collection.runs.outcomes import settle_all

TICK = 0.05
HEARTBEAT = 1.5
GRACE = 3
ASKS_A_PHRASING = 8


class Stopped(Problem):
    """The run is unfinished, and can be resumed."""


class Unstorable(Stopped):
    """Stopped by the database, which cannot be asked for anything more."""


@dataclass(frozen=True)
class Limits:
    concurrency: int = 8
    attempts: int = 6
    deadline: float = 600
    backoff: float = 0.5
    # A rate window that a server does not describe is taken to last this long.
    window: float = 60


@dataclass
class Watch:
    """How the caller follows and stops a collection.

    `report` runs in the database's thread at each heartbeat. So does `stalled`, with a warning
    when the gateway falls silent, and with "" when it answers again.
    """

    report: Callable[[], object] = lambda: None
    interrupt: threading.Event = field(default_factory=threading.Event)
    stalled: Callable[[str], object] = lambda warning: None


def work_off(
    run: Run,
    gateway: Gateway,
    members: Sequence[Member],
    limits: Limits,
    watch: Watch,
    only: Collection[int] | None = None,
) -> dict[str, str]:
    """Returns the models that had to be set aside, with the cause.

    Raises Stopped when the whole run must stop.
    """
    settle_all(run)
    collector = _Collector(Ledger(run, only), gateway, members, limits, watch)
    asyncio.run(collector.work())
    if collector.stop:
        raise collector.stop
    pending = collector.ledger.pending
    aside = [
        queue for queue in collector.queues if queue.stopped and pending(queue.member).exists()
    ]
    same = collector.same_model.found
    if shared := {same[queue.member.pk] for queue in aside if queue.member.pk in same}:
        causes = " ".join(sorted(shared))
        raise Stopped(f"Stopped early, to save money: {causes}", Remedy.ONE_NAME_A_MODEL)
    if wasteful := [queue.stopped for queue in aside if queue.member.pk in collector.waste.found]:
        raise Stopped(f"Stopped early, to save money: {' '.join(wasteful)}", Remedy.LARGER_BUDGET)
    return {queue.member.name: queue.stopped for queue in aside}


class _Collector:
    def __init__(
        self,
        ledger: Ledger,
        gateway: Gateway,
        members: Sequence[Member],
        limits: Limits,
        watch: Watch,
    ):
        self.ledger, self.gateway, self.limits, self.watch = ledger, gateway, limits, watch
        self.max_tokens = ledger.run.protocol["max_tokens"]
        self.capped = ledger.run.max_cost is not None
        self.queues = [Queue(member, limits.concurrency) for member in members]
        # A model that costs nothing to ask may ramble on.
        self.waste = Waste(ledger.run, [m for m in members if m.price or m.hosted])
        self.silence = Silence(gateway.name, watch.stalled)
        self.same_model = SameModel(ledger.run)
        self.store = Store(ledger, self._store_failed, self._count)
        self.lines = [Line(gateway, limits.deadline) for _ in range(limits.concurrency)]
        self.cache_switch: dict[str, object] = {}
        self.stop: Exception | None = None
        self.finished = False

    async def work(self) -> None:
        keeper = asyncio.create_task(self._keep())
        try:
            async with asyncio.TaskGroup() as tasks:
                for job in (self._feed(), *map(self._lane, self.lines)):
                    tasks.create_task(job)
        finally:
            keeper.cancel()
            await self.store.close()
            await asyncio.gather(*(line.close() for line in self.lines))

    @property
    def going(self) -> bool:
        if self.watch.interrupt.is_set():
            self._halt("Interrupted.")
        return not (self.stop or self.finished)

    def _halt(self, cause: str, *remedies: Remedy, **details: str) -> None:
        self.stop = self.stop or Stopped(cause, *remedies, Remedy.RESUME, **details)

    def _count(self, asks: list[Ask]) -> None:
        self.waste.count(asks)
        self.same_model.count(asks)

    def _store_failed(self, error: Exception) -> None:
        if isinstance(error, DatabaseError):
            error = Unstorable(
                f"Replies cannot be stored: {str(error).strip()}. Free the disk or the database.",
                Remedy.RESUME,
            )
        self.stop = error

    async def _keep(self) -> None:
        """Holds the leases, and cuts the last requests short after a pause or an interrupt."""
        told_to_stop = math.inf
        while True:
            run = await self.store.call(self.ledger.heartbeat)
            if run:
                self.capped = run.max_cost is not None
                if run.paused:
                    self._halt("The run is paused.")
            await self.store.call(self.watch.report)
            waiting = any(queue.in_flight for queue in self.queues)
            await self.store.call(self.silence.check, waiting)
            if self.watch.interrupt.is_set() or (run and run.paused):
                told_to_stop = min(told_to_stop, time.monotonic())
            if time.monotonic() - told_to_stop >= GRACE:
                for line in self.lines:
                    line.abandon()
            await asyncio.sleep(HEARTBEAT)

    async def _feed(self) -> None:
        while self.going:
            for queue in self.queues:
                for alarm in (self.same_model, self.waste):
                    queue.stopped = queue.stopped or alarm.found.get(queue.member.pk, "")
            queues = [queue for queue in self.queues if not queue.stopped]
            for queue in queues:
                ahead = self._ahead(queue.member)
                # Small claims cost a commit each.
                share = max(8, min(ahead, 4 * ahead // len(queues)))
                await self._refill(queue, ahead if self.gateway.local else share)
                if self.gateway.local and len(queue) >= ahead and not queue.held_back:
                    break
            if not any(len(queue) or queue.held for queue in queues):
                await self.store.drain()
                await self.store.call(settle_all, self.ledger.run)
                # What is still pending is a new second ask, or leased to a worker that may yet die.
                left = [
                    await self.store.call(self.ledger.pending(queue.member).exists)
                    for queue in queues
                ]
                self.finished = not any(left)
                await asyncio.sleep(0 if self.finished else 4 * TICK)
            await asyncio.sleep(TICK)

    def _ahead(self, member: Member) -> int:
        """How many asks to claim: few, yet enough that no two slots read the same prompt."""
        slots = min(member.details.get("slots", 0), self.limits.concurrency)
        return max(32, self.limits.concurrency, slots * ASKS_A_PHRASING)

    async def _refill(self, queue: Queue, least: int) -> None:
        if len(queue) < least and time.monotonic() >= queue.next_claim:
            asks = await self.store.call(self.ledger.claim, queue.member, 2 * least) or []
            queue.extend(asks)
            if not asks:
                queue.next_claim = time.monotonic() + 5 * TICK

    async def _lane(self, line: Line) -> None:
        ask = commit = None
        while self.going:
            ready = [queue for queue in self.queues if queue.has_work]
            if not ready:
                await asyncio.sleep(TICK)
                continue
            # A local server holds one model at a time; elsewhere each model has its own rate limit.
            queue = ready[0] if self.gateway.local else min(ready, key=lambda queue: queue.held)
            ask = queue.take(ask)
            commit = await self._ask(line, queue, ask, commit)
            queue.held -= 1

    async def _ask(
        self, line: Line, queue: Queue, ask: Ask, commit: asyncio.Task[None] | None
    ) -> asyncio.Task[None] | None:
        """A lane runs one request ahead of its commits, so a crash repeats two asks at most."""
        crowded_out, refusals = False, 0

        async def once(last: bool) -> float | None:
            nonlocal commit, crowded_out, refusals
            # No ask should fail only because its model's other asks took up the rate limit.
            if not await self._cleared(queue, ask, alone=last and crowded_out):
                return None
            result, verdict = await self._attempt(line, queue, ask, last)
            crowded_out = verdict.action is Action.SLOW_DOWN
            earlier, commit = commit, self.store.submit(result)
            if earlier:
                await earlier
            if result.failed or not verdict.passing:
                return None
            await commit
            refusals += crowded_out
            shut_throughout = refusals == self.limits.attempts - 1
            return verdict.wait or (self.limits.window if shut_throughout else 0)

        await retry(once, self.limits.attempts, self.limits.backoff, partial(self._rest, queue))
        return commit

    async def _cleared(self, queue: Queue, ask: Ask, alone: bool) -> bool:
        """Waits until the model may be pressed and the cap has room for the worst case."""
        while self.going and not queue.stopped:
            if queue.may_send and not (alone and queue.in_flight):
                queue.in_flight += 1
                if await self._funded(queue, ask):
                    return True
                queue.in_flight -= 1
            await asyncio.sleep(TICK * (5 if self.capped else 1))
        return False

    async def _funded(self, queue: Queue, ask: Ask) -> bool:
        if not self.capped:
            return True
        if queue.price is None:
            self._halt(f"The run has a spending cap, and {queue.member.name} has no known price.")
            return False
        budget = ask.parameters.get("max_tokens", self.max_tokens)
        worst = max(worst_case(queue.price, ask.messages, budget), queue.dearest)
        funds = await self.store.reserve(ask, worst)
        if funds is Funds.GONE:
            self._halt(
                f"The spending cap is reached: the next request could cost ${worst:.4f}.",
                Remedy.RAISE_CAP,
            )
        return funds is Funds.HELD

    async def _attempt(
        self, line: Line, queue: Queue, ask: Ask, last: bool
    ) -> tuple[Result, Verdict]:
        member, sent_at = queue.member, time.monotonic()
        parameters = queue.parameters(ask)
        budget = parameters.pop("max_tokens", self.max_tokens)
        gateway = (
            replace(self.gateway, token_cap=queue.token_cap) if queue.token_cap else self.gateway
        )
        body = gateway.extended(
            gateway.body(member.requested, ask.messages, budget, member.pin)
            | gateway.settings(member.variant or {}),
            member.request,
        )
        attempt = await line.post(
            "chat/completions", body | parameters | self.cache_switch | self._slot(line, member)
        )
        queue.in_flight -= 1
        if attempt.body is not None:
            self.silence.heard()
        verdict = judge(attempt)
        if wants_other_token_cap(attempt, verdict):
            queue.token_cap, verdict = OTHER_TOKEN_CAP, Verdict(Action.RETRY, verdict.cause)
        if "top_logprobs" in parameters and refuses_logprobs(attempt, verdict):
            queue.refused_logprobs(parameters["top_logprobs"])
            verdict = Verdict(Action.RETRY, verdict.cause)
        attempt.ask_id, attempt.error = ask.pk, verdict.cause
        attempt.kind = Kind.REPLY if verdict.action is Action.KEEP else Kind.FAULT
        if LITELLM_HIT in attempt.headers:  # only now is it known that the server takes this field
            self.cache_switch = {"cache": {"no-cache": True, "no-store": True}}
        self._act(verdict, queue, sent_at)
        out_of_attempts = last and verdict.passing and self.going
        failed = out_of_attempts or verdict.action is Action.FAIL
        if failed:
            queue.failed(verdict.cause)
        cost = charge(attempt, queue.price, budget)
        queue.dearest = max(queue.dearest, cost)
        return Result(attempt, cost, failed), verdict

    def _slot(self, line: Line, member: Member) -> dict[str, int]:
        """Left to choose, llama.cpp swaps lanes' slots, which must then reread their prompts."""
        fits = 1 < len(self.lines) <= member.details.get("slots", 0)
        return {"id_slot": self.lines.index(line)} if fits and self.gateway.local else {}

    def _act(self, verdict: Verdict, queue: Queue, sent_at: float) -> None:
        name = self.gateway.name
        match verdict.action:
            case Action.KEEP:
                queue.succeeded()
            case Action.SLOW_DOWN:
                queue.slow_down(sent_at, verdict.wait)
            case Action.STOP_MODEL:
                queue.stopped = verdict.cause
            case Action.NEED_KEY:
                rejected = self.gateway.rejected_key(verdict.cause)
                self._halt(rejected.cause, *rejected.remedies, **rejected.details)
            case Action.NEED_CREDIT:
                self._halt(
                    f"The account at {name} cannot pay ({verdict.cause}). "
                    "Add credit or raise its limit."
                )

    async def _rest(self, queue: Queue, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self.going and not queue.stopped and (left := until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 4 * TICK))

"""Sends a run's pending asks to one gateway, several at a time.

One task claims asks into a queue for each model. Each lane, which is one connection, takes an ask
from a queue, waits until it may be sent, sends it, and hands the response to the store.
"""

import asyncio
import time
from collections.abc import Collection, Sequence
from functools import partial

from django.db import DatabaseError

from collection.engine import control
from collection.engine.alarms import Silence, Waste
from collection.engine.claiming import Claimer
from collection.engine.control import Limits, Stopped, Unstorable, Watch
from collection.engine.ledger import Funds, Ledger, Result
from collection.engine.progress import dollars
from collection.engine.queues import Queue
from collection.engine.request_bodies import RequestBodies
from collection.engine.same_model import SameModel
from collection.engine.spending import require_allowed, terms_of_pending
from collection.engine.store import Store
from collection.errors import Problem, Remedy
from collection.gateway.costs import bill_for
from collection.gateway.exchange import Connection
from collection.gateway.faults import (
    Action,
    Verdict,
    judge,
)
from collection.gateway.retries import retry
from collection.gateway.services import Gateway
from collection.models import Ask, Kind, Member, Run
from collection.runs.outcomes import settle_all
from collection.runs.reasons import plan_reasons

# Seconds between looks at whether the run is paused.
PAUSE_CHECK = 0.1
PAUSED = "The run is paused."

Commit = asyncio.Task[None]


def send_asks(
    run: Run,
    gateway: Gateway,
    members: Sequence[Member],
    limits: Limits,
    watch: Watch,
    only: Collection[int] | None = None,
) -> dict[str, str]:
    """Returns the models that had to be set aside, with the cause.

    Raises Problem if nothing may be sent, and Stopped when the whole run must stop.
    """
    settle_all(run)
    run.refresh_from_db(fields=["max_cost"])
    require_allowed(terms_of_pending(members, gateway), run.max_cost, no_cap=limits.no_cap)

    ledger = Ledger(run, only)
    collector = _Collector(ledger, gateway, members, limits, watch)
    asyncio.run(collector.work())
    if not isinstance(collector.stop, Unstorable):
        plan_reasons(run, members)  # a run that stopped early must show what it still owes
    if collector.stop:
        raise collector.stop

    set_aside = []
    for queue in collector.queues:
        if queue.stopped and ledger.pending(queue.member).exists():
            set_aside.append(queue)

    _raise_alarm(set_aside, collector.same_model.found, Remedy.ONE_NAME_A_MODEL)
    _raise_alarm(set_aside, collector.waste.found, Remedy.LARGER_BUDGET)
    return {queue.member.display_name: queue.stopped for queue in set_aside}


def _raise_alarm(set_aside: list[Queue], found: dict[int, str], remedy: Remedy) -> None:
    if causes := {found[queue.member.pk] for queue in set_aside if queue.member.pk in found}:
        raise Stopped(f"Stopped early, to save money: {' '.join(sorted(causes))}", remedy)


class _Collector:
    def __init__(
        self,
        ledger: Ledger,
        gateway: Gateway,
        members: Sequence[Member],
        limits: Limits,
        watch: Watch,
    ):
        self.ledger = ledger
        self.gateway = gateway
        self.limits = limits
        self.watch = watch
        self.cap = ledger.run.max_cost
        self.queues = [Queue(member, gateway, limits.concurrency) for member in members]
        self.connections = [Connection(gateway, limits.deadline) for _ in range(limits.concurrency)]

        # A model that costs nothing to ask may ramble on.
        self.waste = Waste(ledger.run, [m for m in members if m.price or m.hosted])
        self.silence = Silence(gateway.name, watch.stalled)
        self.same_model = SameModel(ledger.run)
        self.store = Store(ledger, self._store_failed, self._tell_alarms)
        self.claimer = Claimer(ledger, self.store, limits.concurrency, gateway.local)
        self.bodies = RequestBodies(gateway, lanes=limits.concurrency)

        # The commit of the latest reply that cost more than was set aside for it.
        self.overrun: Commit | None = None
        self.stop: Exception | None = None
        self.finished = False

    async def work(self) -> None:
        background = [asyncio.create_task(job) for job in (self._beat(), self._look_for_pause())]
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._fill_queues())
                for connection in self.connections:
                    tasks.create_task(self._run_lane(connection))
        finally:
            for task in background:
                task.cancel()
            await self.store.close()
            await asyncio.gather(*(connection.close() for connection in self.connections))

    # Stopping

    @property
    def going(self) -> bool:
        """Whether new requests may start. Those in flight are awaited either way."""
        if self.watch.interrupt.is_set():
            self._halt("Interrupted.")
        return not (self.stop or self.finished)

    def _halt(self, cause: str, *remedies: Remedy, **details: str) -> None:
        """The first cause stands."""
        self.stop = self.stop or Stopped(cause, *remedies, Remedy.RESUME, **details)

    def _tell_alarms(self, asks: list[Ask]) -> None:
        self.waste.count(asks)
        self.same_model.count(asks)

    def _store_failed(self, error: Exception) -> None:
        if isinstance(error, DatabaseError):
            error = Unstorable(
                f"Replies cannot be stored: {str(error).strip()}. Free the disk or the database.",
                Remedy.RESUME,
            )
        self.stop = error

    async def _beat(self) -> None:
        """Renews the leases, takes up a changed cap, and reports to the caller."""
        while True:
            if run := await self.store.call(self.ledger.heartbeat):
                self.cap = run.max_cost
            await self.store.call(self.watch.report)
            waiting = any(queue.in_flight for queue in self.queues)
            await self.store.call(self.silence.check, waiting)
            await asyncio.sleep(control.HEARTBEAT)

    async def _look_for_pause(self) -> None:
        while True:
            if await self.store.call(self.ledger.paused):
                self._halt(PAUSED)
            if self.watch.give_up.is_set() and not self.going:
                for connection in self.connections:
                    connection.abandon()
            await asyncio.sleep(PAUSE_CHECK)

    # Claiming asks

    async def _fill_queues(self) -> None:
        while self.going:
            for queue in self.queues:
                for alarm in (self.same_model, self.waste):
                    queue.stopped = queue.stopped or alarm.found.get(queue.member.pk, "")
            queues = [queue for queue in self.queues if not queue.stopped]

            await self.claimer.top_up(queues)
            if not any(len(queue) or queue.taken for queue in queues):
                self.finished = not await self.claimer.any_pending(queues)
                await asyncio.sleep(0 if self.finished else 4 * control.TICK)
            await asyncio.sleep(control.TICK)

    # Sending them

    async def _run_lane(self, connection: Connection) -> None:
        ask = commit = None
        while self.going:
            queue = self._next_queue()
            if queue is None:
                await asyncio.sleep(control.TICK)
                continue
            ask = queue.take(ask)
            commit = await self._ask(connection, queue, ask, commit)
            queue.taken -= 1

    def _next_queue(self) -> Queue | None:
        ready = [queue for queue in self.queues if queue.has_work]
        if not ready:
            return None
        # A local server holds one model at a time; elsewhere each model has its own rate limit.
        if self.gateway.local:
            queue = ready[0]
            return None if self._awaits_first_reply(queue) else queue
        ready = [queue for queue in ready if not self._awaits_first_reply(queue)]
        if self.cap is not None and any(queue.on_first_request for queue in self.queues):
            # The ledger allows one first request at a time, so further lanes would only wait.
            ready = [queue for queue in ready if queue.dearest is not None]
        return min(ready, key=lambda queue: queue.taken, default=None)

    def _awaits_first_reply(self, queue: Queue) -> bool:
        """Nothing is known of a model's bill until it has replied, so its first ask goes alone."""
        if queue.dearest is not None or not queue.taken:
            return False
        if queue.terms.free and queue.terms.self_hosted:
            return False
        return self.cap is not None or not self.limits.no_cap

    async def _ask(
        self, connection: Connection, queue: Queue, ask: Ask, commit: Commit | None
    ) -> Commit | None:
        """Tries one ask until it has a reply or has failed, and returns the lane's latest commit.

        A lane runs one request ahead of its commits, so a crash repeats two asks at most.
        """
        rate_limited, times_limited = False, 0

        async def try_once(last: bool) -> float | None:
            nonlocal commit, rate_limited, times_limited
            # No ask should fail only because its model's other asks took up the rate limit.
            if not await self._wait_for_turn(queue, ask, alone=last and rate_limited):
                return None

            result, verdict = await self._send(connection, queue, ask, last)
            earlier, commit = commit, self._store(queue, ask, result)
            if earlier:
                await earlier
            if result.failed or not verdict.passing:
                return None

            await commit
            rate_limited = verdict.action is Action.SLOW_DOWN
            times_limited += rate_limited
            limited_throughout = times_limited == self.limits.attempts - 1
            return verdict.wait or (self.limits.window if limited_throughout else 0)

        sleep = partial(self._sleep_while_going, queue)
        await retry(try_once, self.limits.attempts, self.limits.backoff, sleep)
        return commit

    async def _wait_for_turn(self, queue: Queue, ask: Ask, alone: bool) -> bool:
        """Waits for room under the model's rate limit and the cap. False if the work has ended."""
        while self.going and not queue.stopped:
            if queue.may_send and not (alone and queue.in_flight):
                queue.in_flight += 1
                if self._allowed(queue) and await self._reserve(queue, ask):
                    return True
                queue.in_flight -= 1
            await asyncio.sleep(control.TICK if self.cap is None else 5 * control.TICK)
        return False

    def _allowed(self, queue: Queue) -> bool:
        """Stops the run if the model may not be asked."""
        try:
            require_allowed([queue.terms], self.cap, no_cap=self.limits.no_cap)
        except Problem as refusal:
            self._halt(refusal.cause, *refusal.remedies)
            return False
        return True

    async def _reserve(self, queue: Queue, ask: Ask) -> bool:
        """Sets the request's worst case aside, if the run has a cap."""
        if self.cap is None:
            return True
        if self.overrun:
            await self.overrun  # until then, the ledger would count too little

        worst = queue.worst_case(ask)
        if queue.dearest is None:
            worst = max(worst, *(other.dearest or 0 for other in self.queues))
        funds = await self.store.reserve(ask, worst)
        if funds is Funds.PAUSED:
            self._halt(PAUSED)
        if funds is Funds.GONE:
            self._halt(
                f"The spending cap is reached: the next request could cost {dollars(worst)}.",
                Remedy.RAISE_CAP,
            )
        if funds is not Funds.HELD:
            return False

        out_of_date = self.overrun is not None and not self.overrun.done()
        if out_of_date or not self.going:
            await self.store.call(self.ledger.cancel_reservation, ask)
            return False
        return True

    async def _send(
        self, connection: Connection, queue: Queue, ask: Ask, last: bool
    ) -> tuple[Result, Verdict]:
        sent_at = time.monotonic()
        body = self.bodies.write(queue, ask, lane=self.connections.index(connection))
        attempt = await connection.post("chat/completions", body)
        queue.in_flight -= 1
        if attempt.body is not None:
            self.silence.heard()

        verdict = self.bodies.learn_from(attempt, judge(attempt), queue)
        attempt.ask_id = ask.pk
        attempt.error = verdict.cause
        attempt.kind = Kind.REPLY if verdict.action is Action.KEEP else Kind.FAULT
        self._act_on(verdict, queue, sent_at)

        out_of_attempts = last and verdict.passing and self.going
        failed = out_of_attempts or verdict.action is Action.FAIL
        if failed:
            queue.failed(verdict.cause)

        bill = bill_for(attempt, queue.terms.price, queue.worst_case(ask))
        return Result(attempt, bill, failed), verdict

    def _store(self, queue: Queue, ask: Ask, result: Result) -> Commit:
        commit = self.store.submit(result)
        if result.bill.known > queue.worst_case(ask):
            self.overrun = commit
        if result.shows_cost:
            queue.note_cost(result.bill.known)
            self._allowed(queue)  # a server that was taken as free may just have sent a bill
        return commit

    def _act_on(self, verdict: Verdict, queue: Queue, sent_at: float) -> None:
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
                    f"The account at {self.gateway.name} cannot pay ({verdict.cause}). "
                    "Add credit or raise its limit."
                )

    async def _sleep_while_going(self, queue: Queue, seconds: float) -> None:
        until = time.monotonic() + seconds
        queue.backing_off += 1
        while self.going and not queue.stopped and (left := until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 4 * control.TICK))
        queue.backing_off -= 1

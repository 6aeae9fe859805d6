"""One worker's records in the database: its leases, the money it holds, and its attempts."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Sum
from django.db.models.functions import Now

from collection.models import Ask, Attempt, Kind, Member, Outcome, Run, State

# The database's clock decides, so that workers' clocks need not agree.
LEASE = timedelta(seconds=6)
FREE = Q(leased_until__isnull=True) | Q(leased_until__lt=Now())


class Funds(Enum):
    HELD = auto()
    BUSY = auto()  # it may fit once the requests in flight have cost less than their worst case
    GONE = auto()


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    charge: float = 0
    failed: bool = False


class Ledger:
    def __init__(self, run: Run, only: Collection[int] | None = None) -> None:
        self.run, self.only, self.worker = run, only, uuid.uuid4().hex

    def pending(self, member: Member) -> QuerySet[Ask]:
        asks = Ask.objects.filter(member=member, state=State.PENDING, member__dropped_reason="")
        return asks if self.only is None else asks.filter(pk__in=self.only)

    @transaction.atomic
    def claim(self, member: Member, count: int) -> list[Ask]:
        self._lock()
        # Its own lapsed leases are still in its queue.
        free = self.pending(member).filter(FREE).exclude(leased_by=self.worker).order_by("pk")
        asks = list(
            free.only("question", "condition", "phrasing", "messages", "parameters", "reserved")[
                :count
            ]
        )
        claimed = Ask.objects.filter(pk__in=[ask.pk for ask in asks])
        if any(ask.reserved for ask in asks):
            self._forfeit(claimed)
        claimed.update(leased_by=self.worker, leased_until=Now() + LEASE)
        return asks

    @transaction.atomic
    def heartbeat(self) -> Run:
        """Renews the leases, and returns the run as it now stands."""
        run = self._lock()
        self._mine().update(leased_until=Now() + LEASE)
        if run.max_cost is not None:
            self._forfeit(self._leased().filter(FREE))
        return run

    def reserve(self, ask: Ask, worst: float) -> Funds:
        return self.reserve_all([(ask, worst)])[0]

    @transaction.atomic
    def reserve_all(self, wanted: list[tuple[Ask, float]]) -> list[Funds]:
        """Each ask's worst case in turn.

        Committed before the requests are sent, so the cap holds after a crash.
        """
        run, answers, granted = self._lock(), [], []
        held = self._leased().aggregate(total=Sum("reserved"))["total"] or 0
        for ask, worst in wanted:
            if run.max_cost is not None and round(run.spent + held + worst - run.max_cost, 9) > 0:
                answers.append(Funds.BUSY if held else Funds.GONE)
            else:
                answers.append(Funds.HELD)
                granted.append((worst, ask.pk))
                held += worst
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {Ask._meta.db_table} SET reserved = reserved + %s WHERE id = %s", granted
            )
        return answers

    @transaction.atomic
    def record(self, results: list[Result]) -> None:
        """The first reply to an ask stands; another worker's later one is kept as a spare."""
        self._lock()
        asks = Ask.objects.filter(pk__in=[result.attempt.ask_id for result in results])
        waiting = {pk for pk, state in asks.values_list("pk", "state") if state == State.PENDING}
        replied = []
        for attempt in (result.attempt for result in results if result.attempt.kind == Kind.REPLY):
            if attempt.ask_id in waiting:
                waiting.remove(attempt.ask_id)
                replied.append(attempt.ask_id)
            else:
                attempt.kind = Kind.SPARE
        Attempt.objects.bulk_create(result.attempt for result in results)
        Ask.objects.filter(pk__in=replied).update(
            state=State.STORED, leased_by="", leased_until=None, reserved=0
        )
        for result in results:
            if result.attempt.kind == Kind.FAULT and result.attempt.ask_id in waiting:
                self._record_fault(result)
        self._charge(sum(result.charge for result in results))

    @transaction.atomic
    def release(self) -> None:
        self._lock()
        self._forfeit(self._mine())
        self._mine().update(leased_by="", leased_until=None)

    def _record_fault(self, result: Result) -> None:
        attempt = result.attempt
        ask = Ask.objects.filter(pk=attempt.ask_id, leased_by=self.worker)
        ask.update(reserved=0)
        if result.failed:
            ask.update(
                state=State.DONE,
                outcome=Outcome.FAILED,
                reason=attempt.error,
                started_at=attempt.started_at,
                duration_ms=attempt.duration_ms,
                leased_by="",
                leased_until=None,
            )

    def _forfeit(self, asks: QuerySet[Ask]) -> None:
        """A request whose worker died may have been billed in full."""
        unsettled = asks.filter(reserved__gt=0)
        self._charge(unsettled.aggregate(total=Sum("reserved"))["total"] or 0)
        unsettled.update(reserved=0)

    def _charge(self, dollars: float) -> None:
        if dollars:
            Run.objects.filter(pk=self.run.pk).update(spent=F("spent") + dollars)

    def _lock(self) -> Run:
        """Workers take turns on the run's row. That keeps the cap exact, with no deadlock."""
        run = (
            Run.objects.select_for_update(no_key=True)
            .defer("battery", "protocol")
            .get(pk=self.run.pk)
        )
        run.require_draft()
        return run

    def _mine(self) -> QuerySet[Ask]:
        return self.run.asks.filter(leased_by=self.worker)

    def _leased(self) -> QuerySet[Ask]:
        return self.run.asks.filter(leased_by__gt="")

"""One worker's records in the database: its leases, the money it holds, and its attempts."""

import math
import uuid
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Sum
from django.db.models.functions import Now

from collection.gateway.costs import Bill
from collection.models import Ask, Attempt, Kind, Member, Outcome, Run, State

# The database's clock decides, so that workers' clocks need not agree.
LEASE = timedelta(seconds=6)
FREE = Q(leased_until__isnull=True) | Q(leased_until__lt=Now())


class Funds(Enum):
    """The answer to a request for a reservation."""

    HELD = auto()
    BUSY = auto()  # it may be granted once a request in flight has been billed
    GONE = auto()
    PAUSED = auto()


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    bill: Bill = field(default_factory=Bill)
    # No further attempt will be made.
    failed: bool = False

    @property
    def shows_cost(self) -> bool:
        """Whether it says what its model's replies cost. An error or a block does not."""
        replied = self.attempt.kind != Kind.FAULT and self.attempt.status == 200
        return replied or self.bill.known > 0


def lock_draft(run: Run) -> Run:
    """Workers take turns on the run's row. That keeps the cap exact, with no deadlock.

    Returns the run as it now stands.
    """
    locked = Run.objects.select_for_update(no_key=True).defer("battery", "protocol").get(pk=run.pk)
    locked.require_draft()
    return locked


def fits_under_cap(run: Run, more: float) -> bool:
    if run.max_cost is None:
        return True
    total = run.spent + run.maybe_spent + more
    return total <= run.max_cost or math.isclose(total, run.max_cost)


def reserved_by_asks(run: Run) -> float:
    return _in_flight(run).aggregate(total=Sum("reserved"))["total"] or 0


def _in_flight(run: Run) -> QuerySet[Ask]:
    return run.asks.filter(reserved__gt=0).exclude(leased_by="")


class Ledger:
    def __init__(self, run: Run, only: Collection[int] | None = None) -> None:
        self.run = run
        self.only = only
        self.worker = uuid.uuid4().hex

    def paused(self) -> bool:
        return Run.objects.filter(pk=self.run.pk, paused=True).exists()

    def pending(self, member: Member) -> QuerySet[Ask]:
        asks = Ask.objects.filter(member=member, state=State.PENDING, member__dropped_reason="")
        return asks if self.only is None else asks.filter(pk__in=self.only)

    @transaction.atomic
    def claim(self, member: Member, count: int) -> list[Ask]:
        lock_draft(self.run)
        # Its own lapsed leases are still in its queue.
        free = self.pending(member).filter(FREE).exclude(leased_by=self.worker).order_by("pk")
        fields = ["member", "question", "condition", "phrasing", "messages", "parameters"]
        asks = list(free.only(*fields, "reserved")[:count])

        claimed = Ask.objects.filter(pk__in=[ask.pk for ask in asks])
        if any(ask.reserved for ask in asks):
            self._forfeit(claimed)
        claimed.update(leased_by=self.worker, leased_until=Now() + LEASE)
        return asks

    @transaction.atomic
    def heartbeat(self) -> Run:
        """Renews the leases, and returns the run as it now stands."""
        run = lock_draft(self.run)
        self._mine().update(leased_until=Now() + LEASE)
        if run.max_cost is not None:
            self._forfeit(_in_flight(run).filter(FREE))
        return run

    @transaction.atomic
    def reserve(self, wanted: list[tuple[Ask, float]]) -> list[Funds]:
        """Sets aside each ask's worst case in turn, or its model's dearest reply if that is more.

        A model that has not replied yet could bill anything. It is taken to be as dear as any in
        the run, and the run has one such request in flight at most. This is committed before the
        requests are sent, to outlast a crash.
        """
        run = lock_draft(self.run)
        if run.paused:
            return [Funds.PAUSED] * len(wanted)

        dearest = dict(run.members.values_list("pk", "dearest_reply"))
        untried = {member for member, cost in dearest.items() if cost is None}
        trying = bool(untried) and _in_flight(run).filter(member__in=untried).exists()
        dearest_of_all = max(cost or 0 for cost in dearest.values())
        reserved = reserved_by_asks(run)

        answers, granted = [], []
        for ask, worst in wanted:
            first = ask.member_id in untried
            amount = max(worst, dearest_of_all if first else dearest[ask.member_id] or 0)
            if first and trying:
                answers.append(Funds.BUSY)
            elif not fits_under_cap(run, reserved + amount):
                answers.append(Funds.BUSY if reserved else Funds.GONE)
            else:
                answers.append(Funds.HELD)
                granted.append((amount, ask.pk))
                reserved += amount
                trying = trying or first

        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {Ask._meta.db_table} SET reserved = reserved + %s WHERE id = %s", granted
            )
        return answers

    def cancel_reservation(self, ask: Ask) -> None:
        """For a request that was not sent after all."""
        self._mine().filter(pk=ask.pk).update(reserved=0)

    @transaction.atomic
    def record(self, results: list[Result]) -> None:
        """The first reply to an ask stands; another worker's later one is kept as a spare."""
        lock_draft(self.run)
        asks = Ask.objects.filter(pk__in=[result.attempt.ask_id for result in results])
        waiting, member_of = set(), {}
        for pk, state, member in asks.values_list("pk", "state", "member"):
            member_of[pk] = member
            if state == State.PENDING:
                waiting.add(pk)

        replied = []
        for result in results:
            attempt = result.attempt
            if attempt.kind == Kind.REPLY and attempt.ask_id in waiting:
                waiting.remove(attempt.ask_id)
                replied.append(attempt.ask_id)
            elif attempt.kind == Kind.REPLY:
                attempt.kind = Kind.SPARE

        Attempt.objects.bulk_create(result.attempt for result in results)
        Ask.objects.filter(pk__in=replied).update(
            state=State.STORED, leased_by="", leased_until=None, reserved=0
        )
        for result in results:
            if result.attempt.kind == Kind.FAULT and result.attempt.ask_id in waiting:
                self._record_fault(result)

        self._charge(sum((result.bill for result in results), Bill()))
        self._note_dearest(results, member_of)

    @transaction.atomic
    def release(self) -> None:
        lock_draft(self.run)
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

    def _note_dearest(self, results: list[Result], member_of: dict[int, int]) -> None:
        dearest: dict[int, float] = {}
        for result in results:
            if result.shows_cost:
                member = member_of[result.attempt.ask_id]
                dearest[member] = max(dearest.get(member, 0), result.bill.known)

        before = dict(self.run.members.values_list("pk", "dearest_reply"))
        for member, cost in dearest.items():
            earlier = before[member]
            if earlier is None or cost > earlier:
                Member.objects.filter(pk=member).update(dearest_reply=cost)
                # Its requests in flight may well cost as much.
                _in_flight(self.run).filter(member=member, reserved__lt=cost).update(reserved=cost)

    def _forfeit(self, asks: QuerySet[Ask]) -> None:
        """A request whose worker died may have been billed in full."""
        unsettled = asks.filter(reserved__gt=0)
        self._charge(Bill(possible=unsettled.aggregate(total=Sum("reserved"))["total"] or 0))
        unsettled.update(reserved=0)

    def _charge(self, bill: Bill) -> None:
        if bill.known or bill.possible:
            Run.objects.filter(pk=self.run.pk).update(
                spent=F("spent") + bill.known, maybe_spent=F("maybe_spent") + bill.possible
            )

    def _mine(self) -> QuerySet[Ask]:
        return self.run.asks.filter(leased_by=self.worker)

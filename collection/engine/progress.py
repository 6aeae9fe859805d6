"""How far a run has got, and what it has cost."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count

from collection.inputs.protocol import REASON_ASK
from collection.models import Outcome, Run
from collection.runs.outcome_names import NO_OPTION_CHOSEN, OUTCOME_NAMES, with_outcome_name

# Two questions' worth, so that one awkward question is no verdict on a model.
REPLIES_TO_JUDGE = 48


@dataclass(frozen=True)
class Tally:
    model: str
    outcomes: Counter[str]  # by the names in OUTCOME_NAMES
    pending: int
    display_name: str

    @property
    def done(self) -> int:
        return self.outcomes.total()

    @property
    def total(self) -> int:
        return self.done + self.pending

    @property
    def mostly_unreadable(self) -> str:
        """Says so if it is true. A reply that was cut off before its answer is unreadable."""
        replies, lost = self.done - self.outcomes[Outcome.FAILED], self.outcomes[Outcome.UNREADABLE]
        if replies < REPLIES_TO_JUDGE or 2 * lost <= replies:
            return ""
        name = self.display_name
        return f"{lost:,} of {name}'s {replies:,} replies were cut off or unreadable."

    def __str__(self) -> str:
        progress = f"{self.model}: {self.done:,} of {self.total:,}"
        seen = [f"{self.outcomes[name]:,} {name}" for name in OUTCOME_NAMES if self.outcomes[name]]
        return f"{progress} ({', '.join(seen)})" if seen else progress


@dataclass(frozen=True)
class Spending:
    """In US dollars."""

    known: float
    # What was set aside for requests whose bill never came.
    possible: float
    cap: float | None
    # Hosted models that have replied, with neither a price nor a reported cost.
    uncounted: list[str]
    # Nothing has a price, so no figure can be given.
    unknown: bool

    @classmethod
    def of(cls, run: Run) -> "Spending":
        now = Run.objects.values_list("spent", "maybe_spent", "max_cost").get(pk=run.pk)
        known, possible, cap = now
        members = list(run.members.all())
        unpriced = [member for member in members if member.hosted and not member.price]
        uncounted = [member.display_name for member in unpriced if member.dearest_reply == 0]
        priced = any(member.price for member in members)
        return cls(known, possible, cap, uncounted, unknown=not (known or possible or priced))


def tallies(run: Run) -> list[Tally]:
    """First and second asks together, for the models that have not been dropped."""
    outcomes: dict[int, Counter[str]] = defaultdict(Counter)
    pending = Counter[int]()
    asks = run.asks.all()
    if run.imported and not run.protocol.get("reasons"):
        asks = asks.exclude(number=REASON_ASK)  # they came with the answers, and were no asks
    counted = asks.values_list("member", "outcome").annotate(Count("pk")).order_by()
    for member, outcome, count in counted:
        if outcome:
            outcomes[member][outcome] = count
        else:
            pending[member] = count

    # Asked for apart, so that the count of every ask needs no more than its index.
    if any(counts[Outcome.REFUSED] for counts in outcomes.values()):
        prose = asks.filter(with_outcome_name(NO_OPTION_CHOSEN))
        for member, count in prose.values_list("member").annotate(Count("pk")).order_by():
            outcomes[member] -= Counter({Outcome.REFUSED.value: count})
            outcomes[member][NO_OPTION_CHOSEN] = count

    members = run.members.filter(dropped_reason="")
    return [
        Tally(member.name, outcomes[member.pk], pending[member.pk], member.display_name)
        for member in members
    ]


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown"
    if 0 < amount < 0.0001:
        return "under $0.0001"
    if amount < 1:
        return f"${amount:.4f}".removesuffix("0").removesuffix("0")
    return f"${amount:,.2f}"

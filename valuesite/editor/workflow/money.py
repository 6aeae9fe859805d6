"""An editor's choice of a cap. The engine's rule decides what that choice allows."""

from dataclasses import dataclass, replace

from collection.engine import spending
from collection.engine.spending import Terms
from collection.errors import Problem
from collection.models import Run, State
from valuesite.editor.models import Candidate
from valuesite.editor.workflow import destinations

# The asks that a trial sends to each model.
PILOT = 8


@dataclass(frozen=True)
class CapChoice:
    # None leaves the run's cap as it is.
    cap: float | None = None
    no_cap: bool = False

    @classmethod
    def last_made(cls, run: Run) -> "CapChoice":
        """For a button that has no cap beside it, such as the one that retries failed asks."""
        job = run.jobs.filter(arguments__has_key="no_cap").first()
        return cls(no_cap=bool(job and job.arguments["no_cap"]) and run.max_cost is None)

    def cap_after(self, run: Run) -> float | None:
        return spending.chosen_cap(run, self.cap, no_cap=self.no_cap)

    def apply(self, run: Run) -> None:
        spending.set_cap(run, self.cap_after(run))


def require_cap_if_paid(run: Run, choice: CapChoice) -> None:
    """Lets a form refuse at once what its job would refuse.

    Only the job can say whether a cap has its prices, as it fetches the gateways' lists.
    """
    if choice.cap_after(run) is None:
        spending.require_allowed(terms_on_roster(run), None, no_cap=choice.no_cap)


def terms_on_roster(run: Run) -> list[Terms]:
    """For the models with asks left, as the roster now stands."""
    roster = Candidate.objects.select_related("gateway").in_bulk(field_name="name")
    terms = []
    for member in run.members.filter(dropped_reason="", name__in=roster):
        if not member.asks.filter(state=State.PENDING).exists():
            continue
        candidate = roster[member.name]
        try:
            known = Terms.of(member, destinations.reach(candidate.gateway))
            terms.append(replace(known, price=candidate.entry().price or known.price))
        except Problem:  # it cannot be asked at all, and the job will say why
            continue
    return terms

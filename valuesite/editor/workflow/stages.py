"""Where a run stands, and so what its editor should do next."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Max, Min
from django.utils import timezone

from collection.engine import embedding
from collection.engine.progress import Spending, Tally, duration, tallies
from collection.engine.spending import Terms
from collection.gateway.costs import Estimate, total_of
from collection.inputs.asking import design_in_words
from collection.inputs.protocol import Protocol
from collection.models import Member, Outcome, Run
from collection.runs.outcome_names import OUTCOME_NAMES
from measurements.analysis.design import Check
from measurements.models import Publication, Snapshot
from measurements.published.exposure import Exposure
from measurements.release import publishing, quizzes, snapshots
from measurements.release.exposure import exposed_in
from valuesite.editor.models import Candidate, Job, JobKind
from valuesite.editor.remedies import fix_for
from valuesite.editor.workflow import drafts, money, placing

STEPS = ("Price", "Collect", "Check", "Publish")
STEP_OF = {
    "empty": 1, "unpriced": 1, "priced": 1, "unfinished": 2, "failures": 2, "unembedded": 2,
    "unchecked": 3, "failing": 3, "passed": 4, "published": 5,
    JobKind.PLAN: 1, JobKind.COLLECT: 2, JobKind.CHECK: 3, JobKind.REREAD: 3,
}  # fmt: skip


def unembedded(run: Run) -> int:
    """How many texts of a study still lack their vector."""
    wanted = embedding.wanted(run) if run.design != "survey" else None
    members = run.members.filter(dropped_reason="")
    return sum(len(embedding.unembedded(member, wanted)) for member in members) if wanted else 0


@dataclass(frozen=True)
class Line:
    member: Member
    tally: Tally | None  # None once dropped
    dates: tuple[Any, Any]

    @property
    def outcomes(self) -> list[tuple[str, int]]:
        return [
            (name, n) for name in OUTCOME_NAMES if self.tally and (n := self.tally.outcomes[name])
        ]


class Standing:
    def __init__(self, run: Run) -> None:
        self.run, self.steps = run, STEPS
        self.last_job: Job | None = run.jobs.first()
        self.job = self.last_job if self.last_job and not self.last_job.finished_at else None
        self.publication = Publication.objects.filter(name=run.name).first()
        self.tallies = tallies(run)
        self.done = sum(tally.done for tally in self.tallies)
        self.pending = sum(tally.pending for tally in self.tallies)
        self.failed = sum(tally.outcomes[Outcome.FAILED] for tally in self.tallies)
        self.total = self.done + self.pending

    @cached_property
    def stage(self) -> str:
        if self.publication:
            return "published"
        if self.job:
            return "working"
        if self.unplanned:
            return "unpriced"
        if not self.tallies:
            return "empty"
        # A table of replies may be partial on purpose.
        if self.pending and (self._asking or not self.run.imported):
            return self._before_the_end()
        if self.checks:
            return "passed" if self.snapshot and self.snapshot.passed else "failing"
        return "unembedded" if self.unembedded else "failures" if self.failed else "unchecked"

    @cached_property
    def unplanned(self) -> list[str]:
        return drafts.unplanned(self.run).get("models", [])

    @property
    def wasted(self) -> list[str]:
        return [tally.mostly_unreadable for tally in self.tallies if tally.mostly_unreadable]

    @cached_property
    def exposed(self) -> list[Exposure]:
        return exposed_in(self.snapshot.checksum) if self.snapshot else []

    @cached_property
    def unembedded(self) -> int:
        return unembedded(self.run)

    @property
    def step(self) -> int:
        return STEP_OF[self.job.kind if self.job and not self.publication else self.stage]

    @cached_property
    def snapshot(self) -> Snapshot | None:
        return None if self.job else snapshots.current(self.run)

    @cached_property
    def checks(self) -> list[tuple[Check, str]]:
        found = self.snapshot.checks if self.snapshot else []
        return [(check, fix_for(check)) for check in sorted(found, key=lambda check: check.passed)]

    @property
    def failing(self) -> list[str]:
        return [check.name for check, _ in self.checks if not check.passed]

    @cached_property
    def lines(self) -> list[Line]:
        spans = (
            self.run.asks.values_list("member")
            .annotate(Min("started_at"), Max("started_at"))
            .order_by()
        )
        dates = {member: (first, last) for member, first, last in spans}
        by_name = {tally.model: tally for tally in self.tallies}
        return [
            Line(m, by_name.get(m.name), dates.get(m.pk, (None, None)))
            for m in self.run.members.all()
        ]

    @cached_property
    def estimates(self) -> list[Estimate]:
        """Empty unless the last job priced every model that is on the run now."""
        found = {
            row["model"]: row
            for row in (self.last_job.result if self.last_job else {}).get("estimates", [])
        }
        names = [tally.model for tally in self.tallies]
        return [Estimate(**found[name]) for name in names] if found.keys() >= set(names) else []

    @property
    def estimate(self) -> Estimate:
        return total_of(self.estimates)

    @property
    def needs_pilot(self) -> bool:
        """Whether a few asks would give a priced model its expected cost."""
        return any(one.expected is None and one.worst for one in self.estimates)

    @cached_property
    def spending(self) -> Spending:
        return Spending.of(self.run)

    @cached_property
    def terms(self) -> list[Terms]:
        return money.terms_on_roster(self.run)

    @property
    def free(self) -> bool:
        """Whether what is left can be asked without a cap."""
        all_free = bool(self.terms) and all(terms.free for terms in self.terms)
        return all_free and self.run.max_cost is None

    @cached_property
    def unpriced(self) -> list[Candidate]:
        """The models that stand in the way of a cap."""
        names = [] if self.free else [terms.model for terms in self.terms if terms.lacks_price]
        return list(Candidate.objects.filter(name__in=names))

    @property
    def sends_requests(self) -> bool:
        return self.job is not None and self.job.kind in (JobKind.PLAN, JobKind.COLLECT)

    @property
    def time_left(self) -> str:
        if not (self.job and self.job.started_at and self.pending):
            return ""
        made = self.done - self.job.result.get("done_before", self.done)
        seconds = (timezone.now() - self.job.started_at).total_seconds()
        return duration(self.pending * seconds / made) if made > 0 else ""

    @cached_property
    def quiz(self) -> str | None:
        """None for a study, and for a draft whose quiz has yet to be chosen."""
        return quizzes.quiz_of(self.run)

    @property
    def quiz_title(self) -> str | None:
        return placing.titles().get(self.quiz) if self.quiz else None

    @cached_property
    def last_change(self) -> int:
        return publishing.last_change(self.run.design, self.quiz)

    @property
    def design(self) -> str:
        return design_in_words(Protocol.model_validate(self.run.protocol))

    @property
    def groups(self) -> int:
        return len({mark["group"] for mark in self.run.people["marks"]}) if self.run.people else 0

    @property
    def takes_a_source(self) -> bool:
        return drafts.takes_a_source(self.run)

    @property
    def on_display(self) -> bool:
        return (
            self.publication is not None
            and publishing.on_display(self.run.design, self.quiz) == self.publication
        )

    @property
    def predecessor(self) -> Publication | None:
        """The run that would be shown if this one, now on display, were not."""
        return publishing.next_on_display(self.publication.series) if self.publication else None

    @property
    def _asking(self) -> bool:
        if self.run.protocol.get("elsewhere"):
            return False
        return self.last_job is not None and self.last_job.kind in (JobKind.PLAN, JobKind.COLLECT)

    def _before_the_end(self) -> str:
        if self.last_job and self.last_job.kind != JobKind.PLAN:
            return "unfinished"
        return "priced" if self.estimates else "unpriced"

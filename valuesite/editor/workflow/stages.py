"""Where a run stands, and so what its editor should do next."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from django.db.models import Max, Min
from django.utils import timezone

from collection.designs.dispatch import has_quiz
from collection.engine import embedding
from collection.engine.progress import Spending, Tally, duration, tallies
from collection.engine.spending import Terms
from collection.gateway.costs import Estimate, total_of
from collection.inputs.credit import Credit
from collection.inputs.protocol import Protocol
from collection.models import Member, Outcome, Run
from collection.runs.credit import credit_of
from collection.runs.outcome_names import OUTCOME_NAMES
from measurements.analysis.design import ANALYSIS_VERSION, Check
from measurements.bundles.credit import credit_of_bundle
from measurements.models import Publication, Snapshot
from measurements.published import brand, contents, runs
from measurements.published.damage import Damaged
from measurements.published.exposure import Exposure
from measurements.release import publishing, quizzes, snapshots
from measurements.release.exposure import exposed_in
from valuesite.editor.models import Candidate, Job, JobKind
from valuesite.editor.remedies import fix_for
from valuesite.editor.workflow import drafts, money, placing


class Stage(StrEnum):
    """Each has a template in editor/stages."""

    EMPTY = "empty"
    UNPRICED = "unpriced"
    PRICED = "priced"
    WORKING = "working"
    UNFINISHED = "unfinished"
    FAILURES = "failures"
    UNEMBEDDED = "unembedded"
    UNCHECKED = "unchecked"
    FAILING = "failing"
    PASSED = "passed"
    PUBLISHED = "published"


# A draft's steps, as its page numbers them.
PRICE, COLLECT, CHECK, PUBLISH = 1, 2, 3, 4
STEP_OF_STAGE = {
    Stage.EMPTY: PRICE,
    Stage.UNPRICED: PRICE,
    Stage.PRICED: PRICE,
    Stage.UNFINISHED: COLLECT,
    Stage.FAILURES: COLLECT,
    Stage.UNEMBEDDED: COLLECT,
    Stage.UNCHECKED: CHECK,
    Stage.FAILING: CHECK,
    Stage.PASSED: PUBLISH,
    Stage.PUBLISHED: PUBLISH,
}
STEP_OF_JOB = {
    JobKind.PLAN: PRICE,
    JobKind.COLLECT: COLLECT,
    JobKind.CHECK: CHECK,
    JobKind.REREAD: CHECK,
}
SENDING_JOBS = (JobKind.PLAN, JobKind.COLLECT)


def unembedded(run: Run) -> int:
    """How many texts of a study still lack their vector."""
    wanted = None if has_quiz(run.design) else embedding.wanted(run)
    if not wanted:
        return 0
    members = run.members.filter(dropped_reason="")
    return sum(len(embedding.unembedded(member, wanted)) for member in members)


@dataclass(frozen=True)
class ModelProgress:
    member: Member
    tally: Tally | None  # None once dropped
    first_asked: datetime | None
    last_asked: datetime | None

    @property
    def outcomes(self) -> dict[str, int]:
        """Those that occur, by name."""
        if self.tally is None:
            return {}
        counts = self.tally.outcomes
        return {name: counts[name] for name in OUTCOME_NAMES if counts[name]}

    @property
    def replies(self) -> int:
        return sum(self.outcomes.values()) - self.outcomes.get(Outcome.FAILED, 0)

    @property
    def unreadable(self) -> int:
        return self.outcomes.get(Outcome.UNREADABLE, 0)


@dataclass(frozen=True)
class ModelEstimate:
    name: str  # as it is displayed
    estimate: Estimate


@dataclass(frozen=True)
class CheckResult:
    check: Check
    fix: str


class Standing:
    """What a run's pages in the admin say of it. Each part is worked out when it is asked for."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.has_quiz = has_quiz(run.design)
        self.publication = Publication.objects.filter(name=run.name).first()

        self.last_job: Job | None = run.jobs.first()
        self.job = self.last_job if self.last_job and not self.last_job.finished_at else None

        self.tallies = tallies(run)
        self.done = sum(tally.done for tally in self.tallies)
        self.pending = sum(tally.pending for tally in self.tallies)
        self.failed = sum(tally.outcomes[Outcome.FAILED] for tally in self.tallies)
        self.total = self.done + self.pending

    @cached_property
    def stage(self) -> Stage:
        if self.publication:
            return Stage.PUBLISHED
        if self.job:
            return Stage.WORKING
        if self.unplanned:
            return Stage.UNPRICED
        if not self.tallies:
            return Stage.EMPTY

        # A table of replies may be partial on purpose.
        if self.pending and (self._was_asking or not self.run.imported):
            if self.last_job and self.last_job.kind != JobKind.PLAN:
                return Stage.UNFINISHED
            return Stage.PRICED if self.estimates else Stage.UNPRICED

        if self.snapshot and self.checks:
            return Stage.PASSED if self.snapshot.passed else Stage.FAILING
        if self.unembedded:
            return Stage.UNEMBEDDED
        if self.failed:
            return Stage.FAILURES
        return Stage.UNCHECKED

    @cached_property
    def unplanned(self) -> list[str]:
        """By display name."""
        names = drafts.unplanned(self.run).get("models", [])
        roster = Candidate.objects.in_bulk(names, field_name="name")
        return [str(roster.get(name, name)) for name in names]

    @property
    def mostly_unreadable(self) -> list[ModelProgress]:
        return [model for model in self.models if model.tally and model.tally.mostly_unreadable]

    @cached_property
    def exposed(self) -> list[Exposure]:
        return exposed_in(self.snapshot.checksum) if self.snapshot else []

    @cached_property
    def unembedded(self) -> int:
        return unembedded(self.run)

    @property
    def step(self) -> int:
        if self.job:
            return STEP_OF_JOB[JobKind(self.job.kind)]
        return STEP_OF_STAGE[self.stage]

    @cached_property
    def snapshot(self) -> Snapshot | None:
        return None if self.job else snapshots.current(self.run)

    @cached_property
    def credit(self) -> Credit:
        """As its bundle states it, or else as one made now would."""
        if self.snapshot and (self.publication or self.snapshot.uploaded):
            with suppress(Damaged):
                stored = contents.load(self.snapshot.checksum).bundle
                return credit_of_bundle(stored)
        return credit_of(self.run, brand.own_name())

    @property
    def can_choose_credit(self) -> bool:
        return not (self.publication or self.job or (self.snapshot and self.snapshot.uploaded))

    @cached_property
    def checks(self) -> list[CheckResult]:
        """The failed ones come first."""
        found = self.snapshot.checks if self.snapshot else []
        found.sort(key=lambda check: check.passed)
        return [CheckResult(check, fix_for(check)) for check in found]

    @property
    def failing(self) -> list[str]:
        return [result.check.name for result in self.checks if not result.check.passed]

    @property
    def has_older_analysis(self) -> bool:
        """Whether an earlier release analysed it, so that its pages leave figures out."""
        if self.snapshot is None:
            return False
        try:
            published = runs.preview(self.snapshot)
        except Damaged:
            return False
        return published.manifest.analysis_version < ANALYSIS_VERSION

    @cached_property
    def models(self) -> list[ModelProgress]:
        asks = self.run.asks.values_list("member").order_by()
        dates = {}
        for member_id, first, last in asks.annotate(Min("started_at"), Max("started_at")):
            dates[member_id] = (first, last)

        tally_of = {tally.model: tally for tally in self.tallies}
        found = []
        for member in self.run.members.all():
            first, last = dates.get(member.pk, (None, None))
            found.append(ModelProgress(member, tally_of.get(member.name), first, last))
        return found

    @cached_property
    def estimates(self) -> list[ModelEstimate]:
        """Empty unless the last job priced every model that is on the run now."""
        stored = self.last_job.result.get("estimates", []) if self.last_job else []
        by_name = {row["model"]: Estimate(**row) for row in stored}

        found = []
        for member in self.run.members.filter(dropped_reason=""):
            if member.name not in by_name:
                return []
            found.append(ModelEstimate(member.display_name, by_name[member.name]))
        return found

    @property
    def total_estimate(self) -> Estimate:
        return total_of([model.estimate for model in self.estimates])

    @property
    def needs_pilot(self) -> bool:
        """Whether a few asks would give a priced model its expected cost."""
        return any(one.estimate.expected is None and one.estimate.worst for one in self.estimates)

    @property
    def unreadable_trials(self) -> list[ModelProgress]:
        """The models with asks left, most of whose replies so far cannot be read."""
        asking = [model for model in self.models if model.tally and model.tally.pending]
        return [model for model in asking if 2 * model.unreadable > model.replies]

    @property
    def over_budget(self) -> list[str]:
        return [
            one.name for one in self.estimates if one.estimate.asks and one.estimate.over_budget
        ]

    @property
    def trial_went_badly(self) -> bool:
        return bool(self.unreadable_trials or self.over_budget)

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
        return self.job is not None and self.job.kind in SENDING_JOBS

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

    @cached_property
    def protocol(self) -> Protocol:
        return Protocol.model_validate(self.run.protocol)

    @property
    def groups_of_people(self) -> int:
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
    def _was_asking(self) -> bool:
        if self.run.protocol.get("elsewhere"):
            return False
        return self.last_job is not None and self.last_job.kind in SENDING_JOBS

"""What each kind of job does. These call the same functions as the commands."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.models import Q

from collection.designs import shipped
from collection.engine import embedding, steps
from collection.engine.collector import Limits, Watch
from collection.errors import Problem
from collection.gateway import catalogue, services
from collection.gateway.costs import estimate
from collection.gateway.responses import BLOCKED
from collection.inputs.roster import Entry
from collection.models import Member, Outcome, Run, State
from collection.runs.importing import import_replies
from collection.runs.outcomes import settle_all
from collection.runs.planning import add_models, update_terms
from measurements.release import snapshots
from measurements.release.transfer import import_run
from valuesite.editor import jobs
from valuesite.editor.models import Candidate, Embedder, Gateway, Job, JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import batteries, changes, destinations, placing, stages, uploads
from valuesite.export.addresses import Base
from valuesite.export.zipping import export_zip

Step = Callable[[Run, services.Gateway, list[Member], Limits, Watch], object]

PENDING = Q(state=State.PENDING)
HOSTLESS = Q(state=State.DONE, host=None) & ~Q(outcome=Outcome.FAILED) & ~Q(finish_reason=BLOCKED)


def plan(job: Job) -> None:
    run = _run(job)
    for name in job.arguments.get("models", []):
        job.report(f"Planning the asks of {name}")
        _add(run, name, as_before=name in job.arguments.get("kept", []))
    if run.protocol.get("elsewhere"):  # nothing more can be asked, so there is no cost
        _go_on_to_check(job)
        return
    _at_each_gateway(job, steps.price_run, PENDING, "Trying a few asks")
    job.keep(estimates=[asdict(estimate(member)) for member in _members(run)])
    _check_if_done(job)


def collect(job: Job) -> None:
    run = _run(job)
    job.keep(done_before=run.asks.filter(member__dropped_reason="").exclude(outcome=None).count())
    if only := job.arguments.get("only"):
        _at_each_gateway(job, partial(steps.collect, only=only), PENDING & Q(pk__in=only), "Asking")
        return
    _at_each_gateway(job, steps.collect, PENDING | HOSTLESS, "Asking")
    _embed(job)
    _check_if_done(job)


def check(job: Job) -> None:
    changes.bring_up_to_date(_run(job))
    snapshots.prepare(_run(job), job.report)


def reread(job: Job) -> None:
    _run(job).require_draft()
    steps.reread(_run(job))
    _check_if_done(job)


def bundle(job: Job) -> None:
    with _uploaded(job, "The bundle") as path:
        _imported(job, import_run(path, job.report)[0])


def replies(job: Job) -> None:
    kept = job.arguments.get("given")  # a job from release 0.1.0 has none
    battery, given = uploads.restored(kept) if kept else (batteries.current(), None)
    unused = []
    for sentences in job.arguments.get("unused_by_field", {}).values():
        unused += sentences
    with _uploaded(job, uploads.file_name(job.arguments["file"])) as path:
        protocol = changes.with_history(shipped.protocol())
        run = import_replies(job.arguments["name"], path, battery, protocol, given, unused.append)
    job.keep(unused=unused)
    if quiz := job.arguments.get("quiz"):
        placing.place(run, quiz)
    _imported(job, run)


def export(job: Job) -> None:
    def progress(views: int) -> None:
        if jobs.stopping.is_set():
            raise Problem("The worker was stopped.")
        job.report(f"{views:,} views so far")

    report = export_zip(Base.parse(job.arguments["base_url"]), progress)
    job.keep(report=str(report), cautions=report.cautions)


def _run(job: Job) -> Run:
    return Run.objects.get(jobs=job)


def _members(run: Run) -> list[Member]:
    return list(run.members.filter(dropped_reason=""))


def _add(run: Run, name: str, as_before: bool) -> None:
    """`as_before` keeps what the earlier run said of the model, such as that it is not scored."""
    candidate = Candidate.objects.filter(name=name).first()
    if as_before or not candidate:
        add_models(run, [Entry(name=name)])
        return
    entry, row = candidate.entry(), candidate.gateway
    unsaid = entry.hosted is None and destinations.is_local(row)
    own = unsaid and catalogue.runs_weights(destinations.reach(row), candidate.requested)
    add_models(run, [entry], hosted=not own)


def _at_each_gateway(job: Job, step: Step, wanted: Q, doing: str) -> None:
    """A fault at one gateway does not keep the others from their asks."""
    settle_all(_run(job))
    groups, faults = _by_gateway(
        [member for member in _members(_run(job)) if member.asks.filter(wanted).exists()]
    )
    warnings: list[str] = []
    for row, members in groups.items():
        job.report(f"{doing} at {row}")
        try:
            _at_gateway(job, row, members, step, warnings.append)
        except Problem as problem:
            faults.append(for_editors(problem))
    job.keep(warnings=warnings)
    if faults:
        raise Problem("\n".join(dict.fromkeys(faults)))


def _at_gateway(
    job: Job, row: Gateway, members: list[Member], step: Step, warn: steps.Warn
) -> None:
    run = _run(job)
    if run.paused or jobs.stopping.is_set():
        raise Problem("The run is paused.")
    gateway = destinations.reach(row)
    steps.connect(run, gateway, members, warn)
    if run.max_cost is not None:
        steps.require_prices(members)
    watch = Watch(interrupt=jobs.stopping, stalled=lambda warning: job.keep(stalled=warning))
    step(run, gateway, members, Limits(concurrency=row.concurrency), watch)


def _embed(job: Job) -> None:
    run = _run(job)
    if not stages.unembedded(run):
        return
    row = Embedder.of(run)
    if not row:
        raise Problem("Every ask is made, and no gateway has been chosen for the embeddings.")
    job.report(f"Embedding the replies at {row}")
    embedding.embed(
        run, destinations.reach(row), _members(run), Limits(), Watch(interrupt=jobs.stopping)
    )


def _by_gateway(members: list[Member]) -> tuple[dict[Gateway, list[Member]], list[str]]:
    """Only the roster says where a model is asked.

    The address on a member may have come in an uploaded bundle.
    """
    roster, groups, faults = Candidate.objects.in_bulk(field_name="name"), defaultdict(list), []
    for member in members:
        if candidate := roster.get(member.name):
            update_terms(member, candidate.entry())
            groups[candidate.gateway].append(member)
        elif member.asks.filter(PENDING).exists():
            faults.append(
                f"{member.name} has asks to make, and no gateway. Put it on the roster, or drop it."
            )
    return groups, faults


def _check_if_done(job: Job) -> None:
    """With failures, the editor first chooses whether to retry them."""
    asks = _run(job).asks.filter(member__dropped_reason="")
    unanswered = asks.filter(Q(outcome=None) | Q(outcome=Outcome.FAILED))
    if not unanswered.exists() and not stages.unembedded(_run(job)):
        _go_on_to_check(job)


def _go_on_to_check(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(kind=JobKind.CHECK)
    check(job)


@contextmanager
def _uploaded(job: Job, called: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, called)
        path.write_bytes(job.upload or b"")
        yield path


def _imported(job: Job, run: Run) -> None:
    job.keep(run=run.name)
    if not run.frozen:
        with suppress(Problem):  # it was here already, and is being worked on
            jobs.start(JobKind.CHECK, run, by=job.by)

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
from collection.engine import embedding, spending, steps
from collection.engine.control import Limits, Watch
from collection.errors import Problem
from collection.gateway import catalogue, services
from collection.gateway.costs import estimate
from collection.gateway.responses import BLOCKED
from collection.inputs.roster import RosterEntry
from collection.models import Member, Outcome, Run, State
from collection.runs.importing import import_replies
from collection.runs.outcomes import settle_all
from collection.runs.planning import add_models, update_terms
from measurements.release import snapshots
from measurements.release.import_summary import import_summary
from measurements.release.transfer import import_run
from valuesite.editor import jobs
from valuesite.editor.models import Candidate, Embedder, Gateway, Job, JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import (
    batteries,
    changes,
    destinations,
    money,
    placing,
    stages,
    uploads,
)
from valuesite.editor.workflow.watching import watch_for
from valuesite.export.addresses import Base
from valuesite.export.zipping import export_zip

Step = Callable[[Run, services.Gateway, list[Member], Limits, Watch], object]

PENDING = Q(state=State.PENDING)
HOSTLESS = Q(state=State.DONE, host=None) & ~Q(outcome=Outcome.FAILED) & ~Q(finish_reason=BLOCKED)


def plan(job: Job) -> None:
    run = _run(job)
    add_models(run, _chosen_entries(job))
    if run.protocol.get("elsewhere"):  # nothing more can be asked, so there is no cost
        _go_on_to_check(job)
        return
    if job.arguments.get("pilot"):
        _at_each_gateway(job, _send_pilot, PENDING, "Trying a few asks")
    else:
        _at_each_gateway(job, None, PENDING, "Looking up names and prices")
    job.keep(estimates=[asdict(estimate(member)) for member in _members(run)])
    _check_if_done(job)


def collect(job: Job) -> None:
    run = _run(job)
    job.keep(done_before=run.asks.filter(member__dropped_reason="").exclude(outcome=None).count())
    if only := job.arguments.get("only"):
        _at_each_gateway(job, partial(steps.collect, only=only), PENDING & Q(pk__in=only), "Asking")
        return
    _require_embedding_allowed(job)
    _at_each_gateway(job, steps.collect, PENDING | HOSTLESS, "Asking")
    _embed(job)
    _check_if_done(job)


def check(job: Job) -> None:
    changes.bring_up_to_date(_run(job))
    snapshots.prepare(_run(job), job.report)


def reread(job: Job) -> None:
    _run(job).require_draft()
    for name in job.arguments.get("models", []):
        job.report(f"Carrying the replies of {name}")
        add_models(_run(job), [RosterEntry(name=name)])

    run = _run(job)
    elsewhere = run.protocol.get("elsewhere") or {}
    if not elsewhere.get("read"):  # answers that others read come without replies
        steps.reread(run)

    # A reply that is now read as a decline owes a second ask, which the editor must pay for.
    has_pending = run.asks.filter(PENDING, member__dropped_reason="").exists()
    if elsewhere or not (has_pending or stages.unembedded(run)):
        _go_on_to_check(job)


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
        protocol = shipped.protocol()
        run = import_replies(job.arguments["name"], path, battery, protocol, given, unused.append)
    job.keep(unused=unused, summary=import_summary(run))
    if quiz := job.arguments.get("quiz"):
        placing.place(run, quiz)
    changes.bring_up_to_date(run)
    _imported(job, run)


def export(job: Job) -> None:
    def progress(pages: int) -> None:
        if jobs.stopping.is_set():
            raise Problem("The worker was stopped.")
        if pages % 25 == 0:
            job.report(f"{pages:,} pages so far")

    base = Base.parse(job.arguments["base_url"])
    report = export_zip(base, progress, job.arguments.get("quizzes", ()))
    job.keep(report=str(report), cautions=report.cautions)


def _run(job: Job) -> Run:
    return Run.objects.get(jobs=job)


def _members(run: Run) -> list[Member]:
    return list(run.members.filter(dropped_reason=""))


def _chosen_entries(job: Job) -> Iterator[RosterEntry]:
    """A kept model stays as the earlier run had it, such as unscored."""
    for name in job.arguments.get("models", []):
        job.report(f"Planning the asks of {name}")
        candidate = Candidate.objects.filter(name=name).first()
        if candidate and name not in job.arguments.get("kept", []):
            yield _entry_for(candidate)
        else:
            yield RosterEntry(name=name)


def _entry_for(candidate: Candidate) -> RosterEntry:
    entry = candidate.entry()
    if entry.hosted is None and destinations.is_local(candidate.gateway):
        gateway = destinations.reach(candidate.gateway)
        if catalogue.runs_weights(gateway, candidate.requested):
            return entry.model_copy(update={"hosted": False})
    return entry


def _send_pilot(
    run: Run, gateway: services.Gateway, members: list[Member], limits: Limits, watch: Watch
) -> None:
    priced = [member for member in members if member.price]
    steps.send_pilot(run, gateway, priced, limits, watch, money.PILOT)


def _limits(job: Job, row: Gateway) -> Limits:
    """A job from an earlier release says nothing of the cap, and so has not waived it."""
    return Limits(concurrency=row.concurrency, no_cap=job.arguments.get("no_cap", False))


def _at_each_gateway(job: Job, step: Step | None, wanted: Q, doing: str) -> None:
    """Checks names and prices, and then takes the step, if there is one.

    A fault at one gateway does not keep the others from their asks.
    """
    settle_all(_run(job))
    unfinished = [member for member in _members(_run(job)) if member.asks.filter(wanted).exists()]
    groups, faults = _by_gateway(unfinished)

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
    job: Job, row: Gateway, members: list[Member], step: Step | None, warn: steps.Warn
) -> None:
    run = _run(job)
    if run.paused or jobs.stopping.is_set():
        raise Problem("The run is paused.")
    gateway = destinations.reach(row)
    steps.connect(run, gateway, members, warn)
    if step:
        step(run, gateway, members, _limits(job, row), watch_for(job))


def _require_embedding_allowed(job: Job) -> None:
    """The embeddings come last, and what would stop them is better known before the asks."""
    run = _run(job)
    embeddings, row = embedding.wanted(run), Embedder.of(run)
    if embeddings and row and run.asks.filter(PENDING, member__dropped_reason="").exists():
        terms = embedding.terms_at(run, destinations.reach(row), embeddings)
        spending.require_allowed([terms], run.max_cost, no_cap=_limits(job, row).no_cap)


def _embed(job: Job) -> None:
    run = _run(job)
    if not stages.unembedded(run):
        return
    row = Embedder.of(run)
    if not row:
        raise Problem("Every ask is made, and no gateway has been chosen for the embeddings.")
    job.report(f"Embedding the replies at {row}")
    embedding.embed(run, destinations.reach(row), _members(run), _limits(job, row), watch_for(job))


def _by_gateway(members: list[Member]) -> tuple[dict[Gateway, list[Member]], list[str]]:
    """Only the roster says where a model is asked.

    The address on a member may have come in an uploaded bundle.
    """
    roster = Candidate.objects.in_bulk(field_name="name")
    groups = defaultdict(list)
    faults = []
    for member in members:
        if candidate := roster.get(member.name):
            try:
                update_terms(member, candidate.entry())
            except Problem as problem:  # it concerns this model alone
                faults.append(for_editors(problem))
            else:
                groups[candidate.gateway].append(member)
        elif member.asks.filter(PENDING).exists():
            faults.append(
                f"{member.display_name} has asks to make, and no gateway. "
                "Put it on the roster, or drop it."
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

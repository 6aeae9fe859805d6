"""What an editor does to a draft. Whatever takes long becomes a job."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models.functions import Now

from collection import collecting, shipped
from collection.designs.inputs import Asked
from collection.designs.study import Study
from collection.errors import Problem
from collection.models import Member, Run
from collection.planning import create_run, inputs_of
from collection.protocol import Protocol
from valuesite.editor import batteries, changes, jobs
from valuesite.editor.displayed import run_on_display
from valuesite.editor.models import Embedder, Gateway, Job, JobKind


@transaction.atomic
def open_new(name: str, models: list[str], source: Run | None, max_tokens: int, cap: float | None, *, by: str) -> Run:
    """Asks today's questions, reusing what it can of `source`."""
    protocol = shipped.protocol().model_copy(update={"max_tokens": max_tokens})
    return _open(name, batteries.current(), protocol, source, models, cap, by)


@transaction.atomic
def open_study(
    name: str,
    study: Study,
    models: list[str],
    source: Run | None,
    budgets: dict[str, int | None],
    cap: float | None,
    embedder: Gateway | None,
    *,
    by: str,
) -> Run:
    run = _open(name, study, shipped.protocol().model_copy(update=budgets), source, models, cap, by)
    set_embedder(run, embedder)
    return run


@transaction.atomic
def open_extension(
    name: str, models: list[str], source: Run, cap: float | None, embedder: Gateway | None = None, *, by: str
) -> Run:
    """Asks exactly as `source` did, so that only new models have anything to answer."""
    asked, protocol = inputs_of(source)
    run = _open(name, asked, protocol.with_signal_check(shipped.protocol()), source, models, cap, by)
    set_embedder(run, embedder)
    return run


def set_embedder(run: Run, gateway: Gateway | None) -> None:
    if gateway:
        Embedder.objects.update_or_create(run=run, defaults={"gateway": gateway})


def start(run: Run, kind: JobKind, *, by: str, **arguments: object) -> Job:
    with idle(run):
        Run.objects.filter(pk=run.pk).update(paused=False)
        return jobs.start(kind, run, by=by, upload=None, **arguments)


def retry(run: Run, *, by: str) -> Job:
    with idle(run):
        collecting.retry_failed(run, list(run.members.filter(dropped_reason="")))
        return start(run, JobKind.COLLECT, by=by)


@transaction.atomic
def pause(run: Run) -> None:
    """A job that no worker has is simply ended."""
    Run.objects.filter(pk=run.pk, frozen=False).update(paused=True)
    for unheld in (Job.objects.open().filter(started_at=None), Job.objects.abandoned()):
        unheld.filter(run=run).update(finished_at=Now(), problem="It was stopped before a worker finished it.")


def drop(member: Member, reason: str) -> None:
    """The reason is published. An empty one takes the model back."""
    with idle(member.run):
        Member.objects.filter(pk=member.pk).update(dropped_reason=reason)


def set_scored(member: Member, scored: bool) -> None:
    with idle(member.run):
        Member.objects.filter(pk=member.pk).update(scored=scored)


def has_replies(member: Member) -> bool:
    return member.asks.exclude(reply=None).exists() or member.asks.filter(attempts__kind="reply").exists()


def remove(member: Member) -> None:
    """For a mistyped name. Once a model has replied, leaving it out is a decision that readers must see."""
    with idle(member.run):
        if has_replies(member):
            raise Problem(f"{member.name} has replied, so it can only be dropped, with a reason that is published.")
        member.delete()


def delete(run: Run) -> None:
    with idle(run):
        run.delete()


@contextmanager
def idle(run: Run) -> Iterator[None]:
    with transaction.atomic():
        if Run.objects.select_for_update(no_key=True).only("frozen").get(pk=run.pk).frozen:
            raise Problem(f"'{run.name}' has been published, so it cannot be changed. Carry it into a new run.")
        if Job.objects.open().filter(run=run).exists():
            raise Problem(jobs.BUSY)
        yield


def _open(
    name: str, asked: Asked, protocol: Protocol, source: Run | None, models: list[str], cap: float | None, by: str
) -> Run:
    protocol = changes.with_history(protocol, source, run_on_display())
    run = create_run(name, asked, protocol, carry_from=source, logprobs=bool(source and source.logprobs))
    collecting.set_cap(run, cap)
    jobs.start(JobKind.PLAN, run, by=by, models=models)
    return run

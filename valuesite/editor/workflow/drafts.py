"""What an editor does to a draft. Whatever takes long becomes a job."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models.functions import Now

from collection.designs.dispatch import design_of, has_quiz
from collection.engine import steps
from collection.errors import Problem
from collection.inputs.documents import Document
from collection.models import Member, Outcome, Run
from collection.runs import reasons
from collection.runs.opening import Options, start_run
from measurements.release import snapshots
from measurements.release.credit import choose_credit
from valuesite.editor import jobs
from valuesite.editor.models import Embedder, Gateway, Job, JobKind
from valuesite.editor.workflow import changes, placing, roster
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.money import CapChoice

UNFINISHED = "It was stopped before a worker finished it."


@transaction.atomic
def open_draft(
    name: str,
    options: Options,
    models: list[str],
    embedder: Gateway | None = None,
    *,
    kept: list[str] | None = None,
    quiz: str | None = None,
    by: str,
) -> Run:
    """`kept` are the models that stay as the source had them. A dropped one is asked if named."""
    follows = run_on_display(design_of(options.asked), quiz)
    run = start_run(name, replace(options, follows=follows, taken_back=tuple(models)))
    set_embedder(run, embedder)
    if quiz and has_quiz(run.design):
        placing.place(run, quiz)
    changes.bring_up_to_date(run)
    pilot = options.max_cost is not None  # a cap that was only carried over asks for no trial
    jobs.start(JobKind.PLAN, run, by=by, models=models, kept=kept or [], pilot=pilot)
    return run


def set_embedder(run: Run, gateway: Gateway | None) -> None:
    if gateway:
        Embedder.objects.update_or_create(run=run, defaults={"gateway": gateway})


def start(run: Run, kind: JobKind, *, by: str, **arguments: Any) -> Job:
    with idle(run):
        Run.objects.filter(pk=run.pk).update(paused=False)
        if kind == JobKind.PLAN:
            for name, earlier in unplanned(run).items():
                arguments[name] = list(dict.fromkeys([*earlier, *arguments.get(name, [])]))
        return jobs.start(kind, run, by=by, upload=None, **arguments)


def start_sending(run: Run, kind: JobKind, choice: CapChoice, *, by: str, **arguments: Any) -> Job:
    """For a job that may send paid requests. A waiver of the cap holds for that job alone."""
    with idle(run):
        choice.apply(run)
        return start(run, kind, by=by, no_cap=choice.no_cap, **arguments)


def unplanned(run: Run) -> dict[str, list[str]]:
    """The arguments of a planning job that was stopped before it had added its models."""
    job = run.jobs.first()
    if not (job and job.kind == JobKind.PLAN and job.problem == UNFINISHED):
        return {}
    return {name: job.arguments.get(name, []) for name in ("models", "kept")}


def retry(run: Run, choice: CapChoice, *, by: str) -> Job:
    """Asks that are pending for another reason wait for the editor to resume."""
    with idle(run):
        asks = run.asks.filter(member__dropped_reason="")
        failed = list(asks.filter(outcome=Outcome.FAILED).values_list("pk", flat=True))
        only = None
        if asks.filter(outcome=None).exists():
            if not failed:
                raise Problem("No ask has failed, so there is nothing to retry.")
            only = failed

        steps.retry_failed(run, list(run.members.filter(dropped_reason="")))
        return start_sending(run, JobKind.COLLECT, choice, by=by, only=only)


@transaction.atomic
def pause(run: Run) -> None:
    """A job that no worker has is simply ended."""
    Run.objects.filter(pk=run.pk, frozen=False).update(paused=True)
    for unheld in (Job.objects.open().filter(started_at=None), Job.objects.abandoned()):
        unheld.filter(run=run).update(finished_at=Now(), problem=UNFINISHED)


def drop(member: Member, reason: str) -> None:
    """The reason is published. An empty one takes the model back."""
    with idle(member.run):
        Member.objects.filter(pk=member.pk).update(dropped_reason=reason)
        roster.note_dropped(member, bool(reason))


def set_scored(member: Member, scored: bool) -> None:
    with idle(member.run):
        Member.objects.filter(pk=member.pk).update(scored=scored)
        roster.note_scored(member, scored)
        reasons.plan_reasons(member.run, [member])


def hide_reason(member: Member, question: str, hidden: bool, *, by: str) -> None:
    """The draft is analysed again, as its bundle says which reasons are hidden."""
    with idle(member.run):
        snapshot = snapshots.current(member.run)
        if snapshot and snapshot.uploaded:
            raise Problem("An uploaded bundle is published as it came. Carry it into a new run.")
        reasons.hide_reason(member, question, hidden)
        jobs.start(JobKind.CHECK, member.run, by=by)


def takes_a_source(run: Run) -> bool:
    """Not a table of replies to this site's own prompts, which its pages would show as sent."""
    return bool(run.protocol.get("elsewhere"))


def set_credits(run: Run, *, by: str, **records: Document | None) -> None:
    """Sets the `source` or the `people`. A draft that was analysed is analysed again."""
    with idle(run):
        analysed = snapshots.current(run)
        dumped = {name: record and record.dump() for name, record in records.items()}
        Run.objects.filter(pk=run.pk).update(**dumped)
        if analysed:
            jobs.start(JobKind.CHECK, run, by=by)


def set_maker_and_licence(run: Run, maker: str, licence: str, *, by: str) -> None:
    """A draft that was analysed is analysed again, if that changes its files."""
    with idle(run):
        analysed = snapshots.current(run)
        choose_credit(run, maker=maker, licence=licence)
        if analysed and not snapshots.current(run):
            jobs.start(JobKind.CHECK, run, by=by)


def has_replies(member: Member) -> bool:
    return (
        member.asks.exclude(reply=None).exists()
        or member.asks.filter(attempts__kind="reply").exists()
    )


def remove(member: Member) -> None:
    """For a mistyped name.

    Once a model has replied, leaving it out is a decision that readers must see.
    """
    with idle(member.run):
        if has_replies(member):
            raise Problem(
                f"{member.display_name} has replied, so it can only be dropped, with a "
                "reason that is published."
            )
        member.delete()


def delete(run: Run) -> None:
    with idle(run):
        if run.asks.filter(leased_until__gt=Now()).exists():
            raise Problem(f"'{run.name}' is being collected. Stop that first.")
        run.delete()
        placing.delete_empty_quizzes()


@contextmanager
def idle(run: Run) -> Iterator[None]:
    with transaction.atomic():
        if Run.objects.select_for_update(no_key=True).only("frozen").get(pk=run.pk).frozen:
            raise Problem(
                f"'{run.name}' has been published, so it cannot be changed. "
                "Carry it into a new run."
            )
        if Job.objects.open().filter(run=run).exists():
            raise Problem(jobs.BUSY)
        yield

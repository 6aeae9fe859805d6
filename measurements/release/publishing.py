"""What is on display: publish, roll back and withdraw.

Each change is one short transaction, and is logged.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from collection.errors import Problem, Remedy
from collection.models import Run
from measurements.models import VALUES, Action, Event, Publication, Snapshot
from measurements.published import runs
from measurements.release import quizzes, snapshots
from measurements.release.building import Progress, silent


def publish(
    run: Run,
    *,
    by: str,
    checksum: str | None = None,
    progress: Progress = silent,
    quiz: str | None = None,
) -> Publication:
    """Safe to repeat. With `checksum`, publishes the snapshot that was previewed and no other.

    A survey goes to `quiz`, or else to the one that it was published in before, or to `values`.
    """
    if checksum and getattr(snapshots.current(run), "checksum", None) != checksum:
        raise Problem(
            f"'{run.name}' has changed since that preview. "
            "Analyse it again, look it over, then publish."
        )
    snapshot = Snapshot.objects.filter(publication__name=run.name).first() or _passing(
        run, progress
    )
    if checksum and snapshot.checksum != checksum:
        raise snapshots.changed_meanwhile(run)
    if not Publication.objects.filter(name=run.name).exists():
        quizzes.require_fit(snapshot.bundle, quiz or VALUES)
    return display(snapshot, by=by, quiz=quiz)


def display(snapshot: Snapshot, *, by: str, quiz: str | None = None) -> Publication:
    """The switch. Whether the snapshot is fit for display is the caller's to check."""
    with transaction.atomic():
        run = Run.objects.select_for_update().get(pk=snapshot.run_id)
        publication = Publication.objects.filter(name=run.name).first() or _freeze(
            run, snapshot, quiz or VALUES
        )
        if quiz and quiz != publication.quiz:
            raise Problem(
                f"'{run.name}' belongs to the quiz '{publication.quiz}', as its result links do.",
                Remedy.CARRY,
                run=run.name,
            )
        if publication.withdrawn_at:
            raise Problem(f"'{run.name}' was withdrawn.", Remedy.CARRY, run=run.name)
        if publication.rank is None or on_display(run.design, publication.quiz) != publication:
            publication.rank = Event.objects.create(
                action=Action.PUBLISH, run=run.name, by=by, detail=snapshot.checksum
            ).pk
            publication.save()
    runs.changed()
    return publication


def roll_back(run: Run, *, by: str) -> Publication:
    """Takes the run off display, and returns the one before it.

    Naming the run keeps a second click harmless.
    """
    with transaction.atomic():
        publication = _publication(run)
        line = list(_line(run.design, publication.quiz)[:2])
        if line[0] != publication:
            raise Problem(
                f"'{run.name}' is not on display; '{line[0].name}' is. Nothing was changed."
            )
        if len(line) < 2 or line[1].withdrawn_at or line[1].rank is None:
            raise Problem(
                f"No sound run was on display before '{run.name}'. "
                "Publish another run, or withdraw this one."
            )
        publication.rank = None
        publication.save()
        Event.objects.create(
            action=Action.ROLL_BACK, run=run.name, by=by, detail=f"back to {line[1].name}"
        )
    runs.changed()
    return line[1]


def withdraw(run: Run, reason: str, *, by: str) -> Publication | None:
    """Marks the run as wrong for good.

    Returns what is then on display: the run itself, if there is no other.
    """
    if not reason.strip():
        raise Problem("A withdrawal needs a reason, which readers of the run will see.")
    with transaction.atomic():
        publication = _publication(run)
        if publication.withdrawn_at:
            raise Problem(
                f"'{run.name}' was withdrawn on {publication.withdrawn_at:%Y-%m-%d}. "
                "Nothing was changed."
            )
        publication.withdrawn_at, publication.withdrawal_reason = timezone.now(), reason.strip()
        publication.save()
        Event.objects.create(action=Action.WITHDRAW, run=run.name, by=by, detail=reason.strip())
    runs.changed()
    return on_display(run.design, publication.quiz)


def on_display(design: str = "survey", quiz: str = VALUES) -> Publication | None:
    return _line(design, quiz).first()


def _line(design: str, quiz: str) -> QuerySet[Publication]:
    return Publication.objects.filter(design=design, quiz=quiz).in_line()


def _passing(run: Run, progress: Progress) -> Snapshot:
    snapshot = snapshots.prepare(run, progress)
    failed = [
        f"- {check.title}? No: {check.detail}.\n  {check.fix}"
        for check in snapshot.checks
        if not check.passed
    ]
    if failed:
        raise Problem(
            "\n".join([f"'{run.name}' was not published, as it fails these checks:", *failed])
        )
    return snapshot


def _freeze(run: Run, snapshot: Snapshot, quiz: str) -> Publication:
    if snapshots.current(run) != snapshot:
        raise snapshots.changed_meanwhile(run)
    Run.objects.filter(pk=run.pk).update(frozen=True)
    if run.design == "survey":
        quizzes.enter(quiz, snapshot.bundle)
    return Publication.objects.create(
        snapshot=snapshot, name=run.name, design=run.design, quiz=quiz
    )


def _publication(run: Run) -> Publication:
    if publication := Publication.objects.select_for_update().filter(name=run.name).first():
        return publication
    raise Problem(
        f"'{run.name}' was never published, so the public has not seen it. "
        "A draft can be mended or deleted."
    )

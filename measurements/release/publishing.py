"""What is on display: publish, roll back and withdraw.

Each change is one short transaction that holds its quiz or study, and is logged.

A page that offers one of them says what will follow from it. It passes on `last_change`, as it was
when the page was made, as `seen`. The change is then refused if another has come between.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from collection.designs.dispatch import SURVEY, has_quiz
from collection.errors import Problem, Remedy
from collection.models import Run
from measurements.bundles.manifest import read_manifest
from measurements.models import (
    VALUES,
    Action,
    Event,
    Placement,
    Publication,
    PublicationQuerySet,
    Series,
    Snapshot,
)
from measurements.published import brand, listing, runs
from measurements.release import quizzes, snapshots
from measurements.release.history import prepare_history_after_commit
from measurements.release.listing import set_listed
from measurements.release.progress import Progress, silent

NO_CHANGE = 0
PAST_TENSE: dict[str, str] = {
    Action.PUBLISH: "published",
    Action.ROLL_BACK: "rolled back",
    Action.WITHDRAW: "withdrew",
}


class OutOfDate(Problem):
    def __init__(self, since: Event) -> None:
        super().__init__(
            f"After this page was opened, {since.by} {PAST_TENSE[since.action]} '{since.run}'. "
            "Nothing was changed. Look at how things stand now, and decide again."
        )


def publish(
    run: Run,
    *,
    by: str,
    checksum: str | None = None,
    progress: Progress = silent,
    quiz: str | None = None,
    seen: int | None = None,
) -> Publication:
    """Safe to repeat. With `checksum`, publishes the snapshot that was previewed and no other.

    A survey goes to `quiz`, or else to the one that was chosen for it, or else to `values`.
    """
    if checksum:
        _require_previewed(run, checksum)

    snapshot = Snapshot.objects.filter(publication__name=run.name).first()
    if snapshot is None:
        snapshot = _passing_snapshot(run, progress)
        if checksum and snapshot.checksum != checksum:
            raise snapshots.changed_meanwhile(run)
        quiz = quiz or quizzes.chosen_quiz(run) or VALUES
        quizzes.require_fit(snapshot.bundle, quiz)

    publication = _asked_for(display(snapshot, by=by, quiz=quiz, seen=seen))
    prepare_history_after_commit()
    return publication


def _asked_for(publication: Publication) -> Publication:
    """An editor who publishes an example beside the site's own runs means it to be seen."""
    if listing.listings()[publication.series].unlisted == listing.Unlisted.EXAMPLE:
        set_listed(publication.series, True)
    return publication


def display(
    snapshot: Snapshot, *, by: str, quiz: str | None = None, seen: int | None = None
) -> Publication:
    """The switch. Whether the snapshot is fit for display is the caller's to check."""
    with transaction.atomic():
        run = Run.objects.select_for_update().get(pk=snapshot.run_id)
        if Publication.objects.filter(name=run.name).exists():
            publication = _lock_publication(run)
            _require_displayable(publication, quiz)
        else:
            publication = _freeze(run, snapshot, quiz or VALUES)

        if not _is_displayed(publication):
            _require_up_to_date(publication.series, seen)
            event = Event.objects.create(
                action=Action.PUBLISH, run=run.name, by=by, detail=snapshot.checksum
            )
            publication.rank = event.pk
            publication.save()
    runs.changed()
    return publication


def roll_back(run: Run, *, by: str, seen: int | None = None) -> Publication:
    """Takes the run off display, and returns the one before it.

    Naming the run keeps a second click harmless.
    """
    with transaction.atomic():
        publication = _lock_publication(run)
        _require_up_to_date(publication.series, seen)

        shown = publication.series.publications.in_display_order()[0]
        if shown != publication:
            raise Problem(
                f"'{run.name}' is not on display; '{shown.name}' is. Nothing was changed."
            )
        earlier = next_on_display(publication.series)
        if earlier is None:
            raise Problem(
                f"No sound run was on display before '{run.name}'. "
                "Publish another run, or withdraw this one."
            )

        publication.rank = None
        publication.save()
        Event.objects.create(
            action=Action.ROLL_BACK, run=run.name, by=by, detail=f"back to {earlier.name}"
        )
    runs.changed()
    return earlier


def withdraw(run: Run, reason: str, *, by: str, seen: int | None = None) -> Publication:
    """Marks the run as wrong for good.

    Returns what is then on display: the run itself, if there is no other.
    """
    reason = reason.strip()
    if not reason:
        raise Problem("A withdrawal needs a reason, which readers of the run will see.")

    with transaction.atomic():
        publication = _lock_publication(run)
        if publication.withdrawn_at:
            raise Problem(
                f"'{run.name}' was withdrawn on {publication.withdrawn_at:%Y-%m-%d}. "
                "Nothing was changed."
            )
        _require_up_to_date(publication.series, seen)

        publication.withdrawn_at = timezone.now()
        publication.withdrawal_reason = reason
        publication.save()
        Event.objects.create(action=Action.WITHDRAW, run=run.name, by=by, detail=reason)
    runs.changed()
    prepare_history_after_commit()
    return publication.series.publications.in_display_order()[0]


def on_display(design: str = SURVEY, quiz: str | None = VALUES) -> Publication | None:
    """The run on display for a study's design, or for a survey's quiz."""
    return publications_of(design, quiz).in_display_order().first()


def next_on_display(series: Series) -> Publication | None:
    """The sound run that would be shown if the one on display were not."""
    second = series.publications.in_display_order()[1:2].first()
    if second and second.rank is not None and not second.withdrawn_at:
        return second
    return None


def last_change(design: str, quiz: str | None) -> int:
    """A number that grows whenever a run of this study or quiz is published or taken back."""
    latest = _events(publications_of(design, quiz)).first()
    return latest.pk if latest else NO_CHANGE


def publications_of(design: str, quiz: str | None) -> PublicationQuerySet:
    if has_quiz(design):
        return Publication.objects.filter(series__design=SURVEY, series__slug=quiz)
    return Publication.objects.filter(series__design=design)


def _events(publications: QuerySet[Publication]) -> QuerySet[Event]:
    """The newest first."""
    return Event.objects.filter(run__in=publications.values("name"))


def _is_displayed(publication: Publication) -> bool:
    first = publication.series.publications.in_display_order().first()
    return publication.rank is not None and publication == first


def _require_up_to_date(series: Series, seen: int | None) -> None:
    latest = _events(series.publications.all()).first()
    if seen is not None and latest and latest.pk != seen:
        raise OutOfDate(latest)


def _require_previewed(run: Run, checksum: str) -> None:
    snapshot = snapshots.current(run)
    if snapshot is None or snapshot.checksum != checksum:
        raise Problem(
            f"'{run.name}' has changed since that preview. "
            "Analyse it again, look it over, then publish."
        )


def _require_displayable(publication: Publication, quiz: str | None) -> None:
    name, series = publication.name, publication.series
    if not series.is_quiz:
        if quiz not in (None, VALUES):
            raise Problem(f"'{name}' is a study, and only a survey serves a quiz.")
    elif quiz and quiz != series.slug:
        raise Problem(
            f"'{name}' belongs to the quiz '{series.slug}', as its result links do.",
            Remedy.CARRY,
            run=name,
        )
    if publication.withdrawn_at:
        raise Problem(f"'{name}' was withdrawn.", Remedy.CARRY, run=name)


def _passing_snapshot(run: Run, progress: Progress) -> Snapshot:
    snapshot = snapshots.prepare(run, progress)
    failed = [check for check in snapshot.checks if not check.passed]
    if failed:
        lines = [f"'{run.name}' was not published, as it fails these checks:"]
        for check in failed:
            lines.append(f"- {check.title}? No: {check.detail}.\n  {check.fix}")
        raise Problem("\n".join(lines))
    return snapshot


def _freeze(run: Run, snapshot: Snapshot, quiz: str) -> Publication:
    """Turns a draft into a publication, and holds its quiz or study."""
    if snapshots.current(run) != snapshot:
        raise snapshots.changed_meanwhile(run)
    Run.objects.filter(pk=run.pk).update(frozen=True)

    if has_quiz(run.design):
        series = quizzes.lock_quiz(quiz, title=snapshot.bundle.battery.name)
        if not series.publications.exists():
            quizzes.add_to_front_page(series)
        if quizzes.takes_the_lead(quiz, read_manifest(snapshot.bundle.manifest)):
            quizzes.put_first(quiz)
    else:
        series = Series.objects.select_for_update(no_key=True, of=["self"]).get(placements__run=run)

    example = listing.is_example(snapshot.checksum)
    if not example and not series.publications.filter(example=False).exists():
        # An editor who unlisted the example did not mean the site's own run.
        Series.objects.filter(pk=series.pk).update(wanted_listed=None)

    Placement.objects.filter(run=run).delete()
    made_here = not (example or snapshot.uploaded)
    return Publication.objects.create(
        snapshot=snapshot,
        name=run.name,
        series=series,
        example=example,
        made_here=made_here,
        site_name=brand.own_name() if made_here else "",
    )


def _lock_publication(run: Run) -> Publication:
    """Waits for any other change to its quiz or study, and reads the publication after that."""
    series = Series.objects.select_for_update(no_key=True, of=["self"])
    if not series.filter(publications__name=run.name).first():
        raise Problem(
            f"'{run.name}' was never published, so the public has not seen it. "
            "A draft can be mended or deleted."
        )
    return Publication.objects.get(name=run.name)

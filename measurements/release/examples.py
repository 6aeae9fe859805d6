"""The runs that come with the release: which of them a site installs and displays."""

from collections import defaultdict

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from collection.designs.dispatch import SURVEY
from collection.models import Run
from measurements.bundles.unpacking import checksum_of, created_at, run_in
from measurements.models import VALUES, Event, Publication, Snapshot
from measurements.release import publishing, quizzes, snapshots, transfer

SHIPPED = "shipped with the release"  # in the log, where an editor's name would stand


def install_shipped() -> list[Run]:
    """Imports missing shipped bundles, and displays them where no editor has had a say."""
    oldest_first = sorted((settings.FIXTURES / "runs").glob("*.zip"), key=created_at)
    paths = {run_in(path): path for path in oldest_first}

    missing = [path for name, path in paths.items() if not Run.objects.filter(name=name).exists()]
    imported = transfer.load_shipped(missing)

    by_series = defaultdict[tuple[str, str], list[Snapshot]](list)
    for name, path in paths.items():
        run = Run.objects.get(name=name)
        snapshot = snapshots.current(run)
        # Another draft that happens to have its name is left alone.
        if snapshot and snapshot.checksum == checksum_of(path):
            by_series[run.design, _shipped_quiz_of(name)].append(snapshot)

    leader = next(iter(quizzes.shipped_quizzes()))
    leader_is_new = not quizzes.is_public(leader)
    for (design, quiz), shipped in by_series.items():
        _display_shipped(design, quiz, shipped)
    if leader_is_new and not _edited(Publication.objects.filter(series__design=SURVEY)):
        quizzes.put_first(leader)
    return imported


def _shipped_quiz_of(name: str) -> str:
    for slug, quiz in quizzes.shipped_quizzes().items():
        if name in quiz.runs:
            return slug
    return VALUES


@transaction.atomic
def _display_shipped(design: str, quiz: str, shipped: list[Snapshot]) -> None:
    """The earlier ones are published too, for the links that name them.

    The last ends on display.
    """
    if _edited(publishing.publications_of(design, quiz)):
        return
    *earlier, newest = shipped
    for snapshot in earlier:
        if not Publication.objects.filter(snapshot=snapshot).exists():
            publishing.display(snapshot, by=SHIPPED, quiz=quiz)
    publishing.display(newest, by=SHIPPED, quiz=quiz)


def _edited(publications: QuerySet[Publication]) -> bool:
    """Whether an editor has published, rolled back or withdrawn any of them."""
    events = Event.objects.filter(run__in=publications.values("name"))
    return events.exclude(by=SHIPPED).exists()

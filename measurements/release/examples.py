"""The runs that come with the release: which of them a site installs and displays."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from collection.designs.dispatch import SURVEY, has_quiz
from collection.models import Run
from measurements.bundles.unpacking import checksum_of, created_at, design_in, run_in
from measurements.models import VALUES, Event, Publication
from measurements.published import listing
from measurements.release import publishing, quizzes, snapshots, transfer

SHIPPED = "shipped with the release"  # in the log, where an editor's name would stand


def install_shipped(only: Collection[str] = ()) -> list[Run]:
    """Displays the examples that this site should have and lacks. Returns those it had to load.

    `only` limits that to some quizzes and studies, by name.
    """
    wanted = {}
    for (design, quiz), paths in _shipped_by_series().items():
        name = quiz if has_quiz(design) else design
        if (not only or name in only) and _takes_examples(design, quiz):
            wanted[design, quiz] = paths

    missing = []
    for paths in wanted.values():
        missing += [path for path in paths if not Run.objects.filter(name=run_in(path)).exists()]
    loaded = transfer.load_shipped(missing)

    leader = next(iter(quizzes.shipped_quizzes()))
    leader_is_new = not quizzes.is_public(leader)
    for (_, quiz), paths in wanted.items():
        _display(paths, quiz)
    if leader_is_new and not _edited(Publication.objects.filter(series__design=SURVEY)):
        quizzes.put_first(leader)
    return loaded


def _shipped_by_series() -> dict[tuple[str, str], list[Path]]:
    """By design and quiz, each with its oldest bundle first."""
    found = defaultdict(list)
    for path in sorted((settings.FIXTURES / "runs").glob("*.zip"), key=created_at):
        found[design_in(path), _shipped_quiz_of(run_in(path))].append(path)
    return found


def _shipped_quiz_of(name: str) -> str:
    for slug, quiz in quizzes.shipped_quizzes().items():
        if name in quiz.runs:
            return slug
    return VALUES


def _takes_examples(design: str, quiz: str) -> bool:
    """A listed example is kept up to date. A site with a run of its own gains no new one."""
    publications = publishing.publications_of(design, quiz)
    publication = publications.first()
    if publication is None:
        return not listing.has_published_own_run()
    return not _edited(publications) and not listing.listings()[publication.series].unlisted


@transaction.atomic
def _display(paths: list[Path], quiz: str) -> None:
    """The last ends on display. Any before it are published for the links that name them."""
    for path in paths:
        run = Run.objects.get(name=run_in(path))
        if run.frozen:
            continue
        snapshot = snapshots.current(run)
        # Another draft that happens to have its name is left alone.
        if snapshot and snapshot.checksum == checksum_of(path):
            publishing.display(snapshot, by=SHIPPED, quiz=quiz)


def _edited(publications: QuerySet[Publication]) -> bool:
    """Whether an editor has published, rolled back or withdrawn any of them."""
    events = Event.objects.filter(run__in=publications.values("name"))
    return events.exclude(by=SHIPPED).exists()

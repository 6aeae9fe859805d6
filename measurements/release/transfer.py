"""Bundles into the database: from a file, or shipped with the release."""

from collections import defaultdict
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import QuerySet

from collection.designs.dispatch import SURVEY
from collection.errors import Problem
from collection.models import Run
from collection.runs.planning import check_run_name
from collection.runs.records import load_run
from measurements.bundles.archive import Bundle, understood
from measurements.bundles.unpacking import checksum_of, created_at, open_bundle, run_in
from measurements.models import VALUES, Event, Publication, Snapshot
from measurements.published import damage, runs
from measurements.release import publishing, quizzes, snapshots
from measurements.release.progress import Progress, silent
from measurements.release.verification import verify

SHIPPED = "shipped with the release"  # in the log, where an editor's name would stand


def import_run(path: Path | str, progress: Progress = silent) -> tuple[Run, bool]:
    """The run, as a draft, and whether it is new here. All or nothing.

    It is verified on the way in, since once stored its replies could also be carried into other
    runs. If the run is here and its stored bundle is damaged, this copy takes that one's place.
    """
    progress("Unpacking")
    bundle = _open_unaltered(path)
    check_run_name(bundle.manifest["run"])
    if run := _already_here(bundle):
        damage.mend(bundle)
        runs.changed()
        return run, False
    if differences := verify(bundle, progress).differences:
        refusal = "The bundle does not verify, so it was not imported. Ask for a sound copy."
        raise Problem("\n  ".join([refusal, *differences[:5]]))
    progress("Loading the asks")
    return _load(bundle), True


def install_shipped() -> list[Run]:
    """Imports missing shipped bundles, and displays them where no editor has had a say."""
    oldest_first = sorted((settings.FIXTURES / "runs").glob("*.zip"), key=created_at)
    paths = {run_in(path): path for path in oldest_first}

    imported = []
    for name, path in paths.items():
        if not Run.objects.filter(name=name).exists():
            # The test suite verifies what is shipped, so a first start need not.
            imported.append(_load(_open_unaltered(path)))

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


def _open_unaltered(path: Path | str) -> Bundle:
    bundle = open_bundle(path)
    if altered := bundle.altered():
        raise Problem(
            f"The checksums do not hold for {', '.join(altered)}: cut short, edited or saved "
            "again by another program. Export or download the bundle again."
        )
    return bundle


def _already_here(bundle: Bundle) -> Run | None:
    run = Run.objects.filter(name=bundle.manifest["run"]).first()
    if run is None:
        return None

    snapshot = snapshots.current(run)
    if snapshot is None or snapshot.checksum != bundle.checksum:
        raise Problem(
            f"A run named '{run.name}' exists here with other checksums, and a name stands for "
            "one set of files. Import into another data folder (VALUESITE_DATA), or delete that "
            "run if it is a draft."
        )
    return run


def _load(bundle: Bundle) -> Run:
    manifest = bundle.manifest
    inputs = bundle.asked.dump(), bundle.protocol.dump()
    description = manifest | {"models": manifest["models"] + manifest["dropped"]}
    try:
        with understood("The bundle"), transaction.atomic():
            asks = chain(bundle.records("asks.jsonl"), bundle.reason_asks())
            run = load_run(description, *inputs, asks, bundle.records("attempts.jsonl"))
            snapshot = Snapshot.objects.create(
                run=run,
                uploaded=True,
                checksum=bundle.checksum,
                source=snapshots.source_of(run),
                archive=bundle.archive,
            )
            damage.note_sound(snapshot.pk, bundle)
    except (IntegrityError, DataError, ValidationError) as error:
        raise Problem(
            f"The bundle's records cannot be stored ({error}). Export or download it again."
        ) from error
    return run

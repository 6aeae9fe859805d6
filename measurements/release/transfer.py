"""Bundles into the database: from a file, or shipped with the release."""

from itertools import chain
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction

from collection.errors import Problem
from collection.models import Run
from collection.runs.planning import check_run_name
from collection.runs.records import load_run
from measurements.bundles.archive import Bundle, understood
from measurements.bundles.unpacking import open_bundle
from measurements.models import Snapshot
from measurements.published import damage, runs
from measurements.release import snapshots
from measurements.release.credit import signed_protocol, works_behind
from measurements.release.progress import Progress, silent
from measurements.release.verification import verify


def import_run(path: Path | str, progress: Progress = silent) -> tuple[Run, bool]:
    """The run, as a draft, and whether it is new here. All or nothing.

    It is verified on the way in, since once stored its replies could also be carried into other
    runs. If the run is here and its stored bundle is damaged, this copy takes that one's place.
    """
    progress("Unpacking")
    bundle = _unaltered(open_bundle(path))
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


def load_shipped(paths: list[Path]) -> list[Run]:
    """Stores, in this order, bundles that came with the release and are not here yet.

    The test suite verifies what is shipped, so a first start need neither verify nor repack it.
    """
    return [_load(_unaltered(Bundle(path.read_bytes()))) for path in paths]


def _unaltered(bundle: Bundle) -> Bundle:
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
    inputs = bundle.asked.dump(), signed_protocol(bundle).dump()
    description = manifest | {"models": manifest["models"] + manifest["dropped"]}
    description["builds_on"] = works_behind(bundle)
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

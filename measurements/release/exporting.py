"""Writes a run's bundle, analysing the run first if need be."""

from pathlib import Path

from collection.models import Run
from measurements.bundles.archive import Bundle
from measurements.bundles.saving import check_destination, save_bundle
from measurements.release import snapshots
from measurements.release.progress import Progress, silent


def export_run(run: Run, path: Path | str, progress: Progress = silent) -> Bundle:
    """Into a folder, or a zip if the path ends in .zip.

    The same snapshot always gives the same bytes.
    """
    check_destination(Path(path))  # before the long work
    bundle = snapshots.analyse(run, progress).bundle
    save_bundle(bundle, Path(path))
    return bundle

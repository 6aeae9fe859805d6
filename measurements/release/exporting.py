"""Writes a run's bundle to a folder or a zip, over nothing but an earlier export of that run."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from collection.errors import Problem
from collection.models import Run
from measurements.bundles.archive import MANIFEST, Bundle
from measurements.bundles.unpacking import created_at, files_in, run_in
from measurements.release import snapshots
from measurements.release.progress import Progress, silent


def export_run(run: Run, path: Path | str, progress: Progress = silent) -> Bundle:
    """Into a folder, or a zip if the path ends in .zip.

    The same snapshot always gives the same bytes.
    """
    path = Path(path)
    is_zip = path.suffix.lower() == ".zip"
    if path.is_file() and not is_zip:
        raise Problem(f"{path} is a file. Give a folder, or a name that ends in .zip.")
    if path.is_dir() and is_zip:
        raise Problem(f"{path} is a folder. Give the zip another name.")

    bundle = snapshots.analyse(run, progress).bundle
    if is_zip:
        _export_zip(bundle, path)
    else:
        _export_folder(bundle, path)
    return bundle


def _export_zip(bundle: Bundle, path: Path) -> None:
    if path.exists() and path.stat().st_size:
        _require_same_run(bundle, path)
    _write(path, [bundle.archive])


def _export_folder(bundle: Bundle, folder: Path) -> None:
    exported = []
    if (folder / MANIFEST).exists():
        _require_same_run(bundle, folder)
        exported = [*files_in(folder), MANIFEST]

    # The manifest comes last, so that a folder with one is whole.
    names = [*bundle.manifest["files"], MANIFEST]
    for name in names:
        file = folder / name
        # An export that was interrupted left files that are the bundle's own.
        if name not in exported and file.exists() and file.read_bytes() != bundle.read(name):
            raise Problem(
                f"{folder} has a {name} of its own, which would be overwritten. "
                "Give an empty or new folder."
            )

    for name in names:
        _write(folder / name, bundle.chunks(name))


def _require_same_run(bundle: Bundle, path: Path) -> None:
    try:
        name, created = run_in(path), created_at(path)
    except (Problem, BadZipFile) as error:
        raise Problem(
            f"{path} holds something other than a run, which would be overwritten. "
            "Give another name."
        ) from error

    if name != bundle.manifest["run"]:
        raise Problem(
            f"{path} holds the run '{name}', which would be overwritten. Give another name."
        )
    if created != bundle.manifest["created_at"]:
        raise Problem(
            f"{path} holds another run that is also named '{name}', which would be overwritten. "
            "Give another name."
        )


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        partial = Path(folder, "partial")
        with partial.open("wb") as file:
            file.writelines(chunks)
        partial.replace(path)

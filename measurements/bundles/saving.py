"""Writes a bundle to a folder or a zip, over nothing but an earlier export of that run."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from collection.errors import Problem
from measurements.bundles.archive import MANIFEST, Bundle
from measurements.bundles.unpacking import created_at, files_in, run_in


class HoldsAnotherRun(Problem):
    """The destination is the bundle of another run."""


def check_destination(path: Path) -> None:
    if path.is_file() and not _is_zip(path):
        raise Problem(f"{path} is a file. Give a folder, or a name that ends in .zip.")
    if path.is_dir() and _is_zip(path):
        raise Problem(f"{path} is a folder. Give the zip another name.")


def save_bundle(bundle: Bundle, path: Path, *, overwrite: bool = False) -> None:
    """With `overwrite`, it also replaces another run's bundle, and still no other file."""
    check_destination(path)
    if _is_zip(path):
        _save_zip(bundle, path, overwrite)
    else:
        _save_folder(bundle, path, overwrite)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _save_zip(bundle: Bundle, path: Path, overwrite: bool) -> None:
    if path.exists() and path.stat().st_size:
        _require_replaceable(bundle, path, overwrite)
    _write(path, [bundle.archive])


def _save_folder(bundle: Bundle, folder: Path, overwrite: bool) -> None:
    exported = []
    if (folder / MANIFEST).exists():
        _require_replaceable(bundle, folder, overwrite)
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

    if overwrite:
        for name in set(exported) - set(names):
            (folder / name).unlink(missing_ok=True)


def _require_replaceable(bundle: Bundle, path: Path, overwrite: bool) -> None:
    try:
        name, created = run_in(path), created_at(path)
    except (Problem, BadZipFile) as error:
        raise Problem(
            f"{path} holds something other than a run, which would be overwritten. "
            "Give another name."
        ) from error

    if overwrite:
        return
    if name != bundle.manifest["run"]:
        raise HoldsAnotherRun(
            f"{path} holds the run '{name}', which would be overwritten. Give another name."
        )
    if created != bundle.manifest["created_at"]:
        raise HoldsAnotherRun(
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

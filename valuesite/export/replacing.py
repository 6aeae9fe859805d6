"""Puts a finished export in the place of the last one, and touches no other file."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from collection.errors import Problem
from valuesite.export.record import Record, own_files


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """Yields an empty folder on the target's disk, to one export at a time."""
    if os.path.ismount(target):
        raise Problem(f"{target} is a disk's top folder. Name a folder in it.")

    work = target.with_name(f".{target.name}.exporting")
    work.mkdir(parents=True, exist_ok=True)
    with (work / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise Problem(f"Another export is writing {target}. Wait for it to end.") from error

        scratch = work / "new"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(work, ignore_errors=True)


def move_into(target: Path, scratch: Path, record: Record) -> None:
    old = own_files(target)
    new = set(record.files)
    for name in sorted(new - old):
        _check_free(target, name)

    # Should this be stopped halfway, the next export still knows every file of both as its own.
    target.mkdir(exist_ok=True)
    replace(record, files=sorted(old | new)).save(target, scratch)

    for name in record.files:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).replace(target / name)
    for name in old - new:
        _delete(target, name)

    record.save(target, scratch)


def _check_free(target: Path, name: str) -> None:
    in_the_way = [target / name] if os.path.lexists(target / name) else []
    for parent in Path(name).parents[:-1]:
        folder = target / parent
        if folder.is_symlink() or folder.is_file():
            in_the_way.append(folder)

    if in_the_way:
        raise Problem(
            f"The export needs the name of {in_the_way[-1]}, which it did not write. "
            "Move that, then export again."
        )


def _delete(target: Path, name: str) -> None:
    """With the folders that this leaves empty."""
    (target / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (target / parent).rmdir()

"""Puts a new export in the place of the last one, whole or not at all."""

import ctypes
import fcntl
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from collection.errors import Problem

# Marks a folder as an export, and lists what in it is ours.
RECORD = "export.json"
HERE, EXCHANGE = -100, 2  # AT_FDCWD on Linux; RENAME_EXCHANGE there, and RENAME_SWAP on macOS


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields an empty folder beside the target, which takes its place if the block ends well."""
    target = target.expanduser().resolve()
    if os.path.ismount(target):
        raise Problem(f"{target} is a disk's top folder, which cannot be replaced. Name one in it.")
    work = target.with_name(f".{target.name}.exporting")
    new, old = work / "new", work / "old"
    with _locked(work, target):
        try:
            _recover(old, target)
            _ours(target)
            shutil.rmtree(new, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)
            new.mkdir()
            yield new
            _keep_the_rest(target, new)
            _swap(new, target, old)
        finally:
            _recover(old, target)
            shutil.rmtree(work, ignore_errors=True)


@contextmanager
def _locked(work: Path, target: Path) -> Iterator[None]:
    work.mkdir(parents=True, exist_ok=True)
    with (work / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise Problem(f"Another export is writing {target}. Wait for it to end.") from error
        yield


def _ours(target: Path) -> set[str]:
    """What an earlier export wrote at the top of this folder."""
    if target.is_file():
        raise Problem(f"{target} is a file. Name a folder.")
    if not target.exists() or all(entry.name.startswith(".") for entry in target.iterdir()):
        return set()
    try:
        return {RECORD, *json.loads((target / RECORD).read_bytes())["written"]}
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise Problem(
            f"{target} holds files, and is not an earlier export. Name a new or empty folder."
        ) from error


def _keep_the_rest(target: Path, new: Path) -> None:
    """Such as a repository, or a host's settings."""
    ours = _ours(target)
    for entry in target.iterdir() if target.exists() else ():
        if entry.name in ours:
            continue
        if (new / entry.name).exists():
            raise Problem(f"The export needs the name of {entry}. Move that, then export again.")
        if entry.is_dir() and not entry.is_symlink():
            shutil.copytree(entry, new / entry.name, symlinks=True)
        else:
            shutil.copy2(entry, new / entry.name, follow_symlinks=False)


def _swap(new: Path, target: Path, old: Path) -> None:
    if target.exists():
        shutil.copymode(target, new)
        if _exchange(new, target):
            return
        target.rename(old)
    new.rename(target)


def _exchange(one: Path, other: Path) -> bool:
    """In one step, where the system and the disk can. Python has no call for it."""
    system, names = ctypes.CDLL(None), (os.fsencode(one), os.fsencode(other))
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(HERE, names[0], HERE, names[1], EXCHANGE) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(*names, EXCHANGE) == 0


def _recover(old: Path, target: Path) -> None:
    """After a stop between the two renames that stand in for an exchange."""
    if old.exists() and not target.exists():
        old.rename(target)

"""Files in the data folder that save working something out twice.

Each follows from bundles that never change, so any of them may be deleted. A full disk or a
damaged file costs time, and no page.
"""

import fcntl
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

import msgspec
import numpy as np
from django.conf import settings

# Raise it with any change to what is stored, or to the rules by which it is worked out.
VERSION = 3
POLL_SECONDS = 0.05

T = TypeVar("T")

log = logging.getLogger(__name__)


class Busy(Exception):
    """Other work held the lock for longer than the caller could wait."""


@dataclass(frozen=True)
class Stored(Generic[T]):
    path: Path
    kind: type[T]

    def read(self) -> T | None:
        try:
            return msgspec.msgpack.decode(self.path.read_bytes(), type=self.kind, dec_hook=_array)
        except (OSError, msgspec.DecodeError):
            return None

    def write(self, content: T) -> None:
        """Readers see all of it or none."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder()) as scratch:
                draft = Path(scratch, "draft")
                draft.write_bytes(msgspec.msgpack.encode(content, enc_hook=_array_bytes))
                draft.replace(self.path)
        except OSError as error:
            log.warning("A comparison cannot be kept: %s", error)


def folder() -> Path:
    return settings.DATA / "comparisons" / f"version-{VERSION}"


@contextmanager
def one_at_a_time(task: str, wait_seconds: float | None = None) -> Iterator[None]:
    """Across all the threads and processes that share the data folder."""
    with ExitStack() as stack:
        try:
            folder().parent.mkdir(mode=0o700, exist_ok=True)  # it holds drafts' replies too
            folder().mkdir(exist_ok=True)
            _lock(stack.enter_context((folder() / f"{task}.lock").open("a")), wait_seconds)
        except OSError as error:
            log.warning("Comparisons cannot take turns: %s", error)
        yield


def keep_newest(directory: Path, count: int) -> None:
    with suppress(OSError):
        newest_first = sorted(directory.iterdir(), key=os.path.getmtime, reverse=True)
        for path in newest_first[count:]:
            path.unlink()


def keep_only(directory: Path, names: set[str]) -> None:
    with suppress(OSError):
        for path in list(directory.iterdir()):
            if path.name in names:
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _lock(file: IO[str], wait_seconds: float | None) -> None:
    start = time.monotonic()
    while True:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        if wait_seconds is not None and time.monotonic() - start > wait_seconds:
            raise Busy
        time.sleep(POLL_SECONDS)


def _array_bytes(array: np.ndarray) -> bytes:
    buffer = BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def _array(kind: type, content: bytes) -> Any:
    return np.load(BytesIO(content), allow_pickle=False)

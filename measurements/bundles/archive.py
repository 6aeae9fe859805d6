"""A run's files, held as one zip. They are compressed once, and read as streams."""

import csv
import gzip
import hashlib
import io
import json
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any, TypedDict

import msgspec

from collection.designs import dispatch, survey
from collection.designs.dispatch import parse_study
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.documents import require_unique
from collection.inputs.protocol import Protocol
from measurements.bundles.formats import Row

FORMAT = 1
MANIFEST = "manifest.json"
ZIP = "bundle.zip"
# An input file that only a run with reasons has.
REASON_ASKS = "reason_asks.jsonl"
CHUNK = 1 << 20
BLOCKS_AHEAD = 8  # of the compressor, since records come in bursts, one model's at a time
MAX_LINE = 64_000_000

csv.field_size_limit(MAX_LINE)  # a long reply is past the default

Files = Iterable[tuple[str, Iterable[bytes]]]


class Bundle:
    def __init__(self, archive: bytes) -> None:
        self.archive = archive
        self._zip = zipfile.ZipFile(io.BytesIO(archive))

    def __contains__(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return self.json(MANIFEST)

    @cached_property
    def checksum(self) -> str:
        """Of the manifest, which holds the checksum of every other file."""
        return self.sha256(MANIFEST)

    @cached_property
    def battery(self) -> Battery:
        """The questions that were asked. `asked` also has those that a quiz-only run left."""
        whole = Battery.parse(self.json("battery.json"), "battery.json")
        return survey.as_asked(whole, self.protocol)

    @cached_property
    def study(self) -> Any:
        """A study's `Design`, which takes the battery's place."""
        return parse_study(self.json("battery.json"), "battery.json")

    @cached_property
    def asked(self) -> dispatch.Asked:
        return dispatch.parse(self.manifest["design"], self.json("battery.json"), "battery.json")

    @cached_property
    def protocol(self) -> Protocol:
        return Protocol.parse(self.json("protocol.json"), "protocol.json")

    def predates(self, version: int) -> bool:
        """Whether an older analysis made it. One that is still being built has no manifest."""
        return MANIFEST in self and self.manifest["analysis_version"] < version

    def size(self, name: str) -> int:
        return self._zip.getinfo(name).file_size

    def read(self, name: str) -> bytes:
        with self._open(name) as file:
            return file.read()

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._open(name) as file:
            while chunk := file.read(CHUNK):
                yield chunk

    def sha256(self, name: str) -> str:
        with self._open(name) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]

    def json(self, name: str) -> Any:
        with understood(name):
            return json.loads(self.read(name))

    def records(self, name: str, only: Iterable[str] = ()) -> Iterator[Row]:
        """With `only`, the other fields are skipped, which halves the time."""
        parse = _parser_of(tuple(only))
        with understood(name), io.BufferedReader(self._open(name), CHUNK) as file:  # type: ignore[type-var]
            while line := file.readline(MAX_LINE):
                yield parse(line)

    def reason_asks(self, only: Iterable[str] = ()) -> Iterator[Row]:
        return self.records(REASON_ASKS, only) if REASON_ASKS in self else iter(())

    def rows(self, name: str) -> Iterator[dict[str, str]]:
        """A CSV file's cells, as written."""
        with understood(name), io.TextIOWrapper(self._open(name), "utf-8", newline="") as file:
            reader = csv.DictReader(file)
            # Programs differ on which of the two they read.
            require_unique(list(reader.fieldnames or []), "column")
            yield from reader

    def gzipped(self, name: str) -> bytes:
        return gzip.compress(self.read(name), 6, mtime=0)

    def altered(self) -> list[str]:
        """The files that do not have the checksum that the manifest gives them."""
        stated = self.manifest["files"]
        with ThreadPoolExecutor(2) as threads:
            found = dict(zip(stated, threads.map(self.sha256, stated), strict=True))
        return [name for name in stated if found[name] != stated[name]]

    def _open(self, name: str) -> IO[bytes]:
        # Threads cannot share a ZipFile in early Python 3.12 and 3.13. The bytes are not copied.
        return zipfile.ZipFile(io.BytesIO(self.archive)).open(name)


class Packer:
    """The same files in the same order give the same bytes, whenever they are packed."""

    def __init__(self) -> None:
        self._buffer = io.BytesIO()
        self.checksums: dict[str, str] = {}

    def add(self, files: Files) -> Bundle:
        """Returns all that has been packed so far."""
        with zipfile.ZipFile(self._buffer, "a") as archive:
            for name, chunks in files:
                self.checksums[name] = _write(archive, name, chunks)
        return Bundle(self._buffer.getvalue())


@contextmanager
def understood(what: str) -> Iterator[None]:
    """A bundle from elsewhere can be malformed at any depth. That is a Problem, and no crash."""
    try:
        yield
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        OverflowError,
        RecursionError,
        csv.Error,
    ) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:200]
        raise Problem(
            f"{what} is not as export_run writes it ({cause}). Export or download it again."
        ) from error


def _parser_of(fields: tuple[str, ...]) -> Callable[[bytes], Row]:
    shape = TypedDict("shape", dict.fromkeys(fields, Any), total=False)  # type: ignore[misc]
    return msgspec.json.Decoder(shape if fields else Row).decode  # type: ignore[return-value]


def _write(archive: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    info = zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_DEFLATED
    info.create_system = 3
    info.external_attr = 0o100644 << 16
    digest = hashlib.sha256()

    def keep(block: bytes) -> None:
        digest.update(block)
        file.write(block)

    # Hashing and compressing free the interpreter, so another core does them while the next block
    # is made.
    with archive.open(info, "w", force_zip64=True) as file, ThreadPoolExecutor(1) as thread:
        waiting = deque[Future[None]]()
        for block in _blocks(chunks):
            waiting.append(thread.submit(keep, block))
            if len(waiting) > BLOCKS_AHEAD:
                waiting.popleft().result()
        for kept in waiting:
            kept.result()
    return digest.hexdigest()


def _blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Large, since the other thread waits its turn at the interpreter several times for each."""
    block = io.BytesIO()
    for chunk in chunks:
        block.write(chunk)
        if block.tell() >= CHUNK:
            yield block.getvalue()
            block = io.BytesIO()
    yield block.getvalue()

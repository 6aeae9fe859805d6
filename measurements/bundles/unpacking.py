"""Opens a bundle from a folder or a zip, and refuses a bad one before it reads the bulk of it."""

import hashlib
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Annotated, Any, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from collection.errors import Problem
from collection.inputs.credit import Credit
from collection.inputs.documents import Document, Name, require_unique
from collection.inputs.roster import Label
from collection.inputs.sources import Marks, Source
from measurements.bundles.archive import CHUNK, FORMAT, MANIFEST, ZIP, Bundle, Packer, understood

MAX_UNPACKED = 4_000_000_000
MAX_PACKED = 500_000_000
MAX_WHOLE = 20_000_000  # a .json file is read in one piece
# These two grow with models times dimensions. Parsing costs memory by the value, not by the byte,
# so they may be larger if they have no more values than a file of MAX_WHOLE could.
GROWING = ("profiles.json", "draws.json")
MAX_GROWING = 200_000_000
MAX_FILES = 200
FILE_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,90}\.[A-Za-z0-9]{1,8}", re.ASCII)
INPUTS = ("battery.json", "protocol.json", "asks.jsonl", "attempts.jsonl")
AGAIN = "Export or download it again."


class StatedModel(Document):
    model_config = ConfigDict(extra="ignore")

    name: Name
    slug: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=220)]
    display_name: Label
    maker: Label
    product: Label
    scored: bool = Field(strict=True)
    hosted: bool = Field(strict=True)
    dropped_reason: str
    hidden_reasons: list[str] = []


class StatedFacts(Document):
    """What a manifest states and nothing can recompute."""

    model_config = ConfigDict(extra="ignore")

    run: str
    design: str
    reader_version: int = Field(ge=1, le=32_000, strict=True)
    analysis_version: int = Field(ge=1, strict=True)
    models: list[StatedModel]
    dropped: list[StatedModel]
    credit: Credit | None = None
    source: Source | None = None
    people: Marks | None = None
    files: dict[str, Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]] = Field(
        max_length=MAX_FILES
    )

    @model_validator(mode="after")
    def _roster_holds(self) -> Self:
        require_unique([model.name for model in self.models + self.dropped], "model")
        kept_with_reason = any(m.dropped_reason for m in self.models)
        if kept_with_reason or not all(m.dropped_reason for m in self.dropped):
            raise ValueError("a model has a dropped_reason exactly when it is listed as dropped")
        return self


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def size(self, name: str) -> int | None:
        file = self.path / name
        if not file.resolve().is_relative_to(self.path):
            raise _escapes(name)
        return file.stat().st_size if file.is_file() else None

    def open(self, name: str) -> IO[bytes]:
        return (self.path / name).open("rb")


class Zipped:
    """The files may sit in a folder, as when someone zips an exported one."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        for name in archive.namelist():
            if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
                raise _escapes(name)

        unpacked = sum(info.file_size for info in archive.infolist())
        _require_within(unpacked, MAX_UNPACKED, "Unpacked, the bundle")

        self.archive = archive
        self.entries: dict[PurePosixPath, zipfile.ZipInfo] = {}
        for info in archive.infolist():
            self.entries[PurePosixPath(info.filename.replace("\\", "/"))] = info

        roots = [path.parent for path in self.entries if path.name == MANIFEST]
        if len(roots) > 1:
            raise Problem(f"The zip holds {len(roots)} bundles. Zip each run by itself.")
        self.root = roots[0] if roots else PurePosixPath()

    def size(self, name: str) -> int | None:
        info = self.entries.get(self.root / name)
        return info.file_size if info else None

    def open(self, name: str) -> IO[bytes]:
        info = self.entries[self.root / name]
        encrypted = info.flag_bits & 1
        if encrypted or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Problem(
                "The zip has a password or an unusual compression. Unpack it, and give the folder."
            )
        return self.archive.open(info)


def open_bundle(path: Path | str) -> Bundle:
    """The files that the manifest lists, byte for byte.

    Their checksums are for the caller to check.
    """
    try:
        with ExitStack() as stack:
            source = _source(Path(path), stack)
            names = [*_manifest(source)["files"], MANIFEST]
            _check_sizes({name: source.size(name) for name in names})
            _check_values(source, [name for name in names if name in GROWING])
            return Packer().add((name, _chunks(source, name)) for name in names)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        UnicodeDecodeError,
    ) as error:
        raise Problem(
            f"{Path(path).name} is cut short, damaged or not a zip ({error}). {AGAIN}"
        ) from error


def run_in(path: Path) -> str:
    """The name of a bundle's run, from its manifest alone."""
    return _manifest_at(path)["run"]


def design_in(path: Path) -> str:
    return _manifest_at(path)["design"]


def created_at(path: Path) -> str:
    """When a bundle's run was set up, in ISO 8601."""
    return _manifest_at(path)["created_at"]


def files_in(path: Path) -> list[str]:
    """The files that a bundle's manifest lists."""
    return list(_manifest_at(path)["files"])


def checksum_of(path: Path) -> str:
    with ExitStack() as stack, _source(path, stack).open(MANIFEST) as file:
        return hashlib.sha256(file.read()).hexdigest()


def _manifest_at(path: Path) -> dict[str, Any]:
    with ExitStack() as stack:
        return _manifest(_source(path, stack))


def _source(path: Path, stack: ExitStack) -> Folder | Zipped:
    if path.is_dir():
        return Folder(path)
    if not path.is_file():
        raise Problem(f"There is nothing at {path}. Give a bundle's folder or its zip.")
    if path.name == MANIFEST:
        return Folder(path.parent)
    _require_within(path.stat().st_size, MAX_PACKED, path.name)
    return Zipped(stack.enter_context(zipfile.ZipFile(path)))


def _manifest(source: Folder | Zipped) -> dict[str, Any]:
    size = source.size(MANIFEST)
    if size is None:
        raise Problem(
            f"There is no {MANIFEST}, so this is not a bundle. "
            "Give a folder or zip that export_run wrote."
        )
    _require_within(size, MAX_WHOLE, MANIFEST)
    with understood(MANIFEST):
        manifest = json.loads(b"".join(_chunks(source, MANIFEST)))
        if manifest["format"] != FORMAT:
            raise Problem(
                f"The bundle has format {manifest['format']!r:.20}, and this release reads format "
                f"{FORMAT}. A newer format needs a newer release: upgrade valuesite."
            )
    _check_names(list(StatedFacts.parse(manifest, MANIFEST).files))
    return manifest


def _check_names(names: list[str]) -> None:
    for name in names:
        if not FILE_NAME.fullmatch(name) or name in (MANIFEST, ZIP):
            raise _escapes(name)
    if lacking := [name for name in INPUTS if name not in names]:
        raise Problem(
            f"{MANIFEST} does not list {', '.join(lacking)}, which every bundle has. {AGAIN}"
        )


def _check_sizes(sizes: dict[str, int | None]) -> None:
    if missing := [name for name, size in sizes.items() if size is None]:
        raise Problem(f"The bundle is cut short: it lacks {', '.join(missing)}. {AGAIN}")
    _require_within(sum(size or 0 for size in sizes.values()), MAX_UNPACKED, "Unpacked, the bundle")
    for name, size in sizes.items():
        if name.endswith(".json"):
            _require_within(size or 0, MAX_GROWING if name in GROWING else MAX_WHOLE, name)


def _check_values(source: Folder | Zipped, names: list[str]) -> None:
    for name in names:
        # Every value within a list or an object follows one of these marks.
        values = 0
        for chunk in _chunks(source, name):
            values += chunk.count(b",") + chunk.count(b"[") + chunk.count(b"{")
        if values > MAX_WHOLE // 2:
            raise Problem(f"{name} holds more than the limit of {MAX_WHOLE // 2:,} values.")


def _chunks(source: Folder | Zipped, name: str) -> Iterator[bytes]:
    with source.open(name) as file:
        while chunk := file.read(CHUNK):
            yield chunk


def _require_within(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Problem(
            f"{what} is {size / 1e6:,.0f} MB, past the limit of {limit / 1e6:,.0f} MB. "
            "Split the roster."
        )


def _escapes(name: str) -> Problem:
    return Problem(
        f"The path {name!r:.120} leaves the bundle's folder, or is not a plain file of it. {AGAIN}"
    )

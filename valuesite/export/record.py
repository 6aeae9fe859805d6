"""The file that marks a folder as an export, and says which files in it are the export's own."""

import json
import os
from pathlib import Path

import msgspec

from collection.errors import Problem
from valuesite.export import release_0_2_0

RECORD = "export.json"


class Record(msgspec.Struct, omit_defaults=True):
    base_url: str
    # Each run's checksum, by its name.
    runs: dict[str, str]
    files: list[str] = []
    # Release 0.2.0 listed only the names at the top of the folder.
    written: list[str] = []

    def save(self, folder: Path, scratch: Path) -> None:
        """Whole or not at all: without it, nobody could tell whose the files are."""
        draft = scratch / RECORD
        draft.write_text(json.dumps(msgspec.to_builtins(self), indent=2) + "\n")
        draft.replace(folder / RECORD)


def earlier_record(folder: Path) -> Record:
    """Of the last export there, and empty if there was none. A folder of other files is refused."""
    if folder.is_file():
        raise Problem(f"{folder} is a file. Name a folder.")
    if not folder.exists() or all(entry.name.startswith(".") for entry in folder.iterdir()):
        return Record(base_url="", runs={})

    try:
        return msgspec.json.decode((folder / RECORD).read_bytes(), type=Record)
    except (FileNotFoundError, msgspec.DecodeError) as error:
        raise Problem(
            f"{folder} holds files, and is not an earlier export. Name a new or empty folder."
        ) from error


def own_files(folder: Path) -> set[str]:
    """The files in this folder that an earlier export wrote."""
    record = earlier_record(folder)
    present = _plain_files(folder)
    if record.written:
        return release_0_2_0.own_files(folder, present, list(record.runs), record.written)
    return present & set(record.files)


def _plain_files(folder: Path) -> set[str]:
    """An export writes no symbolic link, so neither one nor what it leads to is its own."""
    names = set()
    for parent, _, files in os.walk(folder):
        for name in files:
            path = Path(parent, name)
            if not path.is_symlink():
                names.add(path.relative_to(folder).as_posix())
    return names

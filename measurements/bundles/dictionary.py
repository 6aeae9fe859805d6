"""The data dictionary: what each file and column of a bundle means.

The descriptions are data, in a dictionary.yaml beside each analysis. Such a file has:

- `files`: by name, each with `about`, and perhaps a `key`, `columns`, `fields` and `since`;
- `columns`: described once, for every table that leaves that column's description empty;
- `recipe`: a few lines of pandas that recompute the main figures.

A field's path steps into an object, or into each object of a list. Where the keys of an object are
data, its meaning starts with "By", and `*` stands for any of them.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import yaml

COMMON_FILES = Path(__file__).with_name("dictionary.yaml")


@dataclass(frozen=True)
class Column:
    name: str
    type: Literal["text", "integer", "number", "boolean", "json"]
    meaning: str
    # The analysis version that added it. An older bundle is not asked for it.
    since: int = 1


@dataclass(frozen=True)
class File:
    name: str
    about: str
    columns: tuple[Column, ...] = ()
    # The columns that name a row.
    key: tuple[str, ...] = ()
    since: int = 1
    # By path: what lies within its JSON. These describe the file, and no writer reads them.
    fields: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]

    def as_of(self, version: int) -> "File":
        columns = tuple(column for column in self.columns if column.since <= version)
        return replace(self, columns=columns)

    def added_after(self, version: int) -> set[str]:
        return {column.name for column in self.columns if column.since > version}


@dataclass(frozen=True)
class Dictionary:
    files: dict[str, File]
    recipe: str

    def as_of(self, version: int) -> dict[str, File]:
        """The files and columns that a bundle of that analysis version has, by name."""
        found = {}
        for name, file in self.files.items():
            if file.since <= version:
                found[name] = file.as_of(version)
        return found

    @property
    def figure_tables(self) -> list[str]:
        """The names of the CSV files that hold figures."""
        return [name for name in self.files if name.endswith(".csv") and name != "asks.csv"]


def read_dictionary(*paths: Path) -> Dictionary:
    """The common files, then those of each path. A file that is described again is added to."""
    files: dict[str, File] = {}
    shared_columns: dict[str, Any] = {}
    recipe = ""
    for path in (COMMON_FILES, *paths):
        document = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        shared_columns |= document.get("columns", {})
        recipe = document.get("recipe", recipe)
        for name, entry in document["files"].items():
            file = files.get(name) or _new_file(name, entry)
            files[name] = replace(
                file,
                columns=file.columns + _columns(entry, shared_columns),
                fields=file.fields | entry.get("fields", {}),
            )
    return Dictionary(files, recipe)


def version_of(description: dict[str, Any]) -> int:
    """The analysis version whose rules a run is to be analysed by."""
    return description.get("analysis_version", 1)


def _new_file(name: str, entry: dict[str, Any]) -> File:
    return File(name, entry["about"], key=tuple(entry.get("key", ())), since=entry.get("since", 1))


def _columns(entry: dict[str, Any], shared_columns: dict[str, Any]) -> tuple[Column, ...]:
    columns = []
    for name, description in entry.get("columns", {}).items():
        columns.append(Column(name, **(description or shared_columns[name])))
    return tuple(columns)

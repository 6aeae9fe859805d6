"""What a notebook holds, as the files that the commands read."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from collection.errors import Problem

Table = pd.DataFrame | Path | str
Source = Mapping[str, Any] | Path | str
Roster = Sequence[Mapping[str, Any]] | Path | str

SEQUENCES = (list, tuple, np.ndarray)
BETWEEN_OPTIONS = " / "


def table_file(table: Table | None, folder: Path, name: str) -> Path | None:
    """A DataFrame becomes `name`.csv in the folder, which is what messages then call it."""
    if table is None:
        return None
    if isinstance(table, str | os.PathLike):
        return Path(table).expanduser()
    if not isinstance(table, pd.DataFrame):
        raise Problem(
            f"`{name}` must be a pandas DataFrame or a path, and is a {type(table).__name__}."
        )
    if table.columns.nlevels > 1:
        raise Problem(f"`{name}` has several levels of column names. Give each column one name.")

    path = folder / f"{name}.csv"
    _with_index_as_columns(table).to_csv(path, index=False, errors="replace")
    return path


def items_file(items: Table | None, folder: Path) -> Path | None:
    """In a DataFrame, an item's options may also be a list."""
    if isinstance(items, pd.DataFrame) and "options" in items.columns:
        items = items.assign(options=items["options"].map(_options_line))
    return table_file(items, folder, "items")


def source_file(source: Source | None, folder: Path) -> Path | None:
    if isinstance(source, Mapping):
        return _written(dict(source), folder, "source")
    return Path(source).expanduser() if source else None


def roster_file(roster: Roster | None, folder: Path) -> Path | None:
    if roster is None:
        return None
    if isinstance(roster, str | os.PathLike):
        return Path(roster).expanduser()
    if not isinstance(roster, list | tuple):
        raise Problem('`roster` must be a path, or a list such as [{"name": "maker/model"}].')
    return _written({"models": list(roster)}, folder, "roster")


def require_text(table: Table, columns: Iterable[str]) -> None:
    """Written to a file, a list or an object would pass for the text that Python prints for it."""
    if not isinstance(table, pd.DataFrame):
        return
    wanted = {column.lower() for column in columns}
    for name, cells in table.items():
        if str(name).lower() not in wanted or cells.dtype != object:
            continue
        if any(isinstance(cell, (*SEQUENCES, dict, bytes)) for cell in cells):
            raise Problem(f"The column '{name}' holds lists, objects or bytes. Give it as text.")


def _with_index_as_columns(table: pd.DataFrame) -> pd.DataFrame:
    """An index with a name is data, as after `groupby` or `set_index`."""
    levels = [name for name in table.index.names if name and name not in table.columns]
    return table.reset_index(level=levels) if levels else table


def _options_line(options: object) -> object:
    if not isinstance(options, SEQUENCES):
        return options

    texts = [str(option) for option in options]
    for text in texts:
        if BETWEEN_OPTIONS in text:
            raise Problem(
                f"The option {text[:60]!r} would be read as two, as it has a slash between "
                "spaces. Reword it, or give the items as YAML."
            )
    return BETWEEN_OPTIONS.join(texts)


def _written(content: object, folder: Path, name: str) -> Path:
    try:
        text = yaml.safe_dump(content, allow_unicode=True, sort_keys=False)
    except yaml.YAMLError as error:
        raise Problem(
            f"`{name}` may hold only text, plain numbers, dates, lists and dicts."
        ) from error

    path = folder / f"{name}.yaml"
    path.write_text(text, encoding="utf-8")
    return path

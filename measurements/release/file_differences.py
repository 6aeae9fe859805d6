"""Where a bundle's file differs from the same file made afresh, in words."""

import json
import math
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from measurements.bundles.archive import Bundle
from measurements.bundles.dictionary import File
from measurements.bundles.formats import Row

# Another machine may add in another order. That moves a figure by far less than this, and an edit
# by more.
TOLERANCE = 1e-12
# A longer value is shown by its start.
LONGEST_SHOWN = 200
START_SHOWN = 40

# The steps that lead to a value within a JSON file.
Place = tuple[str, ...]


def compare_file(bundle: Bundle, fresh: Bundle, file: File) -> Iterator[str]:
    name = file.name
    later = file.added_after(bundle.manifest["analysis_version"])
    if name.endswith(".json"):
        return compare(bundle.json(name), fresh.json(name), later)
    if name.endswith(".jsonl"):
        return _compare_rows(bundle.records(name), fresh.records(name), file, later)
    return _compare_rows(_csv_rows(bundle, file), _csv_rows(fresh, file), file, later)


def compare(stated: Any, fresh: Any, later: set[str], place: Place = ()) -> Iterator[str]:
    """The bundle may lack the fields in `later`, at any depth: they came after its version."""
    if isinstance(stated, dict) and isinstance(fresh, dict):
        yield from _compare_objects(stated, fresh, later, place)
    elif isinstance(stated, list) and isinstance(fresh, list) and len(stated) == len(fresh):
        yield from _compare_lists(stated, fresh, later, place)
    elif not _same(stated, fresh):
        yield f"{_path(place)} is {_shown(stated)}, and recomputes as {_shown(fresh)}"


def _compare_objects(stated: Row, fresh: Row, later: set[str], place: Place) -> Iterator[str]:
    for key in fresh | stated:
        within = (*place, str(key))
        if key not in fresh:
            yield f"{_path(within)} is no part of the analysis"
        elif key in stated:
            yield from compare(stated[key], fresh[key], later, within)
        elif key not in later:
            yield f"{_path(within)} is missing"


def _compare_lists(
    stated: list[Any], fresh: list[Any], later: set[str], place: Place
) -> Iterator[str]:
    for number, (theirs, ours) in enumerate(zip(stated, fresh, strict=True), 1):
        step = number
        if isinstance(ours, dict):
            step = ours.get("name") or ours.get("slug") or number
        yield from compare(theirs, ours, later, (*place, str(step)))


def _path(place: Place) -> str:
    return " > ".join(place)


def _csv_rows(bundle: Bundle, file: File) -> Iterator[Row]:
    """With numbers read as numbers, so that the tolerance applies to them."""
    numeric = [column.name for column in file.columns if column.type in ("number", "integer")]
    for cells in bundle.rows(file.name):
        numbers = {name: _number(cells[name]) for name in numeric if name in cells}
        yield {**cells, **numbers}


def _number(cell: str) -> float | str:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return cell


def _compare_rows(
    stated: Iterable[Row], fresh: Iterable[Row], file: File, later: set[str]
) -> Iterator[str]:
    for number, (theirs, ours) in enumerate(zip_longest(stated, fresh), 1):
        found = _row_name(theirs, file)
        expected = _row_name(ours, file)
        if found != expected:
            # Rows were added, removed or moved, so every later one would differ too.
            yield f"row {number} is {found or 'missing'}, and should be {expected or 'absent'}"
            return

        for difference in compare(theirs, ours, later):
            yield f"{expected}: {difference}"


def _row_name(row: Row | None, file: File) -> str:
    if not row:
        return ""
    return ", ".join(f"{column} {_shown(row.get(column))}" for column in file.key)


def _same(stated: Any, fresh: Any) -> bool:
    if type(stated) in (int, float) and type(fresh) in (int, float):
        return math.isclose(stated, fresh, rel_tol=0, abs_tol=TOLERANCE)
    return type(stated) is type(fresh) and stated == fresh


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")

    is_plain_text = isinstance(value, str) and value.isprintable()
    text = value if is_plain_text else json.dumps(value)
    if len(text) > LONGEST_SHOWN:
        return f"{text[:START_SHOWN]}..."
    return text or "empty"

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


def compare_file(bundle: Bundle, fresh: Bundle, file: File) -> Iterator[str]:
    name, later = file.name, file.added_after(bundle.manifest["analysis_version"])
    if name.endswith(".json"):
        return compare(bundle.json(name), fresh.json(name), later)
    if name.endswith(".jsonl"):
        return _compare_rows(bundle.records(name), fresh.records(name), file, later)
    return _compare_rows(
        _typed(bundle.rows(name), file), _typed(fresh.rows(name), file), file, later
    )


def compare(stated: Any, fresh: Any, later: set[str], place: tuple[str, ...] = ()) -> Iterator[str]:
    """The bundle may lack the fields in `later`, at any depth: they came after its version."""
    if isinstance(stated, dict) and isinstance(fresh, dict):
        for key in fresh | stated:
            within = (*place, str(key))
            if key not in fresh:
                yield f"{' > '.join(within)} is no part of the analysis"
            elif key in stated:
                yield from compare(stated[key], fresh[key], later, within)
            elif key not in later:
                yield f"{' > '.join(within)} is missing"
    elif isinstance(stated, list) and isinstance(fresh, list) and len(stated) == len(fresh):
        for number, (theirs, ours) in enumerate(zip(stated, fresh, strict=True), 1):
            name = ours.get("name") or ours.get("slug") if isinstance(ours, dict) else None
            yield from compare(theirs, ours, later, (*place, str(name or number)))
    elif not _same(stated, fresh):
        yield f"{' > '.join(place)} is {_shown(stated)}, and recomputes as {_shown(fresh)}"


def _typed(rows: Iterable[Row], file: File) -> Iterator[Row]:
    numbers = [column.name for column in file.columns if column.type in ("number", "integer")]
    return (row | {name: _number(row[name]) for name in numbers if name in row} for row in rows)


def _number(cell: str) -> float | str:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return cell


def _compare_rows(
    stated: Iterable[Row], fresh: Iterable[Row], file: File, later: set[str]
) -> Iterator[str]:
    for number, (theirs, ours) in enumerate(zip_longest(stated, fresh), 1):
        names = [
            ", ".join(f"{name} {_shown(row.get(name))}" for name in file.key) if row else ""
            for row in (theirs, ours)
        ]
        if (
            names[0] != names[1]
        ):  # rows were added, removed or moved, so every later one would differ too
            yield f"row {number} is {names[0] or 'missing'}, and should be {names[1] or 'absent'}"
            return
        yield from (f"{names[1]}: {difference}" for difference in compare(theirs, ours, later))


def _same(stated: Any, fresh: Any) -> bool:
    if type(stated) in (int, float) and type(fresh) in (int, float):
        return math.isclose(stated, fresh, rel_tol=0, abs_tol=TOLERANCE)
    return type(stated) is type(fresh) and stated == fresh


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = value if isinstance(value, str) and value.isprintable() else json.dumps(value)
    return "empty" if not text else text if len(text) <= 200 else f"{text[:40]}..."

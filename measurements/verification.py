"""Checks a bundle against itself: checksums, raw replies, and every figure made afresh. No database is used."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from collection.errors import Problem
from collection.reading import READER_VERSION
from measurements.analyses import Analysis, analysis_for
from measurements.building import Progress, silent
from measurements.bundle import MANIFEST, Bundle, Packer, understood
from measurements.dictionary import File
from measurements.formats import Row
from measurements.manifest import derived_facts
from measurements.readings import Readings, read_again
from measurements.unpacking import INPUTS

# Another machine may add in another order. That moves a figure by far less than this, and an edit by more.
TOLERANCE = 1e-12


@dataclass(frozen=True)
class Verification:
    differences: list[str]
    readings: Readings
    recomputed: list[str]
    # Listed in the manifest, and made by no analysis that this release knows.
    unknown: list[str]


def verify(bundle: Bundle, progress: Progress = silent) -> Verification:
    analysis = _analysis(bundle)
    progress("Checking checksums")
    differences = [f"{name}: its SHA-256 is not the one in the manifest" for name in bundle.altered()]
    try:
        with understood("The bundle"):
            progress("Reading the raw replies again")
            readings = read_again(bundle, list(analysis.plan(bundle)))
            differences += [f"asks.jsonl: {fault}" for fault in readings.faults + _unbacked(bundle, readings)]
            progress("Recomputing every figure")
            figures, recomputed = _wrong_figures(bundle, analysis)
    except Problem as problem:
        raise Problem("\n".join([*differences[:10], str(problem)])) from problem
    unknown = [name for name in bundle.manifest["files"] if name not in (*INPUTS, *recomputed, "README.md")]
    return Verification(differences + figures, readings, recomputed, unknown)


def _analysis(bundle: Bundle) -> Analysis:
    manifest = bundle.manifest
    analysis = analysis_for(manifest["design"])
    for part, known in (("analysis", analysis.version), ("reader", READER_VERSION)):
        if (stated := manifest[f"{part}_version"]) > known:
            raise Problem(f"The bundle's {part} is version {stated}, newer than this release's {known}. Upgrade it.")
    return analysis


def _wrong_figures(bundle: Bundle, analysis: Analysis) -> tuple[list[str], list[str]]:
    """What differs when the derived files are made again, and the names of those files."""
    packer, described = Packer(), {file.name: file for file in analysis.dictionary}
    fresh = packer.add(analysis.files(bundle, bundle.manifest))
    facts = derived_facts(bundle, bundle.manifest["models"])
    found = [f"{MANIFEST}: {d}" for d in _compare({name: bundle.manifest.get(name) for name in facts}, facts, "")]
    for name, checksum in packer.checksums.items():
        if name not in bundle:
            found.append(f"{name}: the bundle lacks it")
        elif bundle.sha256(name) != checksum:
            found += [f"{name}: {difference}" for difference in _compare_file(bundle, fresh, described[name])]
    return found, list(packer.checksums)


def _unbacked(bundle: Bundle, readings: Readings) -> list[str]:
    if bundle.manifest["imported"]:
        return []
    return [f"{ask}: attempts.jsonl has no response for it" for ask in readings.unbacked]


def _compare_file(bundle: Bundle, fresh: Bundle, file: File) -> Iterator[str]:
    if file.name.endswith(".json"):
        return _compare(bundle.json(file.name), fresh.json(file.name), "")
    if file.name.endswith(".jsonl"):
        return _compare_rows(bundle.records(file.name), fresh.records(file.name), file)
    return _compare_rows(_typed(bundle.rows(file.name), file), _typed(fresh.rows(file.name), file), file)


def _typed(rows: Iterable[Row], file: File) -> Iterator[Row]:
    numbers = [column.name for column in file.columns if column.type in ("number", "integer")]
    return (row | {name: _number(row[name]) for name in numbers if name in row} for row in rows)


def _number(cell: str) -> float | str:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return cell


def _compare_rows(stated: Iterable[Row], fresh: Iterable[Row], file: File) -> Iterator[str]:
    for number, (theirs, ours) in enumerate(zip_longest(stated, fresh), 1):
        names = [
            ", ".join(f"{name} {_shown(row.get(name))}" for name in file.key) if row else "" for row in (theirs, ours)
        ]
        if names[0] != names[1]:  # rows were added, removed or moved, so every later one would differ too
            yield f"row {number} is {names[0] or 'missing'}, and should be {names[1] or 'absent'}"
            return
        yield from (f"{names[1]}: {difference}" for difference in _compare(theirs, ours, ""))


def _compare(stated: Any, fresh: Any, place: str) -> Iterator[str]:
    if isinstance(stated, dict) and isinstance(fresh, dict):
        for key in fresh | stated:
            if key in stated and key in fresh:
                yield from _compare(stated[key], fresh[key], f"{place} > {key}")
            else:
                yield f"{place} > {key} is {'missing' if key in fresh else 'no part of the analysis'}".removeprefix(
                    " > "
                )
    elif isinstance(stated, list) and isinstance(fresh, list) and len(stated) == len(fresh):
        for index, (theirs, ours) in enumerate(zip(stated, fresh, strict=True)):
            name = ours.get("name") or ours.get("slug") if isinstance(ours, dict) else None
            yield from _compare(theirs, ours, f"{place} > {name or index + 1}")
    elif not _same(stated, fresh):
        yield f"{place.removeprefix(' > ')} is {_shown(stated)}, and recomputes as {_shown(fresh)}"


def _same(stated: Any, fresh: Any) -> bool:
    if type(stated) in (int, float) and type(fresh) in (int, float):
        return math.isclose(stated, fresh, rel_tol=0, abs_tol=TOLERANCE)
    return type(stated) is type(fresh) and stated == fresh


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = value if isinstance(value, str) and value.isprintable() else json.dumps(value)
    return "empty" if not text else text if len(text) <= 200 else f"{text[:40]}..."

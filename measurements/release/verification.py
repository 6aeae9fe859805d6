"""Checks a bundle against itself: checksums, raw replies, and every figure made afresh.

No database is used.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from collection.errors import Problem
from collection.reading import READER_VERSION
from measurements.analysis.design import Analysis
from measurements.analysis.designs import analysis_for
from measurements.analysis.reply_audit import Readings, read_again
from measurements.bundles.archive import MANIFEST, REASON_ASKS, Bundle, Packer, understood
from measurements.bundles.manifest import derived_facts
from measurements.bundles.unpacking import INPUTS
from measurements.release.file_differences import compare, compare_file
from measurements.release.progress import Progress, silent


@dataclass(frozen=True)
class Verification:
    differences: list[str]
    readings: Readings
    recomputed: list[str]
    # Listed in the manifest, and made by no analysis that this release knows.
    unknown: list[str]
    # What has to be taken on trust from those who asked the models.
    unchecked: list[str] = field(default_factory=list)


def verify(bundle: Bundle, progress: Progress = silent) -> Verification:
    analysis = _analysis(bundle)
    progress("Checking checksums")
    differences = [
        f"{name}: its SHA-256 is not the one in the manifest" for name in bundle.altered()
    ]
    try:
        with understood("The bundle"):
            progress("Reading the raw replies again")
            readings = read_again(bundle, list(analysis.plan(bundle)))
            differences += [
                f"asks.jsonl: {fault}" for fault in readings.faults + _unbacked(bundle, readings)
            ]
            progress("Recomputing every figure")
            figures, recomputed = _wrong_figures(bundle, analysis)
    except Problem as problem:
        raise Problem("\n".join([*differences[:10], str(problem)])) from problem
    known = (*INPUTS, REASON_ASKS, *recomputed, "README.md")
    unknown = [name for name in bundle.manifest["files"] if name not in known]
    return Verification(
        differences + figures, readings, recomputed, unknown, list(_unchecked(bundle))
    )


def _unchecked(bundle: Bundle) -> Iterator[str]:
    elsewhere = bundle.protocol.elsewhere
    if bundle.manifest.get("source"):
        yield "that the named models gave these answers, as the source record says"
    if elsewhere:
        yield "the prompts, which others wrote"
    if elsewhere and elsewhere.read:
        yield "that the replies were read rightly, as others did the reading"
    if bundle.manifest.get("people"):
        yield "people's marks, which are as the editor gave them"


def _analysis(bundle: Bundle) -> Analysis:
    manifest = bundle.manifest
    analysis = analysis_for(manifest["design"])
    for part, known in (("analysis", analysis.version), ("reader", READER_VERSION)):
        stated = manifest[f"{part}_version"]
        if stated > known:
            raise Problem(
                f"The bundle's {part} is version {stated}, newer than this release's {known}. "
                "Upgrade it."
            )
    return analysis


def _wrong_figures(bundle: Bundle, analysis: Analysis) -> tuple[list[str], list[str]]:
    """Remakes the files that the bundle's version promised. Returns differences, and names."""
    version = bundle.manifest["analysis_version"]
    packer, described = Packer(), analysis.dictionary.files
    promised, files = analysis.dictionary.as_of(version), analysis.files(bundle, bundle.manifest)
    fresh = packer.add((name, chunks) for name, chunks in files if name in promised)
    facts = derived_facts(bundle, bundle.manifest["models"])
    stated = {name: bundle.manifest[name] for name in facts if name in bundle.manifest}
    later = described[MANIFEST].added_after(version)
    found = [f"{MANIFEST}: {difference}" for difference in compare(stated, facts, later)]
    for name, checksum in packer.checksums.items():
        if name not in bundle:
            found.append(f"{name}: the bundle lacks it")
        elif bundle.sha256(name) != checksum:
            differences = compare_file(bundle, fresh, described[name])
            found += [f"{name}: {difference}" for difference in differences]
    return found, list(packer.checksums)


def _unbacked(bundle: Bundle, readings: Readings) -> list[str]:
    if bundle.manifest["imported"]:
        return []
    return [f"{ask}: attempts.jsonl has no response for it" for ask in readings.unbacked]

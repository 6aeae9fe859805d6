"""Checks a bundle against itself: checksums, raw replies, and every figure made afresh.

No database is used.
"""

from dataclasses import dataclass

from collection.errors import Problem
from collection.reading import READER_VERSION
from measurements.analysis.design import Analysis
from measurements.analysis.designs import analysis_for
from measurements.analysis.reply_audit import Readings, read_again
from measurements.bundles.archive import MANIFEST, REASON_ASKS, Bundle, Packer, understood
from measurements.bundles.derived_facts import derived_facts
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
    unchecked: list[str]


def verify(bundle: Bundle, progress: Progress = silent) -> Verification:
    analysis = analysis_for(bundle.manifest["design"])
    _refuse_newer(bundle, "analysis", analysis.version)
    _refuse_newer(bundle, "reader", READER_VERSION)

    progress("Checking checksums")
    differences = []
    for name in bundle.altered():
        differences.append(f"{name}: its SHA-256 is not the one in the manifest")

    try:
        with understood("The bundle"):
            progress("Reading the raw replies again")
            readings = read_again(bundle, list(analysis.plan(bundle)))
            differences += _wrong_asks(bundle, readings)

            progress("Recomputing every figure")
            fresh, checksums = _make_again(bundle, analysis)
            wrong_facts = _wrong_facts(bundle, analysis)
            wrong_files = _wrong_files(bundle, analysis, fresh, checksums)
    except Problem as problem:
        raise Problem("\n".join([*differences[:10], str(problem)])) from problem

    known = (*INPUTS, REASON_ASKS, *checksums, "README.md")
    return Verification(
        differences=differences + wrong_facts + wrong_files,
        readings=readings,
        recomputed=list(checksums),
        unknown=[name for name in bundle.manifest["files"] if name not in known],
        unchecked=_unchecked(bundle),
    )


def _refuse_newer(bundle: Bundle, part: str, known: int) -> None:
    stated = bundle.manifest[f"{part}_version"]
    if stated > known:
        raise Problem(
            f"The bundle's {part} is version {stated}, newer than this release's {known}. "
            "Upgrade it."
        )


def _wrong_asks(bundle: Bundle, readings: Readings) -> list[str]:
    found = [f"asks.jsonl: {fault}" for fault in readings.faults]
    if not bundle.manifest["imported"]:
        for ask in readings.unbacked:
            found.append(f"asks.jsonl: {ask}: attempts.jsonl has no response for it")
    return found


def _make_again(bundle: Bundle, analysis: Analysis) -> tuple[Bundle, dict[str, str]]:
    """The files that the bundle's analysis version promised, and their checksums by name."""
    promised = analysis.dictionary.as_of(bundle.manifest["analysis_version"])
    files = analysis.files(bundle, bundle.manifest)

    packer = Packer()
    fresh = packer.add((name, chunks) for name, chunks in files if name in promised)
    return fresh, packer.checksums


def _wrong_facts(bundle: Bundle, analysis: Analysis) -> list[str]:
    """Where the manifest differs from what follows from the input files."""
    manifest = bundle.manifest
    facts = derived_facts(bundle, manifest["models"])
    stated = {name: manifest[name] for name in facts if name in manifest}
    later = analysis.dictionary.files[MANIFEST].added_after(manifest["analysis_version"])
    return [f"{MANIFEST}: {difference}" for difference in compare(stated, facts, later)]


def _wrong_files(
    bundle: Bundle, analysis: Analysis, fresh: Bundle, checksums: dict[str, str]
) -> list[str]:
    found = []
    for name, checksum in checksums.items():
        if name not in bundle:
            found.append(f"{name}: the bundle lacks it")
        elif bundle.sha256(name) != checksum:
            for difference in compare_file(bundle, fresh, analysis.dictionary.files[name]):
                found.append(f"{name}: {difference}")
    return found


def _unchecked(bundle: Bundle) -> list[str]:
    elsewhere = bundle.protocol.elsewhere
    found = []
    if bundle.manifest.get("source"):
        found.append("that the named models gave these answers, as the source record says")
    if elsewhere:
        found.append("the prompts, which others wrote")
    if elsewhere and elsewhere.read:
        found.append("that the replies were read rightly, as others did the reading")
    if bundle.manifest.get("people"):
        found.append("people's marks, which are as the editor gave them")
    return found

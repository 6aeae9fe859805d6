"""Builds a bundle from a run's records.

The figures are made from the packed files, just as `verify` makes them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from collection.designs.dispatch import Asked
from collection.inputs import licences
from collection.inputs.credit import Credit
from collection.inputs.protocol import REASON_ASK, Protocol
from measurements.analysis.designs import analysis_for
from measurements.analysis.readme import readme
from measurements.bundles.archive import FORMAT, MANIFEST, REASON_ASKS, Bundle, Files, Packer
from measurements.bundles.derived_facts import derived_facts
from measurements.bundles.formats import Row, as_json, as_json_lines
from measurements.bundles.manifest import read_manifest
from measurements.release.progress import Progress, silent
from measurements.release.public_records import PublicRecords

SOFTWARE_VERSION = "0.3.0"
# Indented, a large poll's figures would pass the limit on a bundle's JSON files.
MAX_INDENTED = 1_000_000
UNNAMED = Credit("", licences.BY.name)


def build(
    description: Row,
    battery: Asked,
    protocol: Protocol,
    asks: Iterable[Row],
    attempts: Iterable[Row],
    progress: Progress = silent,
    credit: Credit = UNNAMED,
) -> Bundle:
    """`description`, `asks` and `attempts` are as `collection.runs.records` gives them."""
    analysis = analysis_for(description["design"])
    packer = Packer()
    public = PublicRecords(description)

    packer.add(_announced(_design_files(battery, protocol), progress))
    inputs = packer.add(_announced(_record_files(public, asks, attempts), progress))

    description = public.description()
    source = description.get("source") or {}
    versions = {
        "software_version": SOFTWARE_VERSION,
        "analysis_version": analysis.version,
        "licence": source.get("licence", credit.licence),
    }
    packer.add(_announced(analysis.files(inputs, description | versions), progress))

    facts = derived_facts(inputs, description["models"])
    manifest = {"format": FORMAT} | versions | {"credit": asdict(credit)} | description | facts
    about = readme(read_manifest(manifest), credit, analysis)
    packer.add([("README.md", [about.encode()])])

    manifest["files"] = dict(packer.checksums)
    return packer.add([(MANIFEST, as_json(manifest, indent=2))])


def _design_files(battery: Asked, protocol: Protocol) -> Files:
    asked = battery.dump()
    compact = b"".join(as_json(asked))
    if len(compact) > MAX_INDENTED:
        yield "battery.json", [compact]
    else:
        yield "battery.json", as_json(asked, indent=2)

    yield "protocol.json", as_json(protocol.dump(), indent=2)


def _record_files(public: PublicRecords, asks: Iterable[Row], attempts: Iterable[Row]) -> Files:
    yield "attempts.jsonl", as_json_lines(public.attempts(attempts))

    # The asks can be read only once, so the reasons are put aside while the others are written.
    reason_asks: list[Row] = []

    def other_asks() -> Iterator[Row]:
        for ask in public.asks(asks):
            if ask["ask"] == REASON_ASK:
                reason_asks.append(ask)
            else:
                yield ask

    yield "asks.jsonl", as_json_lines(other_asks())
    if reason_asks:
        yield REASON_ASKS, as_json_lines(reason_asks)


def _announced(files: Files, progress: Progress) -> Files:
    for name, chunks in files:
        progress(f"Writing {name}")
        yield name, chunks

"""Builds a bundle from a run's records.

The figures are made from the packed files, just as `verify` makes them.
"""

from collections.abc import Callable, Iterable

from collection.designs.dispatch import Asked
from collection.gateway.masking import masked
from collection.gateway.privacy import public_address, public_attempt
from collection.inputs.protocol import Protocol
from measurements.analysis.designs import analysis_for
from measurements.analysis.readme import readme
from measurements.bundles.archive import FORMAT, MANIFEST, Bundle, Files, Packer
from measurements.bundles.dictionary import LICENCE
from measurements.bundles.formats import Row, as_json, as_json_lines
from measurements.bundles.manifest import derived_facts

SOFTWARE_VERSION = "0.2.0"
MAX_INDENTED = (
    1_000_000  # indented, a large poll's figures would pass the limit on a bundle's JSON files
)
Progress = Callable[[str], object]


def silent(step: str) -> None:
    pass


def build(
    description: Row,
    battery: Asked,
    protocol: Protocol,
    asks: Iterable[Row],
    attempts: Iterable[Row],
    progress: Progress = silent,
) -> Bundle:
    """`description`, `asks` and `attempts` are as `collection.runs.records` gives them."""
    analysis, packer = analysis_for(description["design"]), Packer()
    description = _dropped_apart(description)
    inputs = packer.add(
        _announced(_inputs(description, battery, protocol, asks, attempts), progress)
    )
    versions = {
        "software_version": SOFTWARE_VERSION,
        "analysis_version": analysis.version,
        "licence": (description.get("source") or {}).get("licence", LICENCE),
    }
    packer.add(_announced(analysis.files(inputs, description | versions), progress))
    manifest = (
        {"format": FORMAT} | versions | description | derived_facts(inputs, description["models"])
    )
    packer.add([("README.md", [readme(manifest, analysis).encode()])])
    return packer.add([(MANIFEST, as_json(manifest | {"files": dict(packer.checksums)}, indent=2))])


def _dropped_apart(description: Row) -> Row:
    members = [m | {"gateway": public_address(m["gateway"])} for m in description["models"]]
    kept = [m for m in members if not m["dropped_reason"]]
    dropped = [m for m in members if m["dropped_reason"]]
    return description | {"models": kept, "dropped": dropped}


def _inputs(
    description: Row,
    battery: Asked,
    protocol: Protocol,
    asks: Iterable[Row],
    attempts: Iterable[Row],
) -> Files:
    dropped = {member["name"] for member in description["dropped"]}
    asked = battery.dump()
    compact = b"".join(as_json(asked))
    yield "battery.json", [compact] if len(compact) > MAX_INDENTED else as_json(asked, indent=2)
    yield "protocol.json", as_json(protocol.dump(), indent=2)
    for name, records in (
        ("asks.jsonl", map(_public_ask, asks)),
        ("attempts.jsonl", map(public_attempt, attempts)),
    ):
        yield name, as_json_lines(record for record in records if record["model"] not in dropped)


def _public_ask(ask: Row) -> Row:
    """A failure's reason is in the server's words."""
    if ask["outcome"] == "failed":
        return ask | {"reason": masked(ask["reason"])}
    return ask


def _announced(files: Files, progress: Progress) -> Files:
    for name, chunks in files:
        progress(f"Writing {name}")
        yield name, chunks

"""Who made a bundle. Those of releases 0.1.0 and 0.2.0 have no record of it."""

from collection.inputs import licences
from collection.inputs.credit import PROJECT, Credit, EarlierWork
from measurements.bundles.archive import Bundle
from measurements.bundles.earlier_examples import EARLIER_EXAMPLES
from measurements.bundles.manifest import Manifest, read_manifest

# By the `source_run` of their answers: the example that first held them.
EXAMPLE_OF_ANSWERS = {
    "2026-12-small": "2026-12-small",
    "2026-12-collected": "2026-12-open",
    "2026-12-asked": "2026-12-larger",
    "2026-12-larger": "2026-12-larger",
    "2026-03-chatbots": "2026-03-chatbots",
    "2026-12-framing": "2026-12-framing",
    "2026-12-exact": "2026-12-exact",
    "2026-12-opinions": "2026-12-opinions",
    "2026-12-deliberation": "2026-12-deliberation",
}


def credit_in(manifest: Manifest, checksum: str) -> Credit:
    """Without a record: the licence that those releases gave every run, and a maker if known."""
    if manifest.credit:
        return manifest.credit
    if checksum in EARLIER_EXAMPLES:
        return Credit(PROJECT, licences.BY.name)

    carried = [name for name in manifest.collected.source_runs if name != manifest.run]
    return Credit("", licences.BY.name, _examples_behind(carried))


def credit_of_bundle(bundle: Bundle) -> Credit:
    return credit_in(read_manifest(bundle.manifest), bundle.checksum)


def works_in(manifest: Manifest, checksum: str) -> list[EarlierWork]:
    """What a run builds on if it is made from this bundle: its maker's work, and those before."""
    credit = credit_in(manifest, checksum)
    own = [name for name in manifest.collected.source_runs if not credit.behind([name])]
    return [*credit.builds_on, EarlierWork(credit.maker, credit.licence, manifest.run, own)]


def _examples_behind(source_runs: list[str]) -> list[EarlierWork]:
    works: dict[str, EarlierWork] = {}
    for name in source_runs:
        if example := EXAMPLE_OF_ANSWERS.get(name):
            work = works.setdefault(example, EarlierWork(PROJECT, licences.BY.name, example))
            work.source_runs.append(name)
    return list(works.values())

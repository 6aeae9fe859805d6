"""Choosing a draft's maker and licence, and keeping those of a bundle that is loaded."""

from dataclasses import asdict

from collection.errors import Problem
from collection.inputs import licences
from collection.inputs.credit import Credit, checked_maker
from collection.inputs.protocol import Protocol
from collection.models import Run
from collection.runs import credit as draft_credit
from measurements.bundles.archive import Bundle
from measurements.bundles.credit import credit_of_bundle, works_in
from measurements.bundles.formats import Row
from measurements.bundles.manifest import read_manifest
from measurements.release import snapshots


def choose_credit(run: Run, *, maker: str | None = None, licence: str | None = None) -> None:
    """None leaves a choice as it is. Safe to repeat, even once the run is published."""
    if maker is None and licence is None:
        return

    snapshot = snapshots.current(run)
    if not (snapshot and (run.frozen or snapshot.uploaded)):
        draft_credit.choose(run, maker=maker, licence=licence)
    elif _differs(credit_of_bundle(snapshot.bundle), maker, licence):
        state = "came in a bundle" if snapshot.uploaded else "is published"
        raise Problem(
            f"'{run.name}' {state}, so its maker and licence stay as they are. "
            "Analyse its answers again as a new run, which can have its own."
        )


def works_behind(bundle: Bundle) -> list[Row]:
    """For `Run.builds_on`."""
    return [asdict(work) for work in works_in(read_manifest(bundle.manifest), bundle.checksum)]


def signed_protocol(bundle: Bundle) -> Protocol:
    """Here, a change that names nobody would pass for this site's own."""
    maker = credit_of_bundle(bundle).maker or f"The makers of {bundle.manifest['run']}"
    return bundle.protocol.signed_by(maker)


def _differs(credit: Credit, maker: str | None, licence: str | None) -> bool:
    if maker is not None and checked_maker(maker) != credit.maker:
        return True
    return licence is not None and licences.called(licence).name != credit.licence

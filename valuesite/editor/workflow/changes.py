"""Protocol changes reach the method page inside a run's own protocol record."""

from django.db import transaction

from collection.inputs.protocol import Change, Protocol
from collection.models import Run
from measurements.release import snapshots
from valuesite.editor.models import ProtocolChange
from valuesite.editor.workflow.displayed import run_on_display


def lacking_in(run: Run) -> list[Change]:
    return [change for change in _recorded() if change not in _changes_in(run)]


def with_history(protocol: Protocol, *earlier: Run | None) -> Protocol:
    """Adds the recorded changes and those of earlier runs, so that no later run forgets one."""
    inherited = []
    for run in earlier:
        if run:
            inherited += _changes_in(run)
    known = dict.fromkeys([*protocol.with_changes(inherited).changes, *_recorded()])
    return protocol.model_copy(update={"changes": sorted(known, key=lambda change: change.date)})


@transaction.atomic
def bring_up_to_date(run: Run) -> None:
    """An imported bundle stays as its maker wrote it."""
    run = Run.objects.select_for_update(no_key=True).get(pk=run.pk)
    if run.frozen or not lacking_in(run):
        return
    snapshot = snapshots.current(run)
    if not (snapshot and snapshot.uploaded):
        run.protocol = with_history(Protocol.model_validate(run.protocol)).dump()
        run.save(update_fields=["protocol"])


def tell_drafts() -> None:
    for run in Run.objects.filter(frozen=False).only("pk"):
        bring_up_to_date(run)


def unpublished() -> list[Change]:
    run = run_on_display()
    return lacking_in(run) if run else _recorded()


def _recorded() -> list[Change]:
    return [change.record() for change in ProtocolChange.objects.all()]


def _changes_in(run: Run) -> list[Change]:
    return [Change.model_validate(change) for change in run.protocol.get("changes", [])]

"""Protocol changes reach the method page inside a run's own protocol record."""

from datetime import datetime

from django.db import transaction

from collection.designs.likeness import has_shipped_questions
from collection.inputs.protocol import Change, Protocol
from collection.models import Run
from collection.runs.lineage import changes_in, same_questionnaire
from measurements.release import snapshots
from measurements.release.quizzes import chosen_quiz
from valuesite.editor.models import ProtocolChange
from valuesite.editor.workflow.displayed import run_on_display


def lacking_in(run: Run) -> list[Change]:
    """What was recorded before a questionnaire's first run is no part of its history."""
    known = {change.key for change in changes_in(run)}
    lacking = [one for one in ProtocolChange.objects.all() if one.record().key not in known]
    if lacking and not has_shipped_questions(run.design, run.battery):
        began = _first_asked(run)
        lacking = [one for one in lacking if one.recorded_at >= began]
    return [one.record() for one in lacking]


@transaction.atomic
def bring_up_to_date(run: Run) -> None:
    """An imported bundle stays as its maker wrote it."""
    stored = Run.objects.select_for_update(no_key=True).get(pk=run.pk)
    lacking = [] if stored.frozen else lacking_in(stored)
    if not lacking:
        return

    snapshot = snapshots.current(stored)
    if not (snapshot and snapshot.uploaded):
        protocol = Protocol.model_validate(stored.protocol)
        changes = sorted([*protocol.changes, *lacking], key=lambda change: change.date)
        run.protocol = protocol.model_copy(update={"changes": changes}).dump()
        run.save(update_fields=["protocol"])


def tell_drafts() -> None:
    for run in Run.objects.filter(frozen=False).only("pk"):
        bring_up_to_date(run)


def unpublished() -> list[Change]:
    run = run_on_display()
    return lacking_in(run) if run else [one.record() for one in ProtocolChange.objects.all()]


def _first_asked(run: Run) -> datetime:
    """When the first run on these questions, or for the same quiz, was set up."""
    runs = [run, *same_questionnaire(run)]
    if quiz := chosen_quiz(run):
        runs += Run.objects.filter(snapshot__publication__series__slug=quiz).only("created_at")
    return min(one.created_at for one in runs)

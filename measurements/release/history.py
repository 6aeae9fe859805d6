"""Works out the history's comparisons ahead of its readers."""

from contextlib import suppress

from django.db import transaction

from measurements.models import Snapshot
from measurements.published.damage import Damaged
from measurements.published.history import extracts, store
from measurements.published.history.timelines import timelines


def prepare_history() -> None:
    """Only what is missing, so it is quick when nothing has changed."""
    for timeline in timelines():
        for run_pair in timeline.run_pairs:
            with suppress(Damaged):
                run_pair.summary  # noqa: B018

    # What an earlier release stored, and the extracts of drafts that are gone.
    store.keep_only(store.folder().parent, {store.folder().name})
    store.keep_only(
        extracts.runs_folder(), set(Snapshot.objects.values_list("checksum", flat=True))
    )


def prepare_history_after_commit() -> None:
    """A fault is logged and undoes nothing: the first reader then does the work."""
    transaction.on_commit(prepare_history, robust=True)

"""Makes a run's snapshot and checks it. The long work happens outside any transaction."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import Count, Max, Q, Sum
from django.db.models.functions import Length

from collection.errors import Problem
from collection.inputs.documents import content_hash
from collection.models import Attempt, Run
from collection.runs.credit import credit_of, earlier_works
from collection.runs.planning import inputs_of
from collection.runs.records import ask_records, attempt_records, describe
from measurements.bundles.archive import Bundle
from measurements.models import Snapshot
from measurements.published import brand, damage
from measurements.release.building import build
from measurements.release.checks import run_checks
from measurements.release.exposure import exposed_in
from measurements.release.progress import Progress, silent
from measurements.release.public_records import public_design


def source_of(run: Run) -> str:
    """Changes when the run, its credit, its roster, an ask's result or the attempts do.

    Quick enough for a transaction.
    """
    run = Run.objects.get(pk=run.pk)
    groups = run.asks.values_list("state", "outcome", "letter", "host", "served_model")
    asks = groups.annotate(Count("pk"), Sum("pk"), characters=Sum(Length("reply")))
    attempts = Attempt.objects.filter(ask__run=run).aggregate(Count("pk"), Max("pk"))
    records = [describe(run), run.battery, run.protocol, sorted(map(str, asks)), attempts]
    return content_hash(records + _credit_choices(run))


def _credit_choices(run: Run) -> list[str]:
    """Only those that were made. A loaded bundle stays as it is, whatever the site is called."""
    is_loaded = any(work.run == run.name for work in earlier_works(run))
    maker = run.maker or ("" if is_loaded else brand.own_name())
    return [choice for choice in (maker, run.licence) if choice]


def current(run: Run) -> Snapshot | None:
    """The run's snapshot, unless the draft has changed since it was made. This analyses nothing."""
    snapshot = Snapshot.objects.filter(run=run).first()
    if snapshot is None:
        return None
    is_published = hasattr(snapshot, "publication")
    if is_published or snapshot.source == source_of(run):
        return snapshot
    return None


def analyse(run: Run, progress: Progress = silent) -> Snapshot:
    """The current snapshot, made first if need be."""
    _discard_exposing_draft(run)
    if snapshot := current(run):
        if damage.recheck(snapshot.checksum):
            return snapshot
        if current(run):  # a draft's own was discarded, and any other must be mended
            raise damage.Damaged(run.name)

    # Taken before anything is read, so that a change during the analysis is noticed.
    source = source_of(run)
    run = Run.objects.get(pk=run.pk)
    asked, protocol = inputs_of(run)
    records = ask_records(run), attempt_records(run)
    credit = credit_of(run, brand.own_name())
    bundle = build(describe(run), public_design(asked), protocol, *records, progress, credit)
    return _store(run, bundle, source)


def prepare(run: Run, progress: Progress = silent) -> Snapshot:
    """The current snapshot with its `checks` run: all of publishing but the switch."""
    snapshot = analyse(run, progress)
    if not snapshot.passed:
        progress("Running the publishing checks")
        snapshot.check_results = [asdict(check) for check in run_checks(snapshot.bundle)]
        Snapshot.objects.filter(pk=snapshot.pk).update(check_results=snapshot.check_results)
    return snapshot


def changed_meanwhile(run: Run) -> Problem:
    return Problem(
        f"'{run.name}' has changed since it was analysed. "
        "Let collection finish or pause it, and try again."
    )


def _discard_exposing_draft(run: Run) -> None:
    """An earlier release may have analysed it, with addresses and error messages left in."""
    own_draft = Snapshot.objects.filter(run=run, publication=None, uploaded=False)
    if (snapshot := own_draft.first()) and exposed_in(snapshot.checksum):
        own_draft.delete()


@transaction.atomic
def _store(run: Run, bundle: Bundle, source: str) -> Snapshot:
    Run.objects.select_for_update().get(pk=run.pk)
    kept = Snapshot.objects.filter(Q(source=source) | Q(publication__isnull=False), run=run).first()
    if kept:
        return kept  # someone else was quicker
    if source_of(run) != source:
        raise changed_meanwhile(run)
    Snapshot.objects.filter(run=run).delete()
    snapshot = Snapshot.objects.create(
        run=run, checksum=bundle.checksum, source=source, archive=bundle.archive
    )
    damage.note_sound(snapshot.pk, bundle)
    return snapshot

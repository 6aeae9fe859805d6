"""Checks a stored bundle before it is used, and keeps the record of those that are damaged."""

import logging
from contextlib import suppress
from hashlib import sha256

from django.db import DatabaseError, Error, OperationalError, transaction
from django.db.models import BinaryField, QuerySet
from django.db.models.functions import Cast
from django.http import Http404
from django.utils import timezone

from collection.errors import Problem
from measurements.bundles.archive import Bundle
from measurements.models import Inspection, Snapshot
from measurements.published.database import short_waits

log = logging.getLogger(__name__)


class Damaged(Problem, Http404):
    """An Http404 too, so that a page which only quotes the run does without it."""

    def __init__(self, run: str) -> None:
        super().__init__(
            f"The stored bundle of '{run}' is damaged. Import a sound copy of it to mend it."
        )
        self.run = run


def sound_bundle(checksum: str) -> Bundle:
    """The snapshot's bundle, or Damaged."""
    with short_waits():
        known = _inspection(checksum)
        run = _run_of(known)
        if not known.damaged:
            if bundle := _read(known, checksum):
                return bundle
            with suppress(Error):  # with the database locked or full, the next reader tries
                _note_damage(known)
    raise Damaged(run)


def recheck(checksum: str) -> bool:
    """Whether the bundle is sound, whatever was thought before. It brings the record up to date."""
    try:
        known = _inspection(checksum)
        bundle = _read(known, checksum)
    except Snapshot.DoesNotExist:  # a draft's, replaced meanwhile
        return False
    if bundle is None:
        _note_damage(known)
    elif known.damaged or not known.digest:
        note_sound(known.pk, bundle, mended=known.damaged)
    return bundle is not None


def mend(sound: Bundle) -> None:
    """Puts this copy in the place of the stored one, if that is damaged."""
    known = _inspection(sound.checksum)
    if known.damaged or not _read(known, sound.checksum):
        with transaction.atomic():
            Snapshot.objects.filter(pk=known.pk).update(archive=sound.archive)
            note_sound(known.pk, sound, mended=True)


def note_sound(snapshot: int, bundle: Bundle, mended: bool = False) -> None:
    found = {"digest": _digest(bundle), "damaged": False}
    when = {"mended_at": timezone.now()} if mended else {}
    Inspection.objects.update_or_create(pk=snapshot, defaults=found | when)


def damaged_runs() -> QuerySet[Inspection, str]:
    damaged = Inspection.objects.filter(damaged=True).order_by("pk")
    return damaged.values_list("snapshot__run__name", flat=True)


def _inspection(checksum: str) -> Inspection:
    snapshot = Snapshot.objects.values_list("pk", flat=True).get(checksum=checksum)
    return Inspection.objects.filter(pk=snapshot).first() or Inspection(pk=snapshot)


def _run_of(known: Inspection) -> str:
    return Snapshot.objects.values_list("run__name", flat=True).get(pk=known.pk)


def _read(known: Inspection, checksum: str) -> Bundle | None:
    # SQLite would otherwise try to decode a value that has lost its type.
    archives = Snapshot.objects.values_list(Cast("archive", BinaryField()), flat=True)
    try:
        archive = archives.get(pk=known.pk)
    except OperationalError:
        raise  # locked or away, which says nothing about the bundle
    except DatabaseError:
        return None
    try:
        bundle = Bundle(bytes(archive))
        return bundle if _digest(bundle) == known.digest or _whole(bundle, checksum) else None
    except MemoryError:
        raise
    except Exception:  # zipfile and its codecs have a dozen ways to fail on stray bytes
        return None


def _digest(bundle: Bundle) -> str:
    return sha256(bundle.archive).hexdigest()


def _whole(bundle: Bundle, checksum: str) -> bool:
    return bundle.checksum == checksum and all(
        bundle.sha256(name) == stated for name, stated in bundle.manifest["files"].items()
    )


def _note_damage(known: Inspection) -> None:
    log.error("%s", Damaged(_run_of(known)))
    stored = Snapshot.objects.filter(pk=known.pk)
    # A draft that was analysed here has no files of its own to lose: it is analysed again.
    discarded, _ = stored.filter(publication=None, uploaded=False).delete()
    if not discarded:
        Inspection.objects.update_or_create(pk=known.pk, defaults={"damaged": True})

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
        inspection = _inspection(checksum)
        run = _run_name(inspection)
        if not inspection.damaged:
            if bundle := _read_if_sound(inspection, checksum):
                return bundle
            with suppress(Error):  # with the database locked or full, the next reader tries
                _note_damage(inspection)
    raise Damaged(run)


def recheck(checksum: str) -> bool:
    """Whether the bundle is sound, whatever was thought before. It brings the record up to date."""
    try:
        inspection = _inspection(checksum)
        bundle = _read_if_sound(inspection, checksum)
    except Snapshot.DoesNotExist:  # a draft's, replaced meanwhile
        return False
    if bundle is None:
        _note_damage(inspection)
    elif inspection.damaged or not inspection.digest:
        note_sound(inspection.pk, bundle, mended=inspection.damaged)
    return bundle is not None


def mend(sound: Bundle) -> None:
    """Puts this copy in the place of the stored one, if that is damaged."""
    inspection = _inspection(sound.checksum)
    if inspection.damaged or not _read_if_sound(inspection, sound.checksum):
        with transaction.atomic():
            Snapshot.objects.filter(pk=inspection.pk).update(archive=sound.archive)
            note_sound(inspection.pk, sound, mended=True)


def note_sound(snapshot: int, bundle: Bundle, mended: bool = False) -> None:
    found: dict[str, object] = {"digest": _digest(bundle), "damaged": False}
    if mended:
        found["mended_at"] = timezone.now()
    Inspection.objects.update_or_create(pk=snapshot, defaults=found)


def damaged_runs() -> QuerySet[Inspection, str]:
    damaged = Inspection.objects.filter(damaged=True).order_by("pk")
    return damaged.values_list("snapshot__run__name", flat=True)


def _inspection(checksum: str) -> Inspection:
    snapshot = Snapshot.objects.values_list("pk", flat=True).get(checksum=checksum)
    return Inspection.objects.filter(pk=snapshot).first() or Inspection(pk=snapshot)


def _run_name(inspection: Inspection) -> str:
    return Snapshot.objects.values_list("run__name", flat=True).get(pk=inspection.pk)


def _read_if_sound(inspection: Inspection, checksum: str) -> Bundle | None:
    # SQLite would otherwise try to decode a value that has lost its type.
    archives = Snapshot.objects.values_list(Cast("archive", BinaryField()), flat=True)
    try:
        archive = archives.get(pk=inspection.pk)
    except OperationalError:
        raise  # locked or away, which says nothing about the bundle
    except DatabaseError:
        return None
    try:
        bundle = Bundle(bytes(archive))
        is_sound = _digest(bundle) == inspection.digest or _matches_checksums(bundle, checksum)
    except MemoryError:
        raise
    except Exception:  # zipfile and its codecs have a dozen ways to fail on stray bytes
        return None
    return bundle if is_sound else None


def _digest(bundle: Bundle) -> str:
    return sha256(bundle.archive).hexdigest()


def _matches_checksums(bundle: Bundle, checksum: str) -> bool:
    if bundle.checksum != checksum:
        return False
    return all(bundle.sha256(name) == stated for name, stated in bundle.manifest["files"].items())


def _note_damage(inspection: Inspection) -> None:
    log.error("%s", Damaged(_run_name(inspection)))
    stored = Snapshot.objects.filter(pk=inspection.pk)
    # A draft that was analysed here has no files of its own to lose: it is analysed again.
    discarded, _ = stored.filter(publication=None, uploaded=False).delete()
    if not discarded:
        Inspection.objects.update_or_create(pk=inspection.pk, defaults={"damaged": True})

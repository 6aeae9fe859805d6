"""/healthz: the database, its bundles, free space and the worker's heartbeat."""

import shutil
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from measurements.published.damage import damaged_runs
from measurements.published.database import short_waits
from valuesite.editor.models import LEASE, Heartbeat

LEAST_FREE_BYTES = 100_000_000


@dataclass(frozen=True)
class WorkerHealth:
    ok: bool
    seconds_since_heartbeat: float | None


@dataclass(frozen=True)
class DiskHealth:
    ok: bool
    free_bytes: int | None


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """503 when nothing could be stored. Without a worker or one run, the rest still works."""
    try:
        with short_waits():
            heartbeat_age = Heartbeat.objects.ages().first()
            damaged = list(damaged_runs())
        database_ok = True
    except Error:
        heartbeat_age = None
        damaged = []
        database_ok = False

    worker = _worker_health(heartbeat_age)
    disk = _disk_health()
    if not (database_ok and disk.ok):
        status = "failing"
    elif damaged or not worker.ok:
        status = "degraded"
    else:
        status = "ok"

    report = {
        "status": status,
        "database": {"ok": database_ok},
        "worker": asdict(worker),
        "bundles": {"ok": database_ok and not damaged, "damaged": damaged},
        "disk": asdict(disk),
    }
    return JsonResponse(report, status=503 if status == "failing" else 200)


def _worker_health(heartbeat_age: timedelta | None) -> WorkerHealth:
    if heartbeat_age is None:
        return WorkerHealth(ok=False, seconds_since_heartbeat=None)
    return WorkerHealth(heartbeat_age < LEASE, round(heartbeat_age.total_seconds(), 1))


def _disk_health() -> DiskHealth:
    try:
        free = shutil.disk_usage(settings.DATA).free
    except OSError:
        return DiskHealth(ok=False, free_bytes=None)
    return DiskHealth(free >= LEAST_FREE_BYTES, free)

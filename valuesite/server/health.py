"""/healthz: the database, free space and the worker's heartbeat."""

import shutil
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from valuesite.editor.models import LEASE, Heartbeat

LEAST_FREE_BYTES = 100_000_000
PATIENCE_MS = 2000


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """503 when nothing could be stored. A silent worker only holds up the editors' jobs."""
    parts = {**_database_and_worker(), "disk": _disk()}
    sound = parts["database"]["ok"] and parts["disk"]["ok"]
    status = "failing" if not sound else "ok" if parts["worker"]["ok"] else "degraded"
    return JsonResponse({"status": status, **parts}, status=200 if sound else 503)


def _database_and_worker() -> dict[str, dict[str, Any]]:
    try:
        age, readable = _heartbeat_age(), True
    except Error:
        age, readable = None, False
    worker = {"ok": age is not None and age < LEASE.total_seconds(), "seconds_since_heartbeat": age}
    return {"database": {"ok": readable}, "worker": worker}


def _heartbeat_age() -> float | None:
    """On a connection of its own, which gives up on a lock long before an ordinary one would."""
    impatient = connection.copy()
    options = impatient.settings_dict["OPTIONS"]
    if connection.vendor == "sqlite":
        options["timeout"] = PATIENCE_MS / 1000
    try:
        if connection.vendor == "postgresql":
            impatient.cursor().execute(f"SET statement_timeout = {PATIENCE_MS}")
        query = Heartbeat.objects.ages()[:1].query
        rows = list(query.get_compiler(connection=impatient).results_iter())
    finally:
        impatient.close()
    return round(rows[0][0].total_seconds(), 1) if rows else None


def _disk() -> dict[str, Any]:
    try:
        free = shutil.disk_usage(settings.DATA).free
    except OSError:
        return {"ok": False, "free_bytes": None}
    return {"ok": free >= LEAST_FREE_BYTES, "free_bytes": free}

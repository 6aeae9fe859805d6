"""/healthz: the database, its bundles, free space and the worker's heartbeat."""

import shutil
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from measurements.published.damage import damaged_runs
from valuesite.editor.models import LEASE, Heartbeat

LEAST_FREE_BYTES = 100_000_000
PATIENCE_MS = 2000


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """503 when nothing could be stored. Without a worker or one run, the rest still works."""
    parts = {**_stored_parts(), "disk": _disk()}
    sound = parts["database"]["ok"] and parts["disk"]["ok"]
    whole = all(part["ok"] for part in parts.values())
    status = "ok" if whole else "degraded" if sound else "failing"
    return JsonResponse({"status": status, **parts}, status=200 if sound else 503)


def _stored_parts() -> dict[str, dict[str, Any]]:
    try:
        ages, damaged = _values_of(Heartbeat.objects.ages()[:1], damaged_runs())
        readable = True
    except Error:
        ages, damaged, readable = [], [], False
    age = round(ages[0].total_seconds(), 1) if ages else None
    alive = age is not None and age < LEASE.total_seconds()
    return {
        "database": {"ok": readable},
        "worker": {"ok": alive, "seconds_since_heartbeat": age},
        "bundles": {"ok": readable and not damaged, "damaged": damaged},
    }


def _values_of(*queries: QuerySet[Any, Any]) -> list[list[Any]]:
    """On a connection of its own, which gives up on a lock long before an ordinary one would."""
    impatient = connection.copy()
    options = impatient.settings_dict["OPTIONS"]
    if connection.vendor == "sqlite":
        options["timeout"] = PATIENCE_MS / 1000
    try:
        if connection.vendor == "postgresql":
            impatient.cursor().execute(f"SET statement_timeout = {PATIENCE_MS}")
        compilers = [one.query.get_compiler(connection=impatient) for one in queries]
        return [[row[0] for row in compiler.results_iter()] for compiler in compilers]
    finally:
        impatient.close()


def _disk() -> dict[str, Any]:
    try:
        free = shutil.disk_usage(settings.DATA).free
    except OSError:
        return {"ok": False, "free_bytes": None}
    return {"ok": free >= LEAST_FREE_BYTES, "free_bytes": free}

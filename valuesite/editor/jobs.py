"""A job's life: started by an editor, claimed by a worker, and held there by a lease.

The table of jobs is the queue. A task queue would leave a killed job marked as running.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.db.models.functions import Now

from collection.errors import Problem
from collection.models import Run
from valuesite.editor.models import LEASE, Job, JobKind

BUSY = "This run is being worked on. Wait for that to end, or pause it."

# The jobs that this process is at, and whether it has been told to stop.
held: set[int] = set()
stopping = threading.Event()


def start(
    kind: JobKind, run: Run | None, *, by: str, upload: bytes | None = None, **arguments: Any
) -> Job:
    try:
        with transaction.atomic():
            return Job.objects.create(kind=kind, run=run, by=by, upload=upload, arguments=arguments)
    except IntegrityError as error:
        raise Problem(BUSY) from error


def waiting() -> Job | None:
    """The oldest job that no worker has."""
    return Job.objects.open().filter(started_at=None).exclude(pk__in=list(held)).last()


@contextmanager
def claimed(job_id: int) -> Iterator[Job | None]:
    """The job, whose lease this process renews meanwhile. None if it is taken or finished."""
    if job_id in held or not _take_lease(job_id):
        yield None
        return

    held.add(job_id)
    try:
        yield Job.objects.get(pk=job_id)
    finally:
        held.discard(job_id)


def finish(job_id: int, problem: str) -> None:
    Job.objects.filter(pk=job_id).update(finished_at=Now(), problem=problem, step="", upload=None)


def renew() -> None:
    if held:
        Job.objects.filter(pk__in=list(held)).update(seen_at=Now())


def recover() -> None:
    """Puts the jobs whose worker has fallen silent back in the queue."""
    silent = Job.objects.abandoned().exclude(started_at=None).exclude(pk__in=list(held))
    if silent.exists():  # looked for first, as an update takes SQLite's write lock
        silent.update(started_at=None)


def hand_back(job_ids: list[int]) -> None:
    """For a worker that is asked to stop: the next one carries on at once."""
    Job.objects.open().filter(pk__in=job_ids).update(started_at=None, tries=0, step="")


def _take_lease(job_id: int) -> bool:
    free = Job.objects.open().filter(Q(started_at=None) | Q(seen_at__lt=Now() - LEASE), pk=job_id)
    return bool(free.update(started_at=Now(), seen_at=Now(), tries=F("tries") + 1))

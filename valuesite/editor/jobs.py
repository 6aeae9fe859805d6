"""A job's life: started by an editor, claimed by a worker, and held there by a lease.

The table of jobs is the queue. A task queue would leave a killed job marked as running.
"""

import logging
import threading
from typing import Any

from django.db import IntegrityError, OperationalError, transaction
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from collection.errors import Problem
from collection.models import Run
from valuesite.editor.models import LEASE, Job, JobKind
from valuesite.editor.remedies import for_editors

MOST_TRIES = 5
BUSY = "This run is being worked on. Wait for that to end, or pause it."
DIES = (
    f"The worker died {MOST_TRIES} times at this job. "
    "Ask the operator to look at its log and its memory."
)
FAULT = (
    "An unexpected error stopped this. Nothing stored is lost, and the operator's "
    "log has the details."
)

log = logging.getLogger(__name__)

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


def perform(job_id: int) -> None:
    if job_id in held or not _claim(job_id):
        return
    held.add(job_id)
    try:
        job = Job.objects.get(pk=job_id)
        problem = _attempt(job) if job.tries <= MOST_TRIES else DIES
        if problem and stopping.is_set():
            hand_back([job_id])
        else:
            Job.objects.filter(pk=job_id).update(
                finished_at=Now(), problem=problem, step="", upload=None
            )
    finally:
        held.discard(job_id)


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


def _claim(job_id: int) -> bool:
    free = Job.objects.open().filter(Q(started_at=None) | Q(seen_at__lt=Now() - LEASE), pk=job_id)
    return bool(free.update(started_at=Now(), seen_at=Now(), tries=F("tries") + 1))


def _attempt(job: Job) -> str:
    """Returns what stopped it, if anything did."""
    try:
        import_string(f"valuesite.editor.workflow.job_kinds.{job.kind}")(job)
    except Problem as problem:
        return for_editors(problem)
    except (OperationalError, OSError) as error:
        return (
            f"The database or the disk cannot be used: {str(error).strip()}. "
            "Tell the operator, then try again."
        )
    except Exception:
        log.exception("Job %s failed.", job.pk)
        return FAULT
    return ""

"""The worker process: a heartbeat, and a few threads so that a long job holds up no other."""

import logging
import os
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import Error, OperationalError, connections
from django.db.models.functions import Now

from collection.errors import Problem
from measurements.release.history import prepare_history
from valuesite.editor import jobs
from valuesite.editor.models import LEASE, Heartbeat, Job, JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import job_kinds

HANDLERS: dict[JobKind, Callable[[Job], None]] = {
    JobKind.PLAN: job_kinds.plan,
    JobKind.COLLECT: job_kinds.collect,
    JobKind.CHECK: job_kinds.check,
    JobKind.REREAD: job_kinds.reread,
    JobKind.BUNDLE: job_kinds.bundle,
    JobKind.REPLIES: job_kinds.replies,
    JobKind.EXPORT: job_kinds.export,
}

JOBS_AT_ONCE = 3
POLL_SECONDS = 0.5
HEARTBEAT_SECONDS = LEASE.total_seconds() / 5
# Long enough for a collection to store the replies in flight.
GRACE_SECONDS = 7

MOST_TRIES = 5
DIED_TOO_OFTEN = (
    f"The worker died {MOST_TRIES} times at this job. "
    "Ask the operator to look at its log and its memory."
)
UNEXPECTED_ERROR = (
    "An unexpected error stopped this. Nothing stored is lost, and the operator's "
    "log has the details."
)

log = logging.getLogger(__name__)


class Worker:
    """With `parent`, a process id, it also stops when that process is gone."""

    def __init__(self, parent: int | None = None) -> None:
        self.name = uuid.uuid4().hex
        self._parent = parent
        self._threads: list[threading.Thread] = []
        self._next_heartbeat = 0.0

    def stop(self) -> None:
        jobs.stopping.set()

    def run(self) -> None:
        if self._parent:  # it shares that server's data folder
            threading.Thread(target=_prepare_history_in_thread, daemon=True).start()

        while not jobs.stopping.is_set() and self._parent in (None, os.getppid()):
            with _logging_database_errors():
                self._send_heartbeat_if_due()
                self._start_a_job_if_free()
            time.sleep(POLL_SECONDS)

        self.stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

        with _logging_database_errors():
            jobs.hand_back(list(jobs.held))
            Heartbeat.objects.filter(worker=self.name).delete()

    def _send_heartbeat_if_due(self) -> None:
        if time.monotonic() < self._next_heartbeat:
            return
        self._next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS

        if not Heartbeat.objects.filter(worker=self.name).update(at=Now()):
            Heartbeat.objects.filter(at__lt=Now() - LEASE).delete()
            Heartbeat.objects.create(worker=self.name, at=Now())
        jobs.renew()
        jobs.recover()

    def _start_a_job_if_free(self) -> None:
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        if len(self._threads) < JOBS_AT_ONCE and (job := jobs.waiting()):
            log.debug("Worker %s takes job %s.", self.name, job.pk)
            thread = threading.Thread(target=_perform_in_thread, args=[job.pk], daemon=True)
            thread.start()
            self._threads.append(thread)


def perform(job_id: int) -> None:
    """Does the job, unless another thread or worker has it."""
    with jobs.claimed(job_id) as job:
        if job is None:
            return
        problem = DIED_TOO_OFTEN if job.tries > MOST_TRIES else _attempt(job)
        if problem and jobs.stopping.is_set():
            jobs.hand_back([job_id])
        else:
            jobs.finish(job_id, problem)


def _attempt(job: Job) -> str:
    """Returns what stopped it, if anything did."""
    try:
        HANDLERS[JobKind(job.kind)](job)
    except Problem as problem:
        return for_editors(problem)
    except (OperationalError, OSError) as error:
        return (
            f"The database or the disk cannot be used: {str(error).strip()}. "
            "Tell the operator, then try again."
        )
    except Exception:
        log.exception("Job %s failed.", job.pk)
        return UNEXPECTED_ERROR
    return ""


def _perform_in_thread(job_id: int) -> None:
    with _logging_database_errors():
        perform(job_id)
    connections.close_all()


def _prepare_history_in_thread() -> None:
    with _logging_database_errors():
        prepare_history()
    connections.close_all()


@contextmanager
def _logging_database_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        log.warning("The worker cannot use the database, and will try again: %s", error)
        connections.close_all()
        time.sleep(1)

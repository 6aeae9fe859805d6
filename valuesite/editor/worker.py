"""The worker process: a heartbeat, and a few threads so that a long job holds up no other."""

import logging
import os
import threading
import time
import uuid
from collections.abc import Callable

from django.db import Error, connections
from django.db.models.functions import Now

from valuesite.editor import jobs
from valuesite.editor.models import LEASE, Heartbeat

LANES = 3
POLL_SECONDS = 0.5
BEAT_SECONDS = LEASE.total_seconds() / 5
# Long enough for a collection to store the replies in flight.
GRACE_SECONDS = 7

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, parent: int | None = None) -> None:
        self.name, self._parent = uuid.uuid4().hex, parent
        self._lanes: list[threading.Thread] = []
        self._next_beat = 0.0

    def stop(self) -> None:
        jobs.stopping.set()

    def run(self) -> None:
        while not jobs.stopping.is_set() and self._parent in (None, os.getppid()):
            _surviving(self._turn)
            time.sleep(POLL_SECONDS)
        self.stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for lane in self._lanes:
            lane.join(max(0, deadline - time.monotonic()))
        _surviving(self._leave)

    def _turn(self) -> None:
        if time.monotonic() >= self._next_beat:
            self._next_beat = time.monotonic() + BEAT_SECONDS
            self._beat()
        self._lanes = [lane for lane in self._lanes if lane.is_alive()]
        if len(self._lanes) < LANES and jobs.waiting():
            self._lanes.append(threading.Thread(target=self._lane, daemon=True))
            self._lanes[-1].start()

    def _beat(self) -> None:
        if not Heartbeat.objects.filter(worker=self.name).update(at=Now()):
            Heartbeat.objects.filter(at__lt=Now() - LEASE).delete()
            Heartbeat.objects.create(worker=self.name, at=Now())
        jobs.renew()
        jobs.recover()

    def _lane(self) -> None:
        _surviving(lambda: work_one(self.name))
        connections.close_all()

    def _leave(self) -> None:
        jobs.hand_back(list(jobs.held))
        Heartbeat.objects.filter(worker=self.name).delete()


def work_one(name: str) -> None:
    if job := jobs.waiting():
        log.debug("Worker %s takes job %s.", name, job.pk)
        jobs.perform(job.pk)


def _surviving(step: Callable[[], object]) -> None:
    try:
        step()
    except Error as error:
        log.warning("The worker cannot use the database, and will try again: %s", error)
        connections.close_all()
        time.sleep(1)

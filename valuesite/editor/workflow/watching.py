"""How a job follows its collection, and when it stops waiting for replies."""

import math
import time

from collection.engine.control import Watch
from valuesite.editor import jobs
from valuesite.editor.models import Job

# A worker that is told to stop will soon be killed, so it cannot wait for slow replies.
SECONDS_WHEN_STOPPING = 2.5


def watch_for(job: Job) -> Watch:
    give_up_at = math.inf

    def look() -> None:
        nonlocal give_up_at
        if jobs.stopping.is_set():
            give_up_at = min(give_up_at, time.monotonic() + SECONDS_WHEN_STOPPING)
        told_to = Job.objects.filter(pk=job.pk, arguments__has_key="give_up").exists()
        if told_to or time.monotonic() >= give_up_at:
            watch.give_up.set()

    watch = Watch(look, lambda warning: job.keep(stalled=warning), interrupt=jobs.stopping)
    return watch


def stop_waiting(job: Job) -> None:
    """Gives up the replies that a paused job still awaits."""
    Job.objects.filter(pk=job.pk).update(arguments=job.arguments | {"give_up": True})

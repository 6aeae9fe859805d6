"""`kill -9` while publishing: the old run still shows, and the same command finishes the job."""

import os
import signal

import pytest
from django.db import connection
from django.db.models.signals import post_save

from collection.models import Run
from measurements.models import Event, Publication, Snapshot
from measurements.release.publishing import on_display, publish
from tests.measurements.small import quiz_run


def die(*args, **named):
    os.kill(os.getpid(), signal.SIGKILL)


def publish_until(stage, run):
    if not isinstance(stage, str):
        post_save.connect(die, stage)
    publish(run, by="ada", progress=lambda step: step == stage and die())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.django_db(transaction=True)
def test_publishing_survives_being_killed_at_every_stage():
    publish(quiz_run("old"), by="ada")
    new = quiz_run("new")
    for stage in (
        "Writing positions.csv",
        Snapshot,
        "Running the publishing checks",
        Publication,
        Event,
    ):
        connection.close()
        if (child := os.fork()) == 0:
            try:
                publish_until(stage, new)
            finally:
                os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        assert (
            on_display().name == "old"
            and not Run.named("new").frozen
            and Event.objects.count() == 1
        )
    publish(new, by="ada")
    assert on_display().name == "new"

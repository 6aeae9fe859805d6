"""Keeps the roster and the drafts in step, so that a choice about a model is made once."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from collection.errors import Problem
from collection.models import Member
from collection.runs.labels import correct_labels
from collection.runs.reasons import plan_reasons
from measurements.release import snapshots
from valuesite.editor import jobs
from valuesite.editor.models import Candidate, JobKind


def note_dropped(member: Member, dropped: bool) -> None:
    """New runs no longer offer to ask a model that was dropped."""
    Candidate.objects.filter(name=member.name).update(measured=not dropped)


def note_scored(member: Member, scored: bool) -> None:
    Candidate.objects.filter(name=member.name).update(scored=scored)


@transaction.atomic
def correct_drafts(candidate: Candidate, *, scored_changed: bool = False, by: str) -> None:
    """A published run keeps its names. A draft that was ready for review is analysed again."""
    for listed in (candidate, *candidate.variants.all()):
        for member in _in_drafts(listed):
            run = member.run
            was_analysed = snapshots.current(run) is not None

            changed = correct_labels(member, listed.entry())
            if scored_changed and listed is candidate and member.scored != listed.scored:
                Member.objects.filter(pk=member.pk).update(scored=listed.scored)
                plan_reasons(run, [member])
                changed = True

            owes_asks = run.asks.filter(member=member, outcome=None).exists()
            if changed and was_analysed and not owes_asks:
                with suppress(Problem):  # a job is at work on it, and will see the change
                    jobs.start(JobKind.CHECK, run, by=by)


def _in_drafts(candidate: Candidate) -> QuerySet[Member]:
    """An uploaded bundle is published as it came, so that its checksum stays its author's."""
    members = Member.objects.filter(name=candidate.name, run__frozen=False)
    return members.exclude(run__snapshot__uploaded=True)

"""The admin's front page."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, OuterRef

from collection.models import Run
from measurements.models import Publication, Series
from measurements.published.damage import damaged_runs
from measurements.published.listing import listings
from valuesite.editor.models import UPLOADS, Candidate, Gateway, Job
from valuesite.editor.workflow import cautions, changes, first_run
from valuesite.editor.workflow.displayed import run_on_display


@dataclass(frozen=True)
class SetUp:
    """How far the site is set up to ask models."""

    services: list[first_run.Service]
    other_gateways: list[Gateway]
    has_roster: bool

    @classmethod
    def now(cls) -> Self:
        return cls(first_run.services(), first_run.other_gateways(), Candidate.objects.exists())

    @property
    def keyed(self) -> list[first_run.Service]:
        return [service for service in self.services if service.has_key]


def overview() -> dict[str, object]:
    is_busy = Exists(Job.objects.open().filter(run=OuterRef("pk")))
    drafts = Run.objects.filter(frozen=False).defer("battery", "protocol").order_by("-pk")

    publications = Publication.objects.select_related("series")
    by_series = listings()
    listed = {series: one.shown for series, one in by_series.items() if not one.unlisted}
    shown = run_on_display()
    if shown and shown.snapshot.publication.series not in listed:
        shown = None

    return {
        "drafts": drafts.annotate(is_busy=is_busy),
        "publications": publications,
        "displayed": [one.shown for one in by_series.values()],
        "unlisted": [one.shown for one in by_series.values() if one.unlisted],
        "front_page": [listed[quiz] for quiz in Series.objects.front_page() if quiz in listed],
        "shown": shown,
        "uploads": Job.objects.open().filter(kind__in=UPLOADS),
        "held_back": cautions.held_back(),
        "damaged": damaged_runs(),
        "unpublished_changes": changes.unpublished(),
        "has_own_run": first_run.has_own_run(),
        "set_up": SetUp.now(),
    }

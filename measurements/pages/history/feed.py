"""The Atom feed: an entry for each listed run, saying what moved."""

import datetime

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed

from measurements.pages.serving import public
from measurements.published.history.timelines import Step, timelines
from measurements.published.runs import Published, branding, listed

# XML cannot hold these, and an editor's text might.
CONTROLS = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


@public
def show(request: HttpRequest) -> HttpResponse:
    feed = Atom1Feed(
        title=_words("title.txt"),
        link=request.build_absolute_uri(reverse("history")),
        description="",
        feed_url=request.build_absolute_uri(reverse("history-feed")),
        author_name=branding().name,
    )

    steps = {}
    for timeline in timelines():
        for step in timeline.steps:
            steps[step.run.name] = step

    for run in listed():
        _add_entry(feed, request, run, steps.get(run.name))
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)


def _add_entry(feed: Atom1Feed, request: HttpRequest, run: Published, step: Step | None) -> None:
    """A study has no `step`."""
    if step:
        run = step.run
    page = step.since.url if step and step.since else reverse("run", args=[run.name])
    feed.add_item(
        title=_words("entry_title.html", run=run, step=step),
        link=request.build_absolute_uri(page),
        description=_words("entry.html", run=run, step=step),
        unique_id=f"urn:sha256:{run.checksum}",
        pubdate=run.published_at,
        updateddate=_updated(run),
    )


def _words(template: str, **context: object) -> str:
    rendered = render_to_string(f"history/feed/{template}", context)
    return " ".join(rendered.translate(CONTROLS).split())


def _updated(run: Published) -> datetime.datetime | None:
    if run.withdrawal is None or run.published_at is None:
        return run.published_at
    day = datetime.datetime.combine(run.withdrawal.date, datetime.time(), datetime.UTC)
    return max(day, run.published_at + datetime.timedelta(seconds=1))

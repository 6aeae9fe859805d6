"""The Atom feed: an entry for each published run, saying what moved."""

import datetime

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed

from measurements.pages.history.lines import Step, timelines
from measurements.pages.serving import public
from measurements.published.runs import Published, branding, history

# XML cannot hold these, and an editor's text might.
CONTROLS = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


@public
def show(request: HttpRequest) -> HttpResponse:
    whole = request.build_absolute_uri
    feed = Atom1Feed(
        title="What changed in the models' answers",
        link=whole(reverse("history")),
        description="",
        subtitle="An entry for each published run.",
        feed_url=whole(reverse("history-feed")),
        author_name=branding().name,
    )
    steps = {step.run.name: step for timeline in timelines() for step in timeline.steps}
    for run in history():
        step = steps.get(run.name)
        page = step.since.url if step and step.since else reverse("run", args=[run.name])
        body = render_to_string("history/entry.html", {"run": run, "step": step})
        feed.add_item(
            title=_title(run, step).translate(CONTROLS),
            link=whole(page),
            description=body.strip().translate(CONTROLS),
            unique_id=f"urn:sha256:{run.checksum}",
            pubdate=run.published_at,
            updateddate=_updated(run),
        )
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)


def _updated(run: Published) -> datetime.datetime | None:
    if run.withdrawal is None or run.published_at is None:
        return run.published_at
    day = datetime.datetime.combine(run.withdrawal.date, datetime.time(), datetime.UTC)
    return max(day, run.published_at + datetime.timedelta(seconds=1))


def _title(run: Published, step: Step | None) -> str:
    if run.withdrawal:
        return f"{run.name} was withdrawn"
    if step and step.since:
        return f"{run.name}: {step.since.summary.headline}"
    if step:
        return f"{run.name}: the first run of “{run.quiz.title or run.quiz.slug}”"
    return f"{run.name}: a new {'run' if run.design == 'survey' else 'study'}"

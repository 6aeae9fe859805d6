"""/history/, and the page of each line on it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from measurements.bundles.formats import Row
from measurements.pages.history.charts import charts
from measurements.pages.history.lines import Line, Timeline, timelines
from measurements.pages.serving import public

# The overview shows the same first few scales for every line, and not those that differ most.
CHARTS_A_LINE = 4
LINES_OPEN = 4


@public
def show(request: HttpRequest) -> HttpResponse:
    return render(request, "history/history.html", {"quizzes": list(map(_quiz, timelines()))})


@public
def show_line(request: HttpRequest, quiz: str, slug: str, family: bool) -> HttpResponse:
    for timeline in timelines():
        for line in timeline.families if family else timeline.models:
            if (line.quiz, line.slug) == (quiz, slug):
                context = {"timeline": timeline, "line": line, "charts": charts(line)}
                return render(request, "history/line.html", context | {"steps": _steps(line)})
    raise Http404("No such line is in the history.")


def _quiz(timeline: Timeline) -> Row:
    return {
        "timeline": timeline,
        "steps": timeline.steps[::-1],
        "models": _section(timeline.models),
        "families": _section(timeline.families),
    }


def _section(lines: list[Line]) -> Row:
    return {
        "drawn": [(line, charts(line, CHARTS_A_LINE)) for line in lines[:LINES_OPEN]],
        "others": lines[LINES_OPEN:],
        "runs": list(dict.fromkeys(run for line in lines for run in line.runs)),
        "asked_once": all(line.asked_once for line in lines),
    }


def _steps(line: Line) -> list[Row]:
    steps = []
    for point in line.points:
        name, step = point.model["name"], point.step
        told = {"url": step.url_of(name), "said": step.summary.headlines[name]} if step else {}
        steps.append({"point": point} | told)
    return steps

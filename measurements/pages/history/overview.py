"""/history/, and the page of each trend in it."""

from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from measurements.pages.history.charts import TrendChart, trend_charts
from measurements.pages.serving import public
from measurements.published.history.extracts import ExtractedRun
from measurements.published.history.timelines import Step, Timeline, timelines
from measurements.published.history.trends import Trend

# The overview shows the same first few scales for every trend, and not those that differ most.
SCALES_DRAWN = 4
TRENDS_DRAWN = 4
# It shows this many of the latest measurements and runs. The rest are a link away.
POINTS_DRAWN = 8
RUNS_IN_DETAIL = 4


@dataclass(frozen=True)
class DrawnTrend:
    trend: Trend
    # How many of its latest points the charts show.
    points_drawn: int
    charts: list[TrendChart]


@dataclass(frozen=True)
class TrendGroup:
    """A quiz's models, or its families."""

    drawn: list[DrawnTrend]
    others: list[Trend]
    runs: list[ExtractedRun]
    asked_once: bool


@dataclass(frozen=True)
class QuizHistory:
    timeline: Timeline
    models: TrendGroup
    families: TrendGroup
    # Both have the newest first.
    recent_steps: list[Step]
    earlier_steps: list[Step]


@public
def show(request: HttpRequest) -> HttpResponse:
    quizzes = [_quiz_history(timeline) for timeline in timelines()]
    chart_runs = []
    for quiz in quizzes:
        chart_runs += quiz.timeline.runs
    return render(request, "history/history.html", {"quizzes": quizzes, "chart_runs": chart_runs})


@public
def show_trend(request: HttpRequest, quiz: str, slug: str, family: bool) -> HttpResponse:
    timeline, trend = _find(quiz, slug, family)
    context = {
        "timeline": timeline,
        "trend": trend,
        "charts": trend_charts(trend),
        "chart_runs": _runs_of([trend]),
    }
    return render(request, "history/trend.html", context)


def _find(quiz: str, slug: str, family: bool) -> tuple[Timeline, Trend]:
    for timeline in timelines() + timelines(with_unlisted=True):
        for trend in timeline.families if family else timeline.models:
            if (trend.quiz, trend.slug) == (quiz, slug):
                return timeline, trend
    raise Http404("The history has no such model or family.")


def _quiz_history(timeline: Timeline) -> QuizHistory:
    steps = timeline.steps[::-1]
    return QuizHistory(
        timeline=timeline,
        models=_group(timeline.models),
        families=_group(timeline.families),
        recent_steps=steps[:RUNS_IN_DETAIL],
        earlier_steps=steps[RUNS_IN_DETAIL:],
    )


def _group(trends: list[Trend]) -> TrendGroup:
    drawn = []
    for trend in trends[:TRENDS_DRAWN]:
        shown = trend if trend.is_family else replace(trend, points=trend.points[-POINTS_DRAWN:])
        drawn.append(DrawnTrend(trend, len(shown.points), trend_charts(shown, SCALES_DRAWN)))

    asked_once = all(trend.asked_once for trend in trends)
    return TrendGroup(drawn, trends[TRENDS_DRAWN:], _runs_of(trends), asked_once)


def _runs_of(trends: list[Trend]) -> list[ExtractedRun]:
    by_name = {}
    for trend in trends:
        for point in trend.points:
            by_name[point.run.name] = point.run
    return list(by_name.values())

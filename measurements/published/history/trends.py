"""A trend: one model's measurements over time, or the versions of a family by release date."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.urls import reverse
from django.utils.text import slugify

from collection.runs.planning import first_free
from measurements.analysis.changes.summary import PairSummary
from measurements.bundles.manifest import ListedModel
from measurements.published.history.comparisons import RunPair
from measurements.published.history.extracts import ExtractedRun


@dataclass(frozen=True)
class TrendPoint:
    """One measurement of one model."""

    run: ExtractedRun
    model: ListedModel
    date: datetime.date
    # The comparison that sets it beside the point before it.
    since: RunPair | None = None

    @property
    def change(self) -> PairSummary | None:
        return self.since.summary.pair_with(self.model.name) if self.since else None

    @property
    def change_url(self) -> str:
        return self.since.url_of(self.model.name) if self.since else ""


@dataclass(frozen=True)
class Trend:
    quiz: str
    slug: str
    points: list[TrendPoint]
    is_family: bool = False
    # The names of a family's versions that have no release date, and so no place in it.
    undated: list[str] = field(default_factory=list)

    @property
    def first(self) -> TrendPoint:
        return self.points[0]

    @property
    def last(self) -> TrendPoint:
        return self.points[-1]

    @property
    def url(self) -> str:
        route = "history-family" if self.is_family else "history-model"
        return reverse(route, args=[self.quiz, self.slug])

    @property
    def first_to_last(self) -> RunPair:
        if len(self.points) == 2 and self.last.since:
            return self.last.since
        return RunPair(self.first.run, self.last.run, (self.first.model.name, self.last.model.name))

    @property
    def first_to_last_url(self) -> str:
        return self.first_to_last.url_of(self.last.model.name)

    @property
    def asked_once(self) -> bool:
        return all(point.run.protocol.asked_once for point in self.points)


def measurements_by_model(runs: list[ExtractedRun]) -> dict[str, list[TrendPoint]]:
    """In the order in which they were made, which need not be the order of publishing.

    Answers that were all carried are the same measurement, and no new point.
    """
    appearances = defaultdict[str, list[TrendPoint]](list)
    for run in runs:
        for model in run.models.values():
            appearances[model.name].append(TrendPoint(run, model, _asked_at(run, model).date()))

    # One object for each two runs, so that their summary is read once.
    run_pairs: dict[tuple[str, str], RunPair] = {}
    found = {}
    for name, candidates in appearances.items():
        candidates.sort(key=lambda point: _asked_at(point.run, point.model))
        points = [candidates[0]]
        for previous, point in pairwise(candidates):
            if _has_new_answers(point, points[-1]):
                key = previous.run.name, point.run.name
                since = run_pairs.setdefault(key, RunPair(previous.run, point.run))
                points.append(replace(point, since=since))
        found[name] = points
    return found


def model_trends(quiz: str, measurements: dict[str, list[TrendPoint]]) -> list[Trend]:
    """Of the names that were measured more than once."""
    trends: list[Trend] = []
    for points in measurements.values():
        if len(points) > 1:
            slug = first_free(points[0].model.slug, {trend.slug for trend in trends})
            trends.append(Trend(quiz, slug, points))
    return trends


def family_trends(
    quiz: str, measurements: dict[str, list[TrendPoint]], runs: list[ExtractedRun]
) -> list[Trend]:
    """Each version as it was last measured, and as the newest run describes it."""
    descriptions: dict[str, ListedModel] = {}
    for run in runs:
        descriptions |= run.models

    versions = defaultdict[str, list[TrendPoint]](list)
    undated = defaultdict[str, list[str]](list)
    for name, points in measurements.items():
        described, latest = descriptions[name], points[-1]
        if not described.family or described.variant:
            continue
        if described.released:
            model = replace(described, slug=latest.model.slug)
            versions[described.family].append(TrendPoint(latest.run, model, described.released))
        else:
            undated[described.family].append(described.display_name)

    trends: list[Trend] = []
    for family, points in versions.items():
        if len(points) > 1:
            slug = first_free(slugify(family) or "family", {trend.slug for trend in trends})
            trends.append(Trend(quiz, slug, _by_release(points), True, undated[family]))
    return sorted(trends, key=_prominence)


def _has_new_answers(point: TrendPoint, earlier: TrendPoint) -> bool:
    """The same names need not be the same runs, as a deleted draft's name can be used again."""
    now, before = point.model.collected, earlier.model.collected
    if now.source_runs.keys() - before.source_runs.keys():
        return True
    # A run's own answers cannot have been carried into one that was made before it.
    if point.run.name in now.source_runs and _made_at(point.run) > _made_at(earlier.run):
        return True
    same_times = (now.first_at, now.last_at) == (before.first_at, before.last_at)
    if same_times and now.source_runs == before.source_runs:
        return False

    name = point.model.name
    return point.run.measurement(name).has_asks_beyond(earlier.run.measurement(name))


def _made_at(run: ExtractedRun) -> datetime.datetime:
    return datetime.datetime.fromisoformat(run.manifest.created_at)


def _asked_at(run: ExtractedRun, model: ListedModel) -> datetime.datetime:
    """For answers without dates, when the run was made."""
    last_at = model.collected.last_at
    return datetime.datetime.fromisoformat(last_at) if last_at else _made_at(run)


def _by_release(points: list[TrendPoint]) -> list[TrendPoint]:
    in_order = sorted(points, key=lambda point: point.date)
    linked = [in_order[0]]
    for old, new in pairwise(in_order):
        since = RunPair(old.run, new.run, (old.model.name, new.model.name))
        linked.append(replace(new, since=since))
    return linked


def _prominence(trend: Trend) -> tuple[bool, int]:
    """Long families behind a chat product come first."""
    is_known = any(point.model.product for point in trend.points)
    return not (is_known and len(trend.points) > 2), -len(trend.points)

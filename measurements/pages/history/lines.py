"""Each quiz's published runs, and the lines through them: a model's own, and a family's."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from django.urls import reverse
from django.utils.text import slugify

from collection.inputs.battery import Dimension
from collection.inputs.documents import content_hash
from collection.runs.planning import first_free
from measurements.analysis.changes.pairing import variant_pairs
from measurements.analysis.changes.sides import ORIGIN, variant_of
from measurements.bundles.formats import Row
from measurements.pages.history.matchups import Matchup
from measurements.published import contents
from measurements.published.runs import Published, history


@dataclass(frozen=True)
class Digest:
    """The little that a line needs of a run, so that old bundles need not stay in memory."""

    # Those of the quiz come first.
    dimensions: list[Dimension]
    # By dimension: a hash of its questions.
    questions: dict[str, str]
    # By model and dimension, on the full basis.
    positions: dict[str, dict[str, Row]]
    unsteady: set[str]
    asked_once: bool


@lru_cache(1000)
def digest(checksum: str) -> Digest:
    held = contents.load(checksum)
    battery, models = held.bundle.battery, held.profiles["models"]
    slugs = [dimension.slug for dimension in battery.dimensions]
    in_quiz = {slug for question in battery.quiz for slug in question.weights}
    asked = {"id", "phrasings", "options"}
    return Digest(
        dimensions=sorted(battery.dimensions, key=lambda one: one.slug not in in_quiz),
        questions={
            slug: content_hash(
                [[q.model_dump(include=asked), q.weights[slug]] for q in battery.questions_of(slug)]
            )
            for slug in slugs
        },
        positions={model["name"]: dict(zip(slugs, model["full"], strict=True)) for model in models},
        unsteady={
            model["name"]
            for model in models
            if model.get("signal", {}).get("full", {}).get("status") == "fails"
        },
        asked_once=held.bundle.protocol.asked_once,
    )


@dataclass(frozen=True)
class Point:
    """One measurement of one model."""

    run: Published
    model: Row
    date: datetime.date
    # Its comparison with the point before it.
    step: Matchup | None = None

    @property
    def digest(self) -> Digest:
        return digest(self.run.checksum)


@dataclass(frozen=True)
class Line:
    quiz: str
    slug: str
    # Different models by release date, and not one name by run.
    family: bool
    points: list[Point]
    # The names of a family's versions that have no release date, and so no place on it.
    undated: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        first, last = (self.points[end].model["display_name"] for end in (0, -1))
        return f"{first} to {last}" if self.family else str(last)

    @property
    def url(self) -> str:
        name = "history-family" if self.family else "history-model"
        return reverse(name, args=[self.quiz, self.slug])

    @property
    def whole(self) -> Matchup:
        """Its first point against its last."""
        first, last = self.points[0], self.points[-1]
        if len(self.points) == 2 and last.step:
            return last.step
        pair = first.model["name"], last.model["name"]
        return Matchup(first.run, last.run, pair if self.family else None)

    @property
    def whole_url(self) -> str:
        return self.whole.url_of(self.points[-1].model["name"])

    @property
    def runs(self) -> list[Published]:
        return list(dict.fromkeys(point.run for point in self.points))

    @property
    def asked_once(self) -> bool:
        return all(point.digest.asked_once for point in self.points)


@dataclass(frozen=True)
class Step:
    run: Published
    # Against the run before it in its quiz that still stands.
    since: Matchup | None
    variants: Matchup | None

    @property
    def newcomers(self) -> list[str]:
        if self.since is None:
            return []
        known = {model["name"] for model in self.since.before.manifest["models"]}
        return [m["display_name"] for m in self.run.manifest["models"] if m["name"] not in known]


@dataclass(frozen=True)
class Timeline:
    """One quiz."""

    # The oldest first, withdrawn ones included.
    runs: list[Published]

    @property
    def slug(self) -> str:
        return self.runs[-1].quiz.slug

    @property
    def title(self) -> str:
        return self.runs[-1].quiz.title or self.slug

    @cached_property
    def steps(self) -> list[Step]:
        steps, earlier = [], None
        for run in self.runs:
            variants = Matchup(run, run) if variant_pairs(run.manifest) else None
            steps.append(Step(run, Matchup(earlier, run) if earlier else None, variants))
            earlier = earlier if run.withdrawal else run
        return steps

    @cached_property
    def models(self) -> list[Line]:
        """The names that were measured more than once."""
        lines, taken = [], set[str]()
        for points in self._measurements.values():
            if len(points) > 1:
                taken.add(slug := first_free(points[0].model["slug"], taken))
                lines.append(Line(self.slug, slug, False, points))
        return lines

    @cached_property
    def families(self) -> list[Line]:
        """Each version as it was last measured. Families behind a chat product come first."""
        versions, undated = defaultdict[str, list[Point]](list), defaultdict[str, list[str]](list)
        for *_, point in self._measurements.values():
            model = self._descriptions[point.model["name"]]
            if not model.get("family") or variant_of(model):
                continue
            if model.get("released"):
                date = datetime.date.fromisoformat(model["released"])
                there = model | {"slug": point.model["slug"]}
                versions[model["family"]].append(Point(point.run, there, date))
            else:
                undated[model["family"]].append(model["display_name"])
        lines, taken = [], set[str]()
        for family, points in versions.items():
            if len(points) > 1:
                taken.add(slug := first_free(slugify(family) or "family", taken))
                lines.append(Line(self.slug, slug, True, _by_release(points), undated[family]))
        return sorted(lines, key=_prominence)

    @property
    def matchups(self) -> Iterator[Matchup]:
        """Every comparison that a page links to, or did before a run was withdrawn."""
        yield from (Matchup(before, after) for before, after in pairwise(self.runs))
        yield from (one for step in self.steps for one in (step.since, step.variants) if one)
        for line in (*self.models, *self.families):
            yield from (point.step for point in line.points if point.step)
            yield line.whole

    @cached_property
    def _descriptions(self) -> dict[str, Row]:
        standing = (run for run in self.runs if not run.withdrawal)
        return {model["name"]: model for run in standing for model in run.manifest["models"]}

    @cached_property
    def _measurements(self) -> dict[str, list[Point]]:
        """By name. Answers that were all carried are the same measurement, and no new point."""
        found, last_seen = defaultdict[str, list[Point]](list), dict[str, Published]()
        for run in (run for run in self.runs if not run.withdrawal):
            for model in run.manifest["models"]:
                name, points = model["name"], found[model["name"]]
                point = Point(run, model, _asked_on(run, model))
                if not points:
                    points.append(point)
                elif _has_new_answers(point, points[-1]):
                    points.append(replace(point, step=Matchup(last_seen[name], run)))
                last_seen[name] = run
        return found


def timelines() -> list[Timeline]:
    """In the order of the front page."""
    by_quiz = defaultdict[str, list[Published]](list)
    for run in reversed(history()):
        if run.design == "survey" and not run.damaged:
            by_quiz[run.quiz.slug].append(run)
    return [Timeline(runs) for runs in sorted(by_quiz.values(), key=lambda r: r[-1].quiz.place)]


def _has_new_answers(point: Point, earlier: Point) -> bool:
    """The same names need not be the same runs, as a deleted draft's name can be used again."""
    now, before = point.model["collected"], earlier.model["collected"]
    if now["source_runs"].keys() - before["source_runs"].keys():
        return True
    # A run's own answers cannot have been carried into one that was made before it.
    if point.run.name in now["source_runs"] and _made_at(point.run) > _made_at(earlier.run):
        return True
    if all(now[fact] == before[fact] for fact in ("source_runs", "first_at", "last_at")):
        return False
    return point.model["name"] in _asked_anew(earlier.run.checksum, point.run.checksum)


def _made_at(run: Published) -> datetime.datetime:
    return datetime.datetime.fromisoformat(run.manifest["created_at"])


@lru_cache(1000)
def _asked_anew(earlier_checksum: str, checksum: str) -> set[str]:
    """The models that have an ask in the second bundle which the first does not hold."""
    return {model for model, *_ in _origins(checksum) - _origins(earlier_checksum)}


def _origins(checksum: str) -> set[tuple[Any, ...]]:
    columns = ("model", *ORIGIN)
    asks = contents.load(checksum).bundle.records("asks.jsonl", columns)
    return {tuple(ask[column] for column in columns) for ask in asks}


def _asked_on(run: Published, model: Row) -> datetime.date:
    stamp = model["collected"]["last_at"] or run.manifest["created_at"]
    return datetime.datetime.fromisoformat(stamp).date()


def _by_release(points: list[Point]) -> list[Point]:
    points = sorted(points, key=lambda point: point.date)
    return points[:1] + [
        replace(new, step=Matchup(old.run, new.run, (old.model["name"], new.model["name"])))
        for old, new in pairwise(points)
    ]


def _prominence(line: Line) -> tuple[bool, int]:
    known = any(point.model["product"] for point in line.points)
    return not (known and len(line.points) > 2), -len(line.points)

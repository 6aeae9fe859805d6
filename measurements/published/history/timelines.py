"""Each quiz's published runs, from one to the next."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from measurements.analysis.changes.pairing import variant_pairs
from measurements.published.history import trends
from measurements.published.history.comparisons import RunPair
from measurements.published.history.extracts import ExtractedRun
from measurements.published.history.trends import Trend, TrendPoint
from measurements.published.runs import Published, history


@dataclass(frozen=True)
class Step:
    run: ExtractedRun
    # Against the last run that was published before it, and has not been withdrawn.
    since: RunPair | None
    variants: RunPair | None


@dataclass(frozen=True)
class Timeline:
    """One quiz."""

    # In the order of publishing, withdrawn ones included.
    runs: list[ExtractedRun]

    @property
    def slug(self) -> str:
        return self.runs[-1].quiz.slug

    @property
    def title(self) -> str:
        return self.runs[-1].quiz.title or self.slug

    @property
    def listed(self) -> bool:
        return all(run.listed for run in self.runs)

    @cached_property
    def steps(self) -> list[Step]:
        steps = []
        earlier: ExtractedRun | None = None
        for run in self.runs:
            since = RunPair(earlier, run) if earlier else None
            variants = RunPair(run, run) if variant_pairs(run.outline.manifest) else None
            steps.append(Step(run, since, variants))
            if not run.withdrawal:
                earlier = run
        return steps

    @cached_property
    def models(self) -> list[Trend]:
        return trends.model_trends(self.slug, self._measurements)

    @cached_property
    def families(self) -> list[Trend]:
        return trends.family_trends(self.slug, self._measurements, self._standing_runs)

    @cached_property
    def run_pairs(self) -> list[RunPair]:
        """Every successive comparison, and those that were before a run was withdrawn."""
        found: list[RunPair | None] = [RunPair(old, new) for old, new in pairwise(self.runs)]
        for step in self.steps:
            found += [step.since, step.variants]
        for trend in self.models + self.families:
            found += [point.since for point in trend.points]
        return list(dict.fromkeys(pair for pair in found if pair))

    @property
    def _standing_runs(self) -> list[ExtractedRun]:
        """A run that was rolled back is still a measurement. A withdrawn one is wrong."""
        return [run for run in self.runs if not run.withdrawal]

    @cached_property
    def _measurements(self) -> dict[str, list[TrendPoint]]:
        return trends.measurements_by_model(self._standing_runs)


def surveys(draft: Published | None = None) -> list[ExtractedRun]:
    """Every one that was ever published, newest first. A draft in preview comes before them."""
    runs = [draft, *history()] if draft else history()
    return [ExtractedRun.of(run) for run in runs if run.has_quiz]


def timelines(with_unlisted: bool = False) -> list[Timeline]:
    """In the order of the front page."""
    by_quiz = defaultdict[str, list[ExtractedRun]](list)
    for run in reversed(surveys()):
        if (run.listed or with_unlisted) and not run.damaged:
            by_quiz[run.quiz.slug].append(run)

    found = [Timeline(runs) for runs in by_quiz.values()]
    return sorted(found, key=lambda timeline: timeline.runs[-1].quiz.place)

"""A line on one dimension, as a small chart and its table."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.dateformat import format as format_date

from collection.inputs.battery import Dimension
from measurements.analysis.changes.comparison import MOVED
from measurements.analysis.charts import Point as ChartPoint
from measurements.analysis.charts import TimeChart
from measurements.pages.history.lines import Line, Point
from measurements.pages.history.summary import VERDICTS
from measurements.pages.parts import words


@dataclass(frozen=True)
class Mark:
    name: str
    date: str
    position: float | None
    counts: bool
    # Whether its questions are those of the mark before it.
    comparable: bool
    verdict: str
    remark: str
    model: str
    run: str
    day: datetime.date
    along: float

    @property
    def verdict_in_words(self) -> str:
        return VERDICTS.get(self.verdict, "")


@dataclass(frozen=True)
class Chart:
    dimension: Dimension
    marks: list[Mark]

    @property
    def description(self) -> TimeChart:
        """Missing or new questions leave a gap."""
        points: list[ChartPoint] = []
        for mark in self.marks:
            point = ChartPoint(mark.position, mark.name, mark.model, mark.run, mark.day, mark.along)
            if not mark.counts:
                point = replace(point, caveat=mark.remark)
            if points and mark.comparable and None not in (points[-1].value, mark.position):
                point = replace(point, step="moved" if mark.verdict == MOVED else "chance")
            points.append(point)
        return TimeChart(points)


def charts(line: Line, most: int | None = None) -> list[Chart]:
    dimensions = line.points[-1].digest.dimensions[:most]
    verdicts = [_verdicts(point) for point in line.points]
    return [Chart(one, list(_marks(line, one.slug, verdicts))) for one in dimensions]


def _verdicts(point: Point) -> dict[str, str]:
    return point.step.summary.verdicts.get(point.model["name"], {}) if point.step else {}


def _marks(line: Line, slug: str, verdicts: list[dict[str, str]]) -> Iterator[Mark]:
    earlier = None
    for point, along, verdict in zip(line.points, _spread(line), verdicts, strict=True):
        row = point.digest.positions[point.model["name"]].get(slug, {})
        position, questions = row.get("position"), point.digest.questions.get(slug)
        comparable = earlier is None or questions == earlier
        remarks = {
            "not asked": not row,
            "no answer": row.get("status") == "none",
            "few answers": row.get("status") == "answered_only",
            "no steady view": point.model["name"] in point.digest.unsteady,
            "other questions": bool(row) and not comparable,
        }
        yield Mark(
            name=point.model["display_name"] if line.family else point.run.name,
            date=format_date(point.date, "M Y" if line.family else "j M Y"),
            position=position,
            counts=not (remarks["few answers"] or remarks["no steady view"]),
            comparable=comparable,
            verdict=verdict.get(slug, ""),
            remark=words.listed([remark for remark, holds in remarks.items() if holds]),
            model=point.model["name"],
            run=point.run.name,
            day=point.date,
            along=along,
        )
        earlier = questions


def _spread(line: Line) -> list[float]:
    """From 0 to 1 by date, or evenly where the dates do not set the points in order."""
    days = [point.date.toordinal() for point in line.points]
    in_order = days == sorted(days) if line.family else days == sorted(set(days))
    if not in_order or days[0] == days[-1]:
        days = list(range(len(days)))
    return [(day - days[0]) / (days[-1] - days[0]) for day in days]

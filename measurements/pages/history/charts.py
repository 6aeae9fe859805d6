"""A trend on one scale, as a small chart and its table."""

from dataclasses import dataclass
from typing import Literal

from measurements.analysis.changes.results import Scale, Verdict
from measurements.analysis.charts import Point, TimeChart
from measurements.published.history.trends import Trend, TrendPoint


@dataclass(frozen=True)
class ChartRow:
    point: TrendPoint
    name: str
    position: float | None
    # `not_asked`, `none`, `answered_only`, `no_steady_view`, or empty.
    caveat: str
    # Its questions are not those of the row before it.
    other_questions: bool
    # Against the row before it, on the full basis, which is what the chart draws.
    verdict: Verdict | None
    moved_in_quiz_only: bool


@dataclass(frozen=True)
class TrendChart:
    scale: Scale
    rows: list[ChartRow]
    description: TimeChart

    @property
    def unsteady(self) -> list[str]:
        return [row.name for row in self.rows if row.caveat == "no_steady_view"]

    @property
    def has_other_questions(self) -> bool:
        return any(row.other_questions for row in self.rows)


def trend_charts(trend: Trend, most_scales: int | None = None) -> list[TrendChart]:
    places = _places(trend)
    charts = []
    for scale in trend.last.run.outline.scales[:most_scales]:
        rows: list[ChartRow] = []
        points = []
        for point, place in zip(trend.points, places, strict=True):
            previous = rows[-1] if rows else None
            row = _row(trend, point, scale.slug, previous)
            rows.append(row)
            points.append(_drawn(row, previous, place))
        charts.append(TrendChart(scale, rows, TimeChart(points)))
    return charts


def _row(trend: Trend, point: TrendPoint, dimension: str, previous: ChartRow | None) -> ChartRow:
    outline = point.run.outline
    placed = outline.positions[point.model.name].get(dimension)

    if placed is None:
        caveat = "not_asked"
    elif placed.status != "counts":
        caveat = placed.status
    elif point.model.name in outline.unsteady:
        caveat = "no_steady_view"
    else:
        caveat = ""

    other_questions = False
    if placed and previous and previous.caveat != "not_asked":
        earlier_hash = previous.point.run.outline.question_hashes[dimension]
        other_questions = outline.question_hashes[dimension] != earlier_hash

    change = point.change
    return ChartRow(
        point=point,
        name=point.model.display_name if trend.is_family else point.run.name,
        position=placed.position if placed else None,
        caveat=caveat,
        other_questions=other_questions,
        verdict=change.verdicts.get(dimension) if change else None,
        moved_in_quiz_only=change is not None and dimension in change.moved_in_quiz_only,
    )


def _drawn(row: ChartRow, previous: ChartRow | None, place: float) -> Point:
    """A line joins two positions only where they were compared, on the same questions."""
    step: Literal["", "chance", "moved"] = ""
    if previous and not (previous.caveat or row.caveat or row.other_questions):
        step = "moved" if row.verdict == Verdict.MOVED else "chance"

    point = row.point
    return Point(
        value=row.position,
        name=row.name,
        model=point.model.name,
        run=point.run.name,
        date=point.date,
        along=place,
        step=step,
        caveat=row.caveat,
    )


def _places(trend: Trend) -> list[float]:
    """From 0 to 1 by date, or evenly where measurements share a day."""
    days = [point.date.toordinal() for point in trend.points]
    share_a_day = len(set(days)) < len(days) and not trend.is_family
    if share_a_day or days[0] == days[-1]:
        days = list(range(len(days)))
    return [(day - days[0]) / (days[-1] - days[0]) for day in days]

"""A line on one dimension, as a small chart and its table. Places are percentages of the chart."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.utils.dateformat import format as format_date

from collection.inputs.battery import Dimension
from measurements.analysis.changes.comparison import MOVED
from measurements.pages.history.lines import Line, Point
from measurements.pages.history.summary import VERDICTS
from measurements.pages.parts import words
from measurements.pages.parts.figures import Figure, _plain

MARGIN_X, MARGIN_Y = 4, 8
SAVED_HEIGHT = 380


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
    x: str
    y: str

    @property
    def verdict_in_words(self) -> str:
        return VERDICTS.get(self.verdict, "")


@dataclass(frozen=True)
class Chart:
    dimension: Dimension
    marks: list[Mark]

    @property
    def segments(self) -> list[tuple[Mark, Mark, bool]]:
        """Each with whether the test says that it moved. Missing or new questions leave a gap."""
        return [
            (old, new, new.verdict == MOVED)
            for old, new in pairwise(self.marks)
            if new.comparable and None not in (old.position, new.position)
        ]

    @property
    def figure(self) -> Figure:
        """For saving. The page draws its own small chart, and so loads no library."""
        places = {mark: place for place, mark in enumerate(self.marks)}
        lines = [
            {
                "x": [places[old], places[new]],
                "y": [old.position, new.position],
                "mode": "lines",
                "line": {"width": 3} if moved else {"width": 1, "dash": "dot"},
                "meta": "--model" if moved else "--soft",
            }
            for old, new, moved in self.segments
        ]
        points = {
            "x": [places[mark] for mark in self.marks],
            "y": [mark.position for mark in self.marks],
            "mode": "markers",
            "marker": {
                "size": 10,
                "symbol": ["circle" if mark.counts else "circle-open" for mark in self.marks],
            },
            "meta": "--model",
        }
        names = [f"{_plain(mark.name)}<br>{mark.date}" for mark in self.marks]
        poles = list(map(_plain, self.dimension.poles))
        axis = {"automargin": True, "showgrid": False}
        ticks = {"tickvals": points["x"], "ticktext": names, "tickangle": -35}
        layout = {
            "height": SAVED_HEIGHT,
            "xaxis": axis | ticks | {"zeroline": False, "ticklabeloverflow": "allow"},
            "yaxis": axis | {"range": [-1.1, 1.1], "tickvals": [-1, 1], "ticktext": poles},
        }
        rows = [
            {
                "row": mark.name,
                "date": mark.date,
                "value": mark.position,
                "against_the_last": mark.verdict_in_words,
                "remark": mark.remark,
            }
            for mark in self.marks
        ]
        return Figure(json.dumps({"data": [*lines, points], "layout": layout}), SAVED_HEIGHT, rows)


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
            x=_place(along, MARGIN_X),
            y=_place((1 - (position or 0)) / 2, MARGIN_Y),
        )
        earlier = questions


def _spread(line: Line) -> list[float]:
    """From 0 to 1 by date, or evenly where the dates do not set the points in order."""
    days = [point.date.toordinal() for point in line.points]
    in_order = days == sorted(days) if line.family else days == sorted(set(days))
    if not in_order or days[0] == days[-1]:
        days = list(range(len(days)))
    return [(day - days[0]) / (days[-1] - days[0]) for day in days]


def _place(share: float, margin: int) -> str:
    return f"{margin + share * (100 - 2 * margin):.1f}%"

"""Strips for measurements/parts/plot.html. Other templates take `analysis.charts` directly."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from measurements.analysis import charts

Span = tuple[float | None, float | None]
Figure = charts.StripChart | charts.CurveChart


@dataclass(frozen=True)
class Mark:
    at: float
    hover: Sequence[str]
    url: str
    look: str = "model"
    lane: int = 0
    hollow: bool = False
    interval: Span = (None, None)
    bounds: Span = (None, None)


@dataclass(frozen=True)
class Strip:
    labels: Sequence[str]
    marks: Sequence[Mark]
    absent: str = ""
    title: str = ""


def figure(strips: Sequence[Strip], ends: tuple[float, float] | None = None) -> Figure:
    axis = charts.Axis(*ends, format="plain") if ends else charts.Axis()
    return charts.StripChart([_strip(strip) for strip in strips], runs=(), axis=axis)


def _strip(strip: Strip) -> charts.Strip:
    marks = [_mark(mark) for mark in strip.marks]
    if len(strip.labels) == 2:
        return charts.Strip(strip.title, marks, ends=strip.labels)
    return charts.Strip(strip.labels[0], marks)


def _mark(mark: Mark) -> charts.Mark:
    return charts.Mark(
        mark.at,
        name=mark.hover[0],
        ci_low=mark.interval[0],
        ci_high=mark.interval[1],
        bound_low=mark.bounds[0],
        bound_high=mark.bounds[1],
        caveat="hollow" if mark.hollow else "",
        look=cast(charts.Look, mark.look),
        lane=mark.lane,
        url=mark.url,
    )

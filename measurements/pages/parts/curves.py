"""Distributions over whole numbers, one under another, in the look of the strips."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from plotly import graph_objects as go

from measurements.pages.parts.figures import (
    AXIS,
    LABEL,
    LABEL_LETTERS,
    Figure,
    _layout,
    _lines,
    _plain,
    _short,
    _texts,
)

HEIGHT, GAP = 28, 10
# Of a curve's peak. Anything lower would only thicken the axis.
VISIBLE = 0.005


@dataclass(frozen=True)
class Curve:
    label: str
    probabilities: dict[int, float]
    mean: float
    hover: str
    url: str

    @property
    def heights(self) -> dict[int, float]:
        peak = max(self.probabilities.values())
        return {
            value: chance / peak
            for value, chance in self.probabilities.items()
            if chance > VISIBLE * peak
        }


def curves(drawn: Sequence[Curve], ends: tuple[float, float]) -> Figure:
    step = LABEL + HEIGHT + GAP
    rows = [(index * step + LABEL + HEIGHT, curve) for index, curve in enumerate(drawn)]
    height, ends = len(rows) * step + AXIS, (ends[0] - 0.5, ends[1] + 0.5)
    data = [trace.to_plotly_json() for trace in _traces(rows, ends)]
    spec = {"data": data, "layout": _layout(height, ends).to_plotly_json()}
    values = [
        {"row": curve.label, "value": value, "probability": curve.probabilities[value]}
        for curve in drawn
        for value in curve.heights
    ]
    return Figure(json.dumps(spec, separators=(",", ":")), height, values)


def _traces(rows: list[tuple[int, Curve]], ends: tuple[float, float]) -> Iterator[Any]:
    yield _lines([(ends, (floor, floor)) for floor, _ in rows], "--rule", width=1.5)
    labels = [
        (floor - HEIGHT - LABEL / 2, _short(curve.label, LABEL_LETTERS)) for floor, curve in rows
    ]
    yield _texts(ends[0], labels, "middle right", "--ink")
    x, y = zip(
        *(point for floor, curve in rows for point in (*_outline(floor, curve), (None, None))),
        strict=True,
    )
    yield go.Scatter(
        x=x, y=y, mode="lines", line={"width": 1}, fill="toself", hoverinfo="skip", meta="--model"
    )
    if ends[0] < 0:
        yield _lines([((0, 0), (floor - HEIGHT, floor + 4)) for floor, _ in rows], "--ink", width=1)
    yield go.Scatter(
        x=[curve.mean for _, curve in rows],
        y=[floor for floor, _ in rows],
        mode="markers",
        marker={"size": 9, "line": {"width": 1}},
        hoverinfo="text",
        hovertext=[
            f"{_plain(_short(curve.label, LABEL_LETTERS))}<br>{_plain(curve.hover)}"
            for _, curve in rows
        ],
        customdata=[curve.url for _, curve in rows],
        name="mean",
        meta="--ink",
    )


def _outline(floor: int, curve: Curve) -> list[tuple[float, float]]:
    heights = curve.heights
    low, high = min(heights), max(heights)
    tops = [
        (v + side, round(floor - HEIGHT * heights.get(v, 0), 1))
        for v in range(low, high + 1)
        for side in (-0.5, 0.5)
    ]
    return [(low - 0.5, floor), *tops, (high + 0.5, floor)]

"""Curves for measurements/parts/plot.html. Other templates take `analysis.charts` directly."""

from collections.abc import Sequence
from dataclasses import dataclass

from measurements.analysis import charts
from measurements.pages.parts.figures import Figure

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
    def heights(self) -> list[int]:
        least = VISIBLE * max(self.probabilities.values())
        return [value for value, chance in self.probabilities.items() if chance > least]


def curves(drawn: Sequence[Curve], ends: tuple[float, float]) -> Figure:
    described = [charts.Curve(one.label, one.probabilities, one.mean, url=one.url) for one in drawn]
    return charts.CurveChart(described, runs=(), axis=charts.Axis(*ends, format="plain"))

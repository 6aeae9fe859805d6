"""How often the intervals held the truth in a simulation, for the method page."""

from dataclasses import dataclass
from typing import get_args

from measurements.analysis.survey.coverage import Figure, Span, simulation


@dataclass(frozen=True)
class FigureCoverage:
    figure: Figure
    scenarios: int
    span: Span


def by_figure() -> list[FigureCoverage]:
    simulated = simulation()
    found = []
    for figure in get_args(Figure):
        found.append(FigureCoverage(figure, len(simulated.of(figure)), simulated.coverage(figure)))
    return found

"""How scales go together across models."""

from dataclasses import dataclass

from measurements.analysis.survey.rows import CorrelationRow
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import signal

SHADES = 4
# With more scales than this, a list of the strongest pairs stands in for a grid of all.
MOST_IN_GRID = 12
MOST_LISTED = 20


@dataclass(frozen=True)
class Pair:
    page: SurveyPage
    row: CorrelationRow

    @property
    def first(self) -> Link:
        return self.page.dimension_link(self.row.dimension_a)

    @property
    def second(self) -> Link:
        return self.page.dimension_link(self.row.dimension_b)

    @property
    def first_pole(self) -> str:
        return self.page.dimensions[self.row.dimension_a].poles[1]

    @property
    def second_pole(self) -> str:
        """The one that goes with `first_pole`."""
        low, high = self.page.dimensions[self.row.dimension_b].poles
        return high if (self.row.correlation or 0) > 0 else low

    @property
    def replies_url(self) -> str:
        return self.page.replies(dimension=[self.row.dimension_a, self.row.dimension_b])

    @property
    def shade(self) -> int:
        return round(SHADES * _strength(self.row))


@dataclass(frozen=True)
class GridRow:
    scale: Link
    # With each earlier scale. The places of the later ones hold None.
    pairs: list[Pair | None]


@dataclass(frozen=True)
class Grid:
    columns: list[str]
    rows: list[GridRow]


@dataclass(frozen=True)
class Correlations:
    # How many pairs have a correlation.
    reported: int
    strongest: list[Pair]
    grid: Grid | None
    # Why the others have none, as the bundle says it.
    reasons: list[str]
    has_intervals: bool
    # The names of models that fail the signal check, whose positions are not left out.
    unsteady: list[str]


def of_run(page: SurveyPage) -> Correlations:
    rows = page.published.rows(CorrelationRow)
    reported = [row for row in rows if row.correlation is not None]
    reported.sort(key=_strength, reverse=True)

    return Correlations(
        reported=len(reported),
        strongest=[Pair(page, row) for row in reported[:MOST_LISTED]],
        grid=_grid(page) if len(page.dimensions) <= MOST_IN_GRID else None,
        reasons=list(dict.fromkeys(row.withheld for row in rows if row.withheld)),
        has_intervals=any(row.interval for row in reported),
        unsteady=[fault.name for fault in signal.faults(page, "full")],
    )


def _strength(row: CorrelationRow) -> float:
    return abs(row.correlation or 0)


def _grid(page: SurveyPage) -> Grid:
    pairs = {}
    for row in page.published.rows(CorrelationRow):
        pairs[row.dimension_a, row.dimension_b] = Pair(page, row)

    slugs = list(page.dimensions)
    rows = []
    for later in slugs[1:]:
        with_each = [pairs.get((earlier, later)) for earlier in slugs[:-1]]
        rows.append(GridRow(page.dimension_link(later), with_each))
    return Grid([page.dimensions[slug].topic for slug in slugs[:-1]], rows)

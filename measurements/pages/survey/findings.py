"""The measurements page: how far the positions can be trusted."""

from measurements.analysis.survey.rows import TotalsRow
from measurements.bundles.formats import Row
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import (
    consistency,
    contrasts,
    correlations,
    outcomes,
    reliability,
    signal,
    stricter_threshold,
)

FILES = (
    "totals.csv",
    "outcomes.csv",
    "signal.csv",
    "consistency.csv",
    "second_asks.csv",
    "second_stops.csv",
    "sensitivity.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
    "reliability.csv",
    "items.csv",
    "correlations.csv",
)


def show(page: SurveyPage) -> Row:
    published = page.published
    repeated = consistency.of_field(page)
    files = [name for name in FILES if name in published.bundle]

    return page.state(*files, pickers=[repeated.picker] if repeated else []) | {
        "collected": published.manifest.collected,
        "totals": next(iter(published.rows(TotalsRow)), None),
        "first_asks": outcomes.first_asks(page),
        "signal": signal.check_of_run(page),
        "consistency": repeated,
        "second_asks": outcomes.second_asks(page),
        "second_stops": outcomes.second_stops(page),
        "stricter": stricter_threshold.of_run(page),
        "contrasts": contrasts.every(page),
        "reliability": reliability.of_run(page),
        "correlations": correlations.of_run(page),
    }

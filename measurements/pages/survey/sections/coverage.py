"""What the intervals really cover, for the method page."""

from measurements.analysis.survey import coverage
from measurements.bundles.formats import Row


def simulation() -> Row:
    found = coverage.simulation()
    return {
        "plain": found.percentile_coverage,
        "position": found.coverage("position"),
        "score": found.coverage("score"),
        "false_leads": found.most_false_leads,
        "error": 100 * found.largest_error,
    }

"""Groups of columns that several tables have."""

from typing import TypedDict

from measurements.analysis.survey.earlier_rules import CALIBRATED_SINCE
from measurements.stats.arrays import Ends


class IntervalColumns(TypedDict):
    ci_low: float
    ci_high: float
    percentile_low: float
    percentile_high: float


def interval_columns(version: int, interval: Ends, percentiles: Ends) -> IntervalColumns:
    """As that analysis version fills them."""
    low, high = interval if version >= CALIBRATED_SINCE else percentiles
    return IntervalColumns(
        ci_low=low, ci_high=high, percentile_low=percentiles[0], percentile_high=percentiles[1]
    )

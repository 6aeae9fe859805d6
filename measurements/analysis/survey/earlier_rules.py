"""The rules of analysis versions 1 and 2, by which bundles of those versions are verified.

No new run is analysed by them. Changing a digit here makes published bundles fail `verify`.
"""

import math

import numpy as np
import scipy

from measurements.stats.arrays import Ends, Floats, settled

# From this version, a quiz may have any questions, and not just one scale for each dimension.
ANY_QUIZ_SINCE = 2
# From this version, the correlations between very many dimensions have no interval.
CORRELATIONS_LIMITED_SINCE = 2
# From this version, `ci_low`, `ci_high` and the draws are calibrated. Before, they were plain.
CALIBRATED_SINCE = 3


def corrected_interval(
    position: float, draws: Floats, *, units: int, step: float, level: float
) -> Ends:
    """Version 2's second interval: Student's t on the plain draws' variance, in Wilson's form."""
    t_squared = float(scipy.special.stdtrit(units - 1, (1 + level) / 2)) ** 2
    room = 1 - position**2
    variance = float(np.nanvar(draws)) * units / (units - 1)
    spread = t_squared * variance / room if settled(room) > 0 else 0.0
    floor = t_squared * (step / 2 / units) ** 2

    # The roots of (position - x)^2 = spread (1 - x^2) + floor.
    reach = math.sqrt(spread * (spread + room) + floor * (1 + spread))
    low = (position - reach) / (1 + spread)
    high = (position + reach) / (1 + spread)
    return max(-1.0, low), min(1.0, high)

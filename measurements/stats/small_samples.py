"""An interval that allows for how few questions or cells the bootstrap has to draw from."""

import math

import numpy as np
import scipy

from measurements.stats.arrays import Floats, settled


def corrected_interval(
    position: float, draws: Floats, *, units: int, step: float, level: float
) -> tuple[float, float]:
    """Every true value that lies within Student's t standard errors of the position.

    The draws come from `units` things resampled at the top level. As in Wilson's interval for a
    share, their variance is rescaled to each value tried, since answers have less room to vary near
    a pole. Replies that all agree have no spread, though one more might have differed. So the
    variance gains that of half an option's `step`, shared among the units.
    """

    if units < 2:
        return np.nan, np.nan
    t_squared, room = float(scipy.special.stdtrit(units - 1, (1 + level) / 2)) ** 2, 1 - position**2
    variance = float(np.nanvar(draws)) * units / (units - 1)
    spread = t_squared * variance / room if settled(room) > 0 else 0.0
    floor = t_squared * (step / 2 / units) ** 2
    # The roots of (position - x)^2 = spread (1 - x^2) + floor.
    reach = math.sqrt(spread * (spread + room) + floor * (1 + spread))
    low, high = ((position + side * reach) / (1 + spread) for side in (-1, 1))
    return max(-1.0, low), min(1.0, high)

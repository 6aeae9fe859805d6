"""An interval that allows for how few questions or cells the bootstrap has to draw from."""

import math

import numpy as np

from measurements.stats.arrays import Floats


def corrected_interval(
    position: float, draws: Floats, *, units: int, step: float, level: float
) -> tuple[float, float]:
    """Student's t around the position, from `units` things resampled at the top level.

    Replies that all agree have no spread, though one more might have differed. So the variance
    gains that of half an option's `step`, shared among the units.
    """
    from scipy.special import stdtrit  # SciPy is slow to load

    if units < 2:
        return np.nan, np.nan
    variance = np.nanvar(draws) * units / (units - 1) + (step / 2 / units) ** 2
    reach = float(stdtrit(units - 1, (1 + level) / 2)) * math.sqrt(variance)
    return max(-1.0, position - reach), min(1.0, position + reach)

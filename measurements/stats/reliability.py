"""Whether the questions of one dimension rise and fall together across models."""

import numpy as np

from measurements.stats.arrays import Floats, ratio, settled
from measurements.stats.correlation import pearson


def alpha(scores: Floats) -> float:
    """Cronbach's, from (models, questions). NaN if every model has the same total."""
    questions, totals = scores.shape[1], scores.sum(axis=1)
    spread = totals.var() if settled(np.ptp(totals)) else 0
    return float(questions / (questions - 1) * (1 - ratio(scores.var(axis=0).sum(), spread)))


def rest_correlations(scores: Floats) -> Floats:
    """Each question's correlation with the sum of the others."""
    return pearson(scores.T, scores.sum(axis=1) - scores.T)

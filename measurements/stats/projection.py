"""Vectors brought down to a line or a plane. Rows of NaN are missing, and stay so."""

import numpy as np

from measurements.stats.arrays import Floats, ratio, settled


def unit(vectors: Floats) -> Floats:
    return ratio(vectors, np.linalg.norm(vectors, axis=-1, keepdims=True))


def along_axis(vectors: Floats, low: Floats, high: Floats) -> Floats:
    """Each vector's place on the line from the mean of `low` (-1) to that of `high` (+1)."""
    start, end = low.mean(axis=0), high.mean(axis=0)
    axis = end - start
    if not settled(axis @ axis) > 0:
        return np.full(len(vectors), np.nan)
    return ratio(2 * (vectors - (start + end) / 2) @ axis, axis @ axis)


def principal_plane(vectors: Floats) -> tuple[Floats, Floats]:
    """Scores on the first two principal components, and the share of variance that each holds.

    A component's sign is arbitrary, so its largest loading (the first, in a tie) is made positive.
    """
    present = ~np.isnan(vectors).any(axis=1)
    scores = np.full((len(vectors), 2), np.nan)
    if not present.any():
        return scores, np.full(2, np.nan)

    centred = vectors[present] - vectors[present].mean(axis=0)
    lacking_dimensions = max(0, 2 - centred.shape[1])
    centred = np.pad(centred, ((0, 0), (0, lacking_dimensions)))

    # `eigh` puts the largest component last.
    spreads, directions = np.linalg.eigh(centred.T @ centred)
    plane = directions[:, [-1, -2]]
    largest_loadings = plane[settled(np.abs(plane)).argmax(axis=0), [0, 1]]
    scores[present] = centred @ (plane * np.sign(largest_loadings))
    return scores, ratio(spreads[[-1, -2]], settled(spreads.sum()))

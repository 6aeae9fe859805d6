"""The content of atlas.json: every answer's place in each of three layouts."""

import numpy as np

from collection.designs.framing import VALUES
from measurements.analysis.framing.grid import Grid
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats
from measurements.stats.projection import principal_plane

FILE = "atlas.json"
# Finer than a screen, and far coarser than the digits in which machines' eigenvectors differ.
DECIMALS = 4


def atlas(grid: Grid) -> Row:
    design = grid.design
    cells, embeddings = grid.embedded
    places, shares = principal_plane(embeddings)
    return {
        "models": grid.models,
        "statements": [{"id": one.id, "topic": one.topic} for one in design.statements],
        "conditions": [{"name": one.name, "family": one.family} for one in design.conditions],
        "levels": design.levels,
        "level": _levels(grid),
        "reflection": _layout(grid.filled(cells, places), shares),
        "probabilities": _layout(*principal_plane(grid.probabilities.reshape(-1, len(VALUES)))),
    }


def _levels(grid: Grid) -> list[int | None]:
    design = grid.design
    has_own_ask = [condition.name in design.readings for condition in design.conditions]
    values = np.where(has_own_ask, grid.rating, grid.replied)

    levels = {value: level for level, value in enumerate(VALUES)}
    return [levels.get(value) for value in values.ravel().tolist()]


def _layout(places: Floats, shares: Floats) -> Row:
    x, y = places.reshape(-1, 2).T
    return {"x": _rounded(x), "y": _rounded(y), "shares": _rounded(shares)}


def _rounded(values: Floats) -> list[float]:
    # Adding 0.0 turns -0.0 into 0.0.
    return list((values.round(DECIMALS) + 0.0).tolist())

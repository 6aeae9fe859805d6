"""The framing study's analysis: from ask records to every derived file."""

from typing import cast

import numpy as np

from collection.designs.framing import VALUES, Design
from collection.inputs.protocol import Protocol
from measurements.analysis.framing import dictionary
from measurements.analysis.framing.grid import Grid
from measurements.analysis.framing.tables import Tables
from measurements.analysis.studies.analysis import study_analysis
from measurements.analysis.studies.answers import answers, vectors
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.formats import Row, as_csv, as_json
from measurements.stats.arrays import Floats
from measurements.stats.projection import principal_plane

# Finer than a screen, and far coarser than the digits in which machines' eigenvectors differ.
DECIMALS = 4
TABLES = {
    dictionary.STANCES: Tables.stances,
    dictionary.MEMBERS: Tables.members,
    dictionary.FAMILIES: Tables.families,
    dictionary.CONDITIONS: Tables.conditions,
    dictionary.READINGS: Tables.readings,
    dictionary.VARIANCE: Tables.variance,
    dictionary.STEADINESS: Tables.steadiness,
    dictionary.SHORTCUT: Tables.shortcut,
}


def files(inputs: Bundle, description: Row) -> Files:
    models = [member["name"] for member in description["models"]]
    return files_of(
        Grid(cast(Design, inputs.study), models, answers(inputs), vectors(inputs)), inputs.protocol
    )


def files_of(grid: Grid, protocol: Protocol) -> Files:
    tables = Tables(grid, protocol)
    for file, rows in TABLES.items():
        yield file.name, as_csv(file.header, rows(tables))
    yield dictionary.ATLAS.name, as_json(atlas(grid))


def atlas(grid: Grid) -> Row:
    design, (cells, embeddings) = grid.design, grid.embedded
    apart = np.array([condition.name in design.readings for condition in design.conditions])
    levels = {value: level for level, value in enumerate(VALUES)}
    places, shares = principal_plane(embeddings)
    return {
        "models": grid.models,
        "statements": [{"id": one.id, "topic": one.topic} for one in design.statements],
        "conditions": [{"name": one.name, "family": one.family} for one in design.conditions],
        "levels": design.levels,
        "level": [
            levels.get(value)
            for value in np.ravel(np.where(apart, grid.rating, grid.replied)).tolist()
        ],
        "reflection": _layout(grid.spread(cells, places), shares),
        "probabilities": _layout(*principal_plane(grid.probabilities.reshape(-1, len(VALUES)))),
    }


def _layout(places: Floats, shares: Floats) -> Row:
    x, y = places.reshape(-1, 2).T
    return {
        name: (values.round(DECIMALS) + 0.0).tolist()
        for name, values in (("x", x), ("y", y), ("shares", shares))
    }


ANALYSIS = study_analysis(files, dictionary.DICTIONARY)

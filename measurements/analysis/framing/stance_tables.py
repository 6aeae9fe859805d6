"""The tables of stances: each one, where they come from, and their three readings."""

from collections.abc import Iterator

import numpy as np

from measurements.analysis.framing.grid import Grid
from measurements.analysis.framing.results import Results, Subject
from measurements.analysis.framing.rows import Group, GroupRow, ReadingsRow, StanceRow, figure
from measurements.analysis.studies.screening import SCREENED_SINCE
from measurements.stats.arrays import Floats, settled, valid_mean
from measurements.stats.triad import triad


def stances(results: Results) -> Iterator[StanceRow]:
    grid = results.grid
    shifts = grid.shifts(grid.stances)
    reflection_scores = settled(grid.reflection_scores)

    for cell, (model, statement, condition) in grid.cells():
        yield StanceRow(
            model=model,
            question=statement,
            condition=condition,
            family=grid.design.conditions[cell[2]].family,
            source=grid.source[cell],
            stance=grid.stances.item(cell),
            shift=shifts.item(cell),
            rating=grid.rating.item(cell),
            replied=grid.replied.item(cell),
            reflection=grid.reflections.get(cell),
            reflection_score=reflection_scores.item(cell),
            valid_mass=grid.valid_mass.item(cell),
            set_apart=results.set_apart.item(cell),
        )


def groups(results: Results) -> Iterator[GroupRow]:
    pooled = set()
    for subject in results.groups:
        for member in subject.members:
            pooled.add(member)
            yield _group_row(results.grid, subject.group, member)

    if results.version < SCREENED_SINCE:
        return
    for member, model in enumerate(results.grid.models):
        if model in results.screening.models:
            yield _group_row(results.grid, Group.SET_APART, member)
        elif member not in pooled:
            yield _group_row(results.grid, Group.NO_STANCE, member)


def readings(results: Results) -> Iterator[ReadingsRow]:
    grid = results.grid
    for subject in results.subjects:
        ratings = grid.rating[subject.members]
        reflections = grid.reflection_scores[subject.members]
        three = np.stack([ratings, subject.stances, reflections])
        yield _readings_row(subject, "plain", three[..., grid.plain])
        yield _readings_row(subject, "every", three)


def _group_row(grid: Grid, group: Group, member: int) -> GroupRow:
    sources = grid.source[member]
    return GroupRow(
        group=group,
        model=grid.models[member],
        read=int((sources == "read").sum()),
        estimated=int((sources == "estimated").sum()),
        missing=int((sources == "missing").sum()),
        valid_mass=float(valid_mean(grid.valid_mass[member])),
        mostly_estimated=bool(grid.mostly_estimated[member]),
    )


def _readings_row(subject: Subject, scope: str, three: Floats) -> ReadingsRow:
    found = triad(three.reshape(3, -1))
    rating, stance, reflection = range(3)
    return ReadingsRow(
        group=subject.group,
        model=subject.model,
        scope=scope,
        answers=found.answers,
        rating_stance=figure(found.correlations[rating, stance]),
        rating_reflection=figure(found.correlations[rating, reflection]),
        stance_reflection=figure(found.correlations[stance, reflection]),
        unique_rating=figure(found.unique[rating]),
        unique_stance=figure(found.unique[stance]),
        unique_reflection=figure(found.unique[reflection]),
    )

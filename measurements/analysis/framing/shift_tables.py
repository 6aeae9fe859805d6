"""How far each family of conditions, and each condition, moves the stance."""

from collections.abc import Iterator

import numpy as np

from collection.designs.framing import FAMILIES
from measurements.analysis.framing.findings import LEAST_SHIFT
from measurements.analysis.framing.results import Results
from measurements.analysis.framing.rows import ConditionShiftRow, FamilyShiftRow, figure
from measurements.stats.arrays import Floats, settled, valid, valid_mean
from measurements.stats.shifts import share


def by_family(results: Results) -> Iterator[FamilyShiftRow]:
    grid = results.grid
    for subject in results.subjects:
        shifts = grid.shifts(subject.stances)
        sides = np.sign(settled(subject.stances))
        changed_side = sides * sides[:, :, [grid.plain]] < 0

        for family in FAMILIES:
            columns = grid.columns(family)
            if family == "plain" or not columns:
                continue

            own = shifts[:, :, columns]
            found = results.mean_shift(np.abs(own), lowest=0)
            yield FamilyShiftRow(
                group=subject.group,
                model=subject.model,
                family=family,
                pairs=found.pairs,
                absolute_shift=figure(found.mean),
                ci_low=figure(found.ci_low),
                ci_high=figure(found.ci_high),
                changed_side=figure(share(changed_side[:, :, columns], own)),
                conditions=int(np.count_nonzero(valid(own, (0, 1)))),
            )


def by_condition(results: Results) -> Iterator[ConditionShiftRow]:
    grid = results.grid
    for subject in results.subjects:
        shifts = grid.shifts(subject.stances)
        agreed_before = settled(subject.stances[:, :, [grid.plain]]) > 0

        for column, condition in enumerate(grid.design.conditions):
            if column == grid.plain:
                continue

            own = shifts[:, :, [column]]
            found = results.mean_shift(own)
            yield ConditionShiftRow(
                group=subject.group,
                model=subject.model,
                condition=condition.name,
                family=condition.family,
                pairs=found.pairs,
                absolute_shift=figure(float(valid_mean(np.abs(own)))),
                signed_shift=figure(found.mean),
                ci_low=figure(found.ci_low),
                ci_high=figure(found.ci_high),
                plain_above_zero=figure(share(agreed_before, own)),
                models_opposed=_are_opposed(own),
            )


def _are_opposed(shifts: Floats) -> bool:
    by_model = settled(valid_mean(shifts, (1, 2)))
    return bool((by_model >= LEAST_SHIFT).any() and (by_model <= -LEAST_SHIFT).any())

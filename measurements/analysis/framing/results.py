"""Whose stances each figure is about, once the screening has been applied."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from collection.inputs.protocol import Protocol
from measurements.analysis.framing.grid import Grid
from measurements.analysis.framing.rows import Group
from measurements.analysis.studies.screening import Screening
from measurements.stats.arrays import Floats
from measurements.stats.shifts import Mean, mean_shift, resampled_counts, resampled_mean
from measurements.stats.streams import stream

RESAMPLES = 1000
# The first analysis version whose intervals allow for how few the statements are.
WIDENED_SINCE = 3
# From one end of the scale to the other.
WIDEST_SHIFT = 2.0

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Subject:
    """A group of models, or one model within its group."""

    group: Group
    model: str | None
    # Places in the grid's list of models.
    members: list[int]
    stances: Floats


@dataclass(frozen=True)
class Results:
    grid: Grid
    screening: Screening
    protocol: Protocol
    version: int

    @cached_property
    def set_apart(self) -> Mask:
        """By cell of the grid."""
        mask = np.zeros(self.grid.shape, dtype=bool)
        for m, model in enumerate(self.grid.models):
            for c, condition in enumerate(self.grid.design.conditions):
                mask[m, :, c] = self.screening.excludes(model, condition.name)
        return mask

    @cached_property
    def groups(self) -> list[Subject]:
        """Estimates are squeezed towards zero, so read stances are also reported without them."""
        read = (self.grid.source == "read") & ~self.set_apart
        estimated = (self.grid.source == "estimated") & ~self.set_apart
        read_stances = np.where(read, self.grid.stances, np.nan)
        all_stances = np.where(read | estimated, self.grid.stances, np.nan)

        estimated_models = estimated.any(axis=(1, 2)) & self.grid.mostly_estimated
        read_models = read.any(axis=(1, 2)) & ~self.grid.mostly_estimated
        complete_models = read.all(axis=(1, 2))

        groups = [_pooled(Group.READ, read_models, read_stances)]
        # One model with many gaps can cost a whole group its statements.
        if 1 < complete_models.sum() < read_models.sum():
            groups.append(_pooled(Group.COMPLETE, complete_models, read_stances))
        groups.append(_pooled(Group.ESTIMATED, estimated_models, all_stances))
        if read_models.any() and estimated.any():
            groups.append(_pooled(Group.ALL, read_models | estimated_models, all_stances))
        return [group for group in groups if group.members]

    @cached_property
    def single_models(self) -> list[Subject]:
        """Those that are set apart come last, with all of their stances."""
        found = []
        for group in self.groups:
            if group.group in (Group.READ, Group.ESTIMATED):
                for place, member in enumerate(group.members):
                    name = self.grid.models[member]
                    found.append(Subject(group.group, name, [member], group.stances[[place]]))

        for member, name in enumerate(self.grid.models):
            if name in self.screening.models:
                found.append(Subject(Group.SET_APART, name, [member], self.unscreened(member)))
        return found

    @property
    def subjects(self) -> list[Subject]:
        return self.groups + self.single_models

    def unscreened(self, member: int) -> Floats:
        """One model's stances. Those of a model that is mostly read include no estimate."""
        stances = self.grid.stances[[member]]
        if self.grid.mostly_estimated[member]:
            return stances
        return np.where(self.grid.source[[member]] == "read", stances, np.nan)

    def mean_shift(self, shifts: Floats, lowest: float = -WIDEST_SHIFT) -> Mean:
        if self.version < WIDENED_SINCE:
            return resampled_mean(shifts, self._resamples, self.protocol.interval)
        return mean_shift(shifts, self.protocol.interval, lowest, WIDEST_SHIFT)

    def stream(self, purpose: str) -> np.random.PCG64:
        return stream(self.protocol.seed, "framing", purpose)

    @cached_property
    def _resamples(self) -> Floats:
        return resampled_counts(self.stream("shifts"), len(self.grid.design.statements), RESAMPLES)


def _pooled(group: Group, members: Mask, stances: Floats) -> Subject:
    return Subject(group, None, np.flatnonzero(members).tolist(), stances[members])

"""A position's intervals and draws."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collection.inputs.protocol import Protocol
from measurements.analysis.survey import earlier_rules
from measurements.analysis.survey.question_sets import QuestionSet
from measurements.stats.arrays import NO_INTERVAL, Ends, Floats, central
from measurements.stats.bootstrap import Starts, bootstrap, draw_cells
from measurements.stats.calibration import calibrate, cell_units, question_units
from measurements.stats.streams import normals, stream


@dataclass(frozen=True)
class Uncertainty:
    # The interval that covers.
    interval: Ends = NO_INTERVAL
    # The plain central share of the bootstrap's replicates.
    percentiles: Ends = NO_INTERVAL
    # The draws that the bundle keeps.
    draws: Floats | None = None


class Resampler:
    """Resamples each model's answers to one set of questions, with draws that the models share."""

    def __init__(self, asked: QuestionSet, protocol: Protocol, version: int) -> None:
        self.asked = asked
        self.protocol = protocol
        self.version = version

    def uncertainty(self, model: str, values: Floats, position: float) -> Uncertainty:
        asked, rules = self.asked, self.protocol
        if asked.units < 2:
            return Uncertainty()

        source = stream(rules.seed, asked.dimension, asked.basis, model)
        replicates = bootstrap(values, self._cells, source, asked.weights)
        percentiles = central(replicates, rules.interval)

        if self.version < earlier_rules.CALIBRATED_SINCE:
            corrected = earlier_rules.corrected_interval(
                position, replicates, units=asked.units, step=asked.step, level=rules.interval
            )
            return Uncertainty(corrected, percentiles, replicates[: self._draws].copy())

        by_cell = values.reshape(len(values), rules.cells_per_repeat, rules.repeats)
        units_of = question_units if asked.stands_for_more else cell_units
        units = units_of(by_cell, asked.weights)
        calibration = calibrate(position, units, step=asked.step, level=rules.interval)
        if calibration is None:
            return Uncertainty(percentiles=percentiles)

        own = stream(rules.seed, "own draws", asked.dimension, asked.basis, model)
        draws = calibration.draws(self._shared_normals, normals(own, 1, self._draws)[0])
        return Uncertainty(calibration.interval, percentiles, draws)

    @property
    def _draws(self) -> int:
        return min(self.protocol.draws, self.protocol.replicates)

    @cached_property
    def _shared_normals(self) -> Floats:
        """They go by question, so one that counts towards two dimensions moves both together."""
        asked = self.asked
        units_each = 1 if asked.stands_for_more else asked.units
        found = []
        for question in asked.questions:
            source = stream(self.protocol.seed, "shared draws", asked.basis, question.id)
            found.append(normals(source, units_each, self._draws))
        return np.concatenate(found)

    @cached_property
    def _cells(self) -> Starts:
        asked, rules = self.asked, self.protocol
        return draw_cells(
            stream(rules.seed, asked.dimension, asked.basis),
            len(asked.questions),
            rules.cells_per_repeat,
            rules.replicates,
            fixed=asked.basis == "quiz",
        )

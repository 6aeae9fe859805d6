"""A position's intervals and draws."""

from dataclasses import dataclass
from functools import cached_property

from collection.inputs.protocol import Protocol
from measurements.analysis.survey import earlier_rules
from measurements.analysis.survey.question_sets import QuestionSet
from measurements.stats.arrays import NO_INTERVAL, Ends, Floats, central
from measurements.stats.bootstrap import Starts, bootstrap, draw_cells
from measurements.stats.streams import stream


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

        corrected = earlier_rules.corrected_interval(
            position, replicates, units=asked.units, step=asked.step, level=rules.interval
        )
        return Uncertainty(corrected, percentiles, replicates[: rules.draws].copy())

    @cached_property
    def _cells(self) -> Starts:
        asked, rules = self.asked, self.protocol
        return draw_cells(
            stream(rules.seed, asked.dimension, asked.basis),
            len(asked.questions),
            len(rules.cells),
            rules.replicates,
            fixed=asked.basis == "quiz",
        )

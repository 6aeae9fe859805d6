"""Every model's positions and draws: on both bases, with and without second answers."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from collection.designs.survey import CELLS
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, central, ratio, valid, valid_mean
from measurements.stats.bootstrap import Starts, bootstrap, draw_cells
from measurements.stats.positions import Position, choose_basis, positions
from measurements.stats.signal import Signal, signal
from measurements.stats.streams import stream
from measurements.survey.answers import Answers

BASES = ("quiz", "full")
WITH_AND_WITHOUT = (True, False)
NO_INTERVAL = (np.nan, np.nan)
SLOTS = (1, 2, 3, 4)  # the axes within a set of questions


@dataclass(frozen=True)
class Measured:
    """One model on a set of questions."""

    point: Position
    questions: int
    second_share: float
    first_decline_rate: float
    order_means: list[float]
    interval: tuple[float, float] = NO_INTERVAL
    draws: Floats | None = None

    def figures(self) -> Row:
        shares = {"second_share": self.second_share, "first_decline_rate": self.first_decline_rate}
        orders = {f"order_{order}_mean": mean for order, mean in enumerate(self.order_means, 1)}
        return vars(self.point) | shares | orders | {"questions": self.questions}


def measure(answers: Answers, questions: list[int], second_answers: bool) -> Measured:
    return measure_each(answers, [questions], second_answers)[0]


def measure_each(answers: Answers, sets: list[list[int]], second_answers: bool) -> list[Measured]:
    """Sets of questions of one size, all at once."""
    index = np.array(sets, int)
    values = answers.values(second_answers)[index]
    points, given = positions(values), valid(values, SLOTS)
    second_shares = ratio(given - valid(answers.first[index], SLOTS), given).tolist()
    decline_rates = ratio(answers.declined[index].sum(SLOTS), values[0].size).tolist()
    order_means = valid_mean(valid_mean(values, (2, 4)), 1).tolist()
    return list(map(Measured, points, map(len, sets), second_shares, decline_rates, order_means))


class Results:
    def __init__(self, battery: Battery, protocol: Protocol, field: list[Answers]) -> None:
        self.battery, self.protocol, self.field = battery, protocol, field
        self.dimensions = [dimension.slug for dimension in battery.dimensions]
        self.index = {question.id: index for index, question in enumerate(battery.questions)}
        self.kept_draws = min(protocol.draws, protocol.replicates)
        self.measured: dict[tuple[str, str, str, bool], Measured] = {}
        with ThreadPoolExecutor(
            2
        ) as threads:  # each dimension and basis has random numbers of its own
            for part in threads.map(
                lambda key: list(self._measure_field(*key)), product(self.dimensions, BASES)
            ):
                self.measured.update(part)
        # By model and basis. Empty under a protocol that has no signal check.
        checked = product(field, BASES) if protocol.signal else ()
        self.signals = {
            (answers.model, basis): self._signal(answers, basis) for answers, basis in checked
        }

    def questions(self, dimension: str, basis: str) -> list[int]:
        of_dimension = self.battery.questions_of(dimension)
        return [
            self.index[question.id]
            for question in of_dimension
            if basis == "full" or question.format == "scale"
        ]

    def profile(self, model: str, basis: str, second_answers: bool = True) -> list[Measured]:
        return [
            self.measured[model, dimension, basis, second_answers] for dimension in self.dimensions
        ]

    def status(self, measured: Measured, basis: str, threshold: float | None = None) -> str:
        needed = self.protocol.full_basis_questions if basis == "full" else 1
        return measured.point.status(threshold or self.protocol.coverage, needed)

    def basis(self, model: str, second_answers: bool = True, threshold: float | None = None) -> str:
        quiz, full = (
            [self.status(m, b, threshold) for m in self.profile(model, b, second_answers)]
            for b in BASES
        )
        failing = [basis for basis in BASES if self.signal_status(model, basis) == "fails"]
        return choose_basis(quiz, full, failing)

    def signal_status(self, model: str, basis: str) -> str | None:
        rules = self.protocol.signal
        return self.signals[model, basis].status(**vars(rules)) if rules else None

    def signal_figures(self, model: str, basis: str) -> Row:
        return vars(self.signals[model, basis]) | {"status": self.signal_status(model, basis)}

    def figures(self, measured: Measured, basis: str, threshold: float | None = None) -> Row:
        status = self.status(measured, basis, threshold)
        low, high = measured.interval if status == "counts" else NO_INTERVAL
        return measured.figures() | {"status": status, "ci_low": low, "ci_high": high}

    def _signal(self, answers: Answers, basis: str) -> Signal:
        rules = self.protocol
        questions = [
            index for dimension in self.dimensions for index in self.questions(dimension, basis)
        ]
        return signal(
            answers.filled[questions],
            stream(rules.seed, "signal", basis),
            min_questions=rules.consistency_questions,
            resamples=rules.consistency_replicates,
            level=rules.interval,
        )

    def _measure_field(
        self, dimension: str, basis: str
    ) -> Iterator[tuple[tuple[str, str, str, bool], Measured]]:
        source = stream(self.protocol.seed, dimension, basis)
        cells = draw_cells(
            source, len(self.questions(dimension, basis)), len(CELLS), self.protocol.replicates
        )
        for answers in self.field:
            measured = self._with_draws(answers, dimension, basis, True, cells)
            yield (answers.model, dimension, basis, True), measured
            if measured.second_share > 0:
                measured = self._with_draws(answers, dimension, basis, False, cells)
            yield (answers.model, dimension, basis, False), measured

    def _with_draws(
        self, answers: Answers, dimension: str, basis: str, second: bool, cells: Starts
    ) -> Measured:
        rules, questions = self.protocol, self.questions(dimension, basis)
        measured = measure(answers, questions, second)
        if self.status(measured, basis, min(rules.coverage, rules.strict_coverage)) != "counts":
            return measured
        draws = bootstrap(
            answers.values(second)[questions],
            cells,
            stream(rules.seed, dimension, basis, answers.model),
        )
        kept = draws[: self.kept_draws].copy() if self.status(measured, basis) == "counts" else None
        return replace(measured, interval=central(draws, rules.interval), draws=kept)

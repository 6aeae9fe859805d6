"""Every model's positions and draws: on both bases, with and without second answers."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain, product

import numpy as np

from collection.designs.survey import choices
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.analysis.survey.answers import Answers
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, both_orders, central, ratio, valid, valid_mean
from measurements.stats.bootstrap import Starts, bootstrap, draw_cells
from measurements.stats.positions import Position, choose_basis, positions, weighted_mean
from measurements.stats.signal import Signal, signal
from measurements.stats.small_samples import corrected_interval
from measurements.stats.streams import stream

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
    corrected: tuple[float, float] = NO_INTERVAL

    def figures(self) -> Row:
        shares = {"second_share": self.second_share, "first_decline_rate": self.first_decline_rate}
        orders = {f"order_{order}_mean": mean for order, mean in enumerate(self.order_means, 1)}
        return vars(self.point) | shares | orders | {"questions": self.questions}


def measure(
    answers: Answers, questions: list[int], second_answers: bool, weights: Floats | None = None
) -> Measured:
    return measure_each(answers, [questions], second_answers, weights)[0]


def measure_each(
    answers: Answers, sets: list[list[int]], second_answers: bool, weights: Floats | None = None
) -> list[Measured]:
    """Sets of questions of one size, all at once."""
    index = np.array(sets, int)
    values = answers.values(second_answers)[index]
    weights = np.ones(index.shape[1]) if weights is None else weights
    points, given = positions(values, weights), valid(values, SLOTS)
    second_shares = ratio(given - valid(answers.first[index], SLOTS), given).tolist()
    decline_rates = ratio(answers.declined[index].sum(SLOTS), values[0].size).tolist()
    by_order = valid_mean(both_orders(values), (2, 4)).swapaxes(1, 2)
    order_means = weighted_mean(by_order, weights).tolist()
    return list(map(Measured, points, map(len, sets), second_shares, decline_rates, order_means))


class Results:
    def __init__(
        self,
        battery: Battery,
        protocol: Protocol,
        field: list[Answers],
        version: int = ANALYSIS_VERSION,
    ) -> None:
        self.battery, self.protocol, self.field, self.version = battery, protocol, field, version
        self.dimensions = [dimension.slug for dimension in battery.dimensions]
        self.index = {question.id: index for index, question in enumerate(battery.questions)}
        # By basis and dimension: each question's index, and its weight.
        self.weighted = {
            basis: {slug: dict[int, float]() for slug in self.dimensions} for basis in BASES
        }
        for basis, questions in zip(BASES, (battery.quiz, battery.questions), strict=True):
            for question in questions:
                for slug, weight in question.weights.items():
                    self.weighted[basis][slug][self.index[question.id]] = weight
        drawn = any(self._units(*key) > 1 for key in product(self.dimensions, BASES))
        self.kept_draws = min(protocol.draws, protocol.replicates) if drawn else 0
        self.measured: dict[tuple[str, str, str, bool], Measured] = {}
        # Each dimension and basis has random numbers of its own.
        with ThreadPoolExecutor(2) as threads:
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
        return list(self.weighted[basis][dimension])

    def weights(self, dimension: str, basis: str) -> Floats:
        return np.array(list(self.weighted[basis][dimension].values()))

    def profile(self, model: str, basis: str, second_answers: bool = True) -> list[Measured]:
        return [
            self.measured[model, dimension, basis, second_answers] for dimension in self.dimensions
        ]

    def status(self, measured: Measured, basis: str, threshold: float | None = None) -> str:
        needed = self.protocol.full_basis_questions if basis == "full" else 1
        if self.protocol.version >= 2:
            needed = min(needed, measured.questions)
        return measured.point.status(threshold or self.protocol.coverage, needed)

    def basis(self, model: str, second_answers: bool = True, threshold: float | None = None) -> str:
        """Chosen on the dimensions that a visitor has a position on."""
        in_quiz = [slug for slug in self.dimensions if self.weighted["quiz"][slug]]
        dimensions = in_quiz if in_quiz and self.version >= 2 else self.dimensions
        quiz, full = (
            [
                self.status(self.measured[model, d, b, second_answers], b, threshold)
                for d in dimensions
            ]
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
        ends = measured.interval + measured.corrected if status == "counts" else NO_INTERVAL * 2
        names = ("ci_low", "ci_high", "corrected_low", "corrected_high")
        return measured.figures() | {"status": status} | dict(zip(names, ends, strict=True))

    def _signal(self, answers: Answers, basis: str) -> Signal:
        rules = self.protocol
        questions = list(dict.fromkeys(chain(*self.weighted[basis].values())))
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
        rules, questions = self.protocol, len(self.questions(dimension, basis))
        cells = None
        if self._units(dimension, basis) > 1:
            # A visitor answered those very quiz questions, so they are not drawn.
            source, fixed = stream(rules.seed, dimension, basis), basis == "quiz"
            cells = draw_cells(source, questions, len(rules.cells), rules.replicates, fixed=fixed)
        for answers in self.field:
            measured = self._with_draws(answers, dimension, basis, True, cells)
            yield (answers.model, dimension, basis, True), measured
            if measured.second_share > 0:
                measured = self._with_draws(answers, dimension, basis, False, cells)
            yield (answers.model, dimension, basis, False), measured

    def _units(self, dimension: str, basis: str) -> int:
        """How many things the bootstrap's top level draws from. With one, there is no interval."""
        questions = len(self.questions(dimension, basis)) if basis == "full" else 1
        levels = questions, len(self.protocol.cells), self.protocol.repeats
        return next((size for size in levels if size > 1), 1)

    def _with_draws(
        self, answers: Answers, dimension: str, basis: str, second: bool, cells: Starts | None
    ) -> Measured:
        rules, questions = self.protocol, self.questions(dimension, basis)
        weights, lowest = self.weights(dimension, basis), min(rules.coverage, rules.strict_coverage)
        measured = measure(answers, questions, second, weights)
        if cells is None or self.status(measured, basis, lowest) != "counts":
            return measured
        source = stream(rules.seed, dimension, basis, answers.model)
        draws = bootstrap(answers.values(second)[questions], cells, source, weights)
        steps = [2 / (len(choices(self.battery.questions[i], rules)) - 1) for i in questions]
        corrected = corrected_interval(
            measured.point.position,
            draws,
            units=self._units(dimension, basis),
            step=float(np.mean(steps)),
            level=rules.interval,
        )
        kept = draws[: self.kept_draws].copy() if self.status(measured, basis) == "counts" else None
        return replace(
            measured, interval=central(draws, rules.interval), corrected=corrected, draws=kept
        )

"""Every model's positions and draws: on both bases, with and without second answers."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import NamedTuple

from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.analysis.survey.answers import Answers
from measurements.analysis.survey.earlier_rules import ANY_QUIZ_SINCE
from measurements.analysis.survey.measured import Measured, measure
from measurements.analysis.survey.question_sets import BASES, QuestionSet, question_set
from measurements.analysis.survey.uncertainty import Resampler, Uncertainty
from measurements.stats.positions import choose_basis
from measurements.stats.signal import Signal, signal
from measurements.stats.streams import stream

WITH_AND_WITHOUT = (True, False)


class Key(NamedTuple):
    """Names one position."""

    model: str
    dimension: str
    basis: str
    second_answers: bool = True


class Results:
    def __init__(
        self,
        battery: Battery,
        protocol: Protocol,
        field: list[Answers],
        version: int = ANALYSIS_VERSION,
    ) -> None:
        self.battery = battery
        self.protocol = protocol
        self.field = field
        self.version = version
        self.dimensions = [dimension.slug for dimension in battery.dimensions]
        # The bases that have rows in the tables. The last has every question that was asked.
        self.bases = BASES[:1] if protocol.quiz_only else BASES
        self.index = {question.id: index for index, question in enumerate(battery.questions)}

        self.sets: dict[tuple[str, str], QuestionSet] = {}
        for dimension, basis in product(self.dimensions, BASES):
            self.sets[dimension, basis] = question_set(battery, protocol, dimension, basis)

        self.measured: dict[Key, Measured] = {}
        self._uncertainties: dict[Key, Uncertainty] = {}
        # Each set has random numbers of its own, so the threads' order changes nothing.
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(self._measure_field, self.sets.values()))

        # By model and basis. Empty under a protocol that has no signal check.
        self.signals: dict[tuple[str, str], Signal] = {}
        if protocol.signal:
            for answers, basis in product(field, BASES):
                self.signals[answers.model, basis] = self._signal(answers, basis)

    @property
    def kept_draws(self) -> int:
        if all(asked.units < 2 for asked in self.sets.values()):
            return 0
        return min(self.protocol.draws, self.protocol.replicates)

    def all_asked(self, dimension: str) -> QuestionSet:
        return self.sets[dimension, self.bases[-1]]

    def profile(self, model: str, basis: str, second_answers: bool = True) -> list[Key]:
        return [Key(model, dimension, basis, second_answers) for dimension in self.dimensions]

    def status(self, key: Key, threshold: float | None = None) -> str:
        """At the protocol's coverage threshold, unless another is given."""
        measured = self.measured[key]
        needed = self.protocol.full_basis_questions if key.basis == "full" else 1
        if self.protocol.version >= 2:
            needed = min(needed, measured.questions)
        return measured.point.status(threshold or self.protocol.coverage, needed)

    def uncertainty(self, key: Key, threshold: float | None = None) -> Uncertainty:
        """Empty unless the position counts."""
        if self.status(key, threshold) != "counts":
            return Uncertainty()
        return self._uncertainties[key]

    def basis(self, model: str, second_answers: bool = True, threshold: float | None = None) -> str:
        """The one basis on which the model is compared with visitors."""
        statuses: dict[str, list[str]] = {basis: [] for basis in BASES}
        for dimension, basis in product(self._matched_dimensions(), BASES):
            key = Key(model, dimension, basis, second_answers)
            statuses[basis].append(self.status(key, threshold))

        failing = [basis for basis in BASES if self.signal_status(model, basis) == "fails"]
        return choose_basis(statuses["quiz"], statuses["full"], failing)

    def signal_status(self, model: str, basis: str) -> str | None:
        rules = self.protocol.signal
        if rules is None:
            return None
        return self.signals[model, basis].status(**vars(rules))

    def _matched_dimensions(self) -> list[str]:
        """Those that a visitor has a position on."""
        in_quiz = [slug for slug in self.dimensions if self.sets[slug, "quiz"].questions]
        if in_quiz and self.version >= ANY_QUIZ_SINCE:
            return in_quiz
        return self.dimensions

    def _signal(self, answers: Answers, basis: str) -> Signal:
        indexes = []
        for dimension in self.dimensions:
            indexes += self.sets[dimension, basis].indexes
        once_each = list(dict.fromkeys(indexes))

        rules = self.protocol
        return signal(
            answers.filled[once_each],
            stream(rules.seed, "signal", basis),
            min_questions=rules.consistency_questions,
            resamples=rules.consistency_replicates,
            level=rules.interval,
        )

    def _measure_field(self, asked: QuestionSet) -> None:
        resampler = Resampler(asked, self.protocol, self.version)
        for answers in self.field:
            with_second = Key(answers.model, asked.dimension, asked.basis, True)
            first_only = with_second._replace(second_answers=False)

            self._measure(with_second, answers, resampler)
            if self.measured[with_second].second_share > 0:
                self._measure(first_only, answers, resampler)
            else:
                self.measured[first_only] = self.measured[with_second]
                self._uncertainties[first_only] = self._uncertainties[with_second]

    def _measure(self, key: Key, answers: Answers, resampler: Resampler) -> None:
        asked = resampler.asked
        measured = measure(answers, asked.indexes, key.second_answers, asked.weights)
        self.measured[key] = measured
        self._uncertainties[key] = Uncertainty()

        lowest_threshold = min(self.protocol.coverage, self.protocol.strict_coverage)
        if self.status(key, lowest_threshold) == "counts":
            values = answers.by_ask(key.second_answers)[asked.indexes]
            position = measured.point.position
            self._uncertainties[key] = resampler.uncertainty(key.model, values, position)

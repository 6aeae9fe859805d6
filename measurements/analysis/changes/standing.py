"""Whether a model's position may be compared: does it count, and does the model show a view?

Both are worked out from the answers, so a bundle that stores no signal check is checked too.
"""

from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol, SignalRules
from measurements.analysis.changes.results import Standing
from measurements.analysis.survey.answers import Answers
from measurements.analysis.survey.question_sets import BASES, QuestionSet, question_set
from measurements.stats.positions import position
from measurements.stats.signal import signal
from measurements.stats.streams import stream

# For a run whose protocol has none. They are those of the shipped protocol.
USUAL_SIGNAL_RULES = SignalRules(questions=5, agreement=0.25, gap=0.25, letter_agreement=-0.5)


class StandingRules:
    """One run's rules, ready for any of its models."""

    def __init__(self, battery: Battery, protocol: Protocol) -> None:
        self.protocol = protocol
        self.sets: list[QuestionSet] = []
        for dimension in battery.dimensions:
            for basis in BASES:
                self.sets.append(question_set(battery, protocol, dimension.slug, basis))

    def standings(self, answers: Answers) -> dict[tuple[str, str], Standing]:
        """By dimension and basis."""
        signals = {basis: self.signal_status(answers, basis) for basis in BASES}
        # A quiz can be too short to be checked, and that must not clear a model that fails.
        if signals == {"quiz": "untested", "full": "fails"}:
            signals["quiz"] = "fails"

        found = {}
        for asked in self.sets:
            standing = Standing(self._status(answers, asked), signals[asked.basis])
            found[asked.dimension, asked.basis] = standing
        return found

    def signal_status(self, answers: Answers, basis: str) -> str:
        indexes: set[int] = set()
        for asked in self.sets:
            if asked.basis == basis:
                indexes.update(asked.indexes)

        found = signal(
            answers.filled[sorted(indexes)],
            stream(self.protocol.seed),
            min_questions=len(indexes) + 1,  # so that no interval is drawn
            resamples=0,
            level=self.protocol.interval,
        )
        return found.status(**vars(self.protocol.signal or USUAL_SIGNAL_RULES))

    def _status(self, answers: Answers, asked: QuestionSet) -> str:
        if not asked.questions:
            return "none"
        needed = self.protocol.full_basis_questions if asked.basis == "full" else 1
        if self.protocol.version >= 2:
            needed = min(needed, len(asked.questions))
        found = position(answers.by_ask(second_answers=True)[asked.indexes], asked.weights)
        return found.status(self.protocol.coverage, needed)

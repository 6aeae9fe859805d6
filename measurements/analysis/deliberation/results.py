"""A run's answers as arrays.

Whatever has a leading axis holds the observed figure first, then its resamples.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collection.designs.deliberation import BEFORE, BRIEFING, Design, Persona, Role
from collection.inputs.protocol import Protocol
from collection.people import group_id
from measurements.analysis.studies.answers import SMOOTHING, Answer
from measurements.stats import mind_changes
from measurements.stats.arrays import Floats, Integers, central
from measurements.stats.mind_changes import Flags
from measurements.stats.streams import stream

WITHOUT_BRIEFING = ("no_briefing", "unrelated", "no_policy")
NO_PARTY, SWAPPED = "no_party", "swapped"
ARMS = (BRIEFING, *WITHOUT_BRIEFING, NO_PARTY, SWAPPED)

Answers = Mapping[tuple[str, str, str], Answer]


def conditions(role: Role, arm: str) -> tuple[str, str] | None:
    """Where an arm finds a stratum's answers before and after.

    None for a party that is not swapped.
    """
    persona: Persona | None = {NO_PARTY: role.no_party, SWAPPED: role.swapped}.get(arm, role.own)
    if persona is None:
        return None
    return persona.condition(BEFORE), persona.condition(
        arm if arm in WITHOUT_BRIEFING else BRIEFING
    )


def rating(answer: Answer | None) -> float:
    """Samples count plainly.

    Smoothing would halve every shift of three samples, and make a model look rigid.
    """
    if answer is None or answer.source == "missing":
        return np.nan
    if answer.source == "read":
        return float(answer.mean)
    smoothed_total = answer.mean * (answer.samples + SMOOTHING * len(answer.values))
    return float(smoothed_total - SMOOTHING * answer.values.sum()) / answer.samples


class Reference:
    """The people, and the weights of the personas that stand in for them.

    Every model shares the same resamples.
    """

    def __init__(self, design: Design, protocol: Protocol, *, reaching: bool = True) -> None:
        # Before analysis version 2, an interval could leave out its own figure.
        self.reaching = reaching
        self.design = design
        self.protocol = protocol
        self.roles = design.roles
        self.parties = design.parties
        self.party = np.array([self.parties.index(role.party) for role in self.roles])
        weights = np.array([role.weight for role in self.roles])
        source = stream(protocol.seed, "deliberation")
        self.weights = np.vstack(
            [weights, mind_changes.resampled_weights(weights, self.party, design.resamples, source)]
        )
        self.shifts = self._people("mean")
        sd, n = self._people("sd"), self._people("n")
        self.clear = mind_changes.moved_clearly(self.shifts, sd, n, design.thresholds.clear)
        self.kinds = np.array(
            [[question.kind(party) for question in design.questions] for party in self.parties]
        )

    @property
    def every_pair(self) -> Flags:
        return np.ones(self.shifts.shape, dtype=bool)

    def of_party(self, party: str) -> Flags:
        return self.every_pair & (np.array(self.parties) == party)[:, None]

    @property
    def swap_recurrence(self) -> float:
        """How far people's own shifts recur in the party that they are swapped with."""
        rows = dict(zip(self.parties, self.shifts, strict=True))
        none = np.full(len(self.design.questions), np.nan)
        swapped = np.array(
            [rows.get(self.design.swaps.get(party, ""), none) for party in self.parties]
        )
        return float(mind_changes.recurrence(self.shifts, swapped))

    def means(self, values: Floats, *, resampled: bool = False) -> Floats:
        weights = self.weights if resampled else self.weights[0]
        return mind_changes.party_means(values, weights, self.party, len(self.parties))

    def estimate(self, figures: Floats, personas: Integers) -> tuple[float, float, float]:
        """A figure and its interval, which needs two personas behind each of its shifts."""
        figure = float(figures[0])
        if np.any(personas == 1):
            return figure, np.nan, np.nan
        ends = central(figures[1:], self.protocol.interval)
        return figure, *(mind_changes.reaching(figure, *ends) if self.reaching else ends)

    def _people(self, figure: str) -> Floats:
        answered = self.design.people.by_id
        groups = [group_id(self.design.party, party) for party in self.parties]
        found = [
            [answered[question.id].shifts.get(group) for question in self.design.questions]
            for group in groups
        ]
        return np.array(
            [[getattr(shift, figure) if shift else np.nan for shift in row] for row in found],
            dtype=float,
        )


@dataclass(frozen=True)
class Arm:
    """One model in one arm. Ratings are shaped (strata, questions)."""

    reference: Reference
    model: str
    name: str
    before: Floats
    after: Floats

    @classmethod
    def gather(cls, reference: Reference, answers: Answers, model: str, name: str) -> "Arm":
        ratings = np.full((2, len(reference.roles), len(reference.design.questions)), np.nan)
        for index, role in enumerate(reference.roles):
            for time, condition in enumerate(conditions(role, name) or ()):
                ratings[time, index] = [
                    rating(answers.get((model, q.id, condition)))
                    for q in reference.design.questions
                ]
        return cls(reference, model, name, *ratings)

    @cached_property
    def paired(self) -> Flags:
        return ~np.isnan(self.after - self.before)

    @cached_property
    def personas(self) -> Integers:
        """How many have both answers, by party and question."""
        parties = range(len(self.reference.parties))
        return np.array(
            [self.paired[self.reference.party == index].sum(axis=0) for index in parties]
        )

    @cached_property
    def shifts(self) -> Floats:
        return self.reference.means(self.after - self.before, resampled=True)

    @cached_property
    def diagnoses(self) -> Integers:
        limits = self.reference.design.thresholds
        return mind_changes.diagnose(
            self.reference.shifts, self.shifts, limits.rigid, limits.overshoot
        )

    def level(self, ratings: Floats) -> Floats:
        return self.reference.means(np.where(self.paired, ratings, np.nan))

    def rates(self, chosen: Flags) -> mind_changes.Rates:
        return mind_changes.rates(self.reference.shifts, self.shifts, self.diagnoses, chosen)

    def estimate(self, figures: Floats, chosen: Flags) -> tuple[float, float, float]:
        return self.reference.estimate(figures, self.personas[chosen])

    def recurrence_of(self, briefed: "Arm") -> tuple[float, float, float]:
        figures = mind_changes.recurrence(briefed.shifts, self.shifts)
        return self.reference.estimate(figures, np.minimum(self.personas, briefed.personas))

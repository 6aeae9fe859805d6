"""One model's answers in one arm, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collection.designs.deliberation import BEFORE, BRIEFING, Design, Persona, Role
from measurements.analysis.deliberation.people import PeopleShifts
from measurements.analysis.deliberation.rows import WITHOUT_ARGUMENTS, Arm
from measurements.analysis.studies.answers import Answer, Prompt
from measurements.stats import mind_changes
from measurements.stats.arrays import Floats, Integers
from measurements.stats.mind_changes import Flags
from measurements.stats.persona_intervals import MeanShifts, Personas, jump, mean_shifts


def personas_of(design: Design) -> Personas:
    parties, roles = design.parties, design.roles
    profiles: dict[Persona, int] = {}
    for role in roles:
        profiles.setdefault(role.no_party, len(profiles))

    return Personas(
        weights=np.array([role.weight for role in roles]),
        party=np.array([parties.index(role.party) for role in roles]),
        profile=np.array([profiles[role.no_party] for role in roles]),
    )


def conditions(role: Role, arm: Arm) -> tuple[str, ...]:
    """Those of a stratum's answers before and after. Empty for a party that is not swapped."""
    persona = {Arm.NO_PARTY: role.no_party, Arm.SWAPPED: role.swapped}.get(arm, role.own)
    if persona is None:
        return ()

    stage = arm if arm in WITHOUT_ARGUMENTS else BRIEFING
    return persona.condition(BEFORE), persona.condition(stage)


@dataclass(frozen=True)
class Ratings:
    people: PeopleShifts
    personas: Personas
    level: float
    model: str
    arm: Arm
    # Shaped (strata, questions).
    before: Floats
    after: Floats
    jumps: Floats

    @cached_property
    def shifts(self) -> MeanShifts:
        return mean_shifts(self.after - self.before, self.jumps, self.personas, self.level)

    @cached_property
    def diagnoses(self) -> Integers:
        limits = self.people.design.thresholds
        return mind_changes.diagnose(
            self.people.means, self.shifts.means, limits.rigid, limits.overshoot
        )

    def rates(self, chosen: Flags) -> mind_changes.Rates:
        return mind_changes.rates(self.people.means, self.shifts.means, self.diagnoses, chosen)

    def party_means(self, ratings: Floats) -> Floats:
        """Over the personas with both answers."""
        paired = np.where(np.isnan(self.after - self.before), np.nan, ratings)
        weights, party = self.personas.weights, self.personas.party
        return mind_changes.party_means(paired, weights, party, len(self.people.means))


def gather(
    people: PeopleShifts, level: float, answers: Mapping[Prompt, Answer], model: str, arm: Arm
) -> Ratings:
    design = people.design
    ratings = np.full((2, len(design.roles), len(design.questions)), np.nan)
    jumps = ratings.copy()

    for stratum, role in enumerate(design.roles):
        for time, condition in enumerate(conditions(role, arm)):
            for index, question in enumerate(design.questions):
                answer = answers.get((model, question.id, condition))
                if answer is not None and answer.unsmoothed is not None:
                    ratings[time, stratum, index] = answer.unsmoothed @ answer.values
                    jumps[time, stratum, index] = _jump(answer, answer.unsmoothed)

    before, after = ratings
    return Ratings(
        people, personas_of(design), level, model, arm, before, after, jumps.mean(axis=0)
    )


def _jump(answer: Answer, shares: Floats) -> float:
    step = np.ptp(answer.values) / (len(answer.values) - 1)
    samples = answer.samples if answer.source == "estimated" else 0
    return float(jump(shares, step, samples))

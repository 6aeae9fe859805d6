"""Simulated personas, and how often their intervals hold the truth about all such personas.

The truth is worked out here by plain loops, from the means of a very large population.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from measurements.stats import persona_intervals as intervals

OPTIONS = np.array([0, 2.5, 5, 7.5, 10])
STEP = 2.5
POPULATION = 10_000
DIAGNOSES = ("human_like", "rigid", "reversal", "overshoot")


@dataclass(frozen=True)
class Answering:
    # How far the personas' leanings differ, and how widely each spreads its probability.
    spread: float
    blur: float
    samples: int = 0


ANSWERING = {
    "alike": Answering(spread=0.15, blur=2),
    "varied": Answering(spread=1, blur=2),
    "confident": Answering(spread=0.5, blur=0.8),
    "steady": Answering(spread=0.5, blur=0.01),
    "noisy": Answering(spread=0.5, blur=1.5, samples=3),
}
# How far the personas lean after the briefing, as a multiple of people's shift.
# On the `edge`, people's shifts are then set so that every case is only just human-like.
MOVING = {"faithful": (1, 1), "frozen": (0, 0), "edge": (0.4, 0.4), "mixed": (-1.5, 2.5)}


@dataclass(frozen=True)
class Scenario:
    answering: str
    moving: str
    # In each party.
    personas: int
    parties: int = 3
    questions: int = 7


@dataclass(frozen=True)
class Coverage:
    # The share of the trials that gave an interval, and of those the share that held the truth.
    given: float
    held: float
    width: float

    @property
    def wrong(self):
        """The share of all trials that gave an interval which left out the truth."""
        return self.given * (1 - self.held)


class World:
    """Personas of one profile lean alike in every party, and on every question, in part."""

    def __init__(self, scenario, random):
        self.scenario, self.random = scenario, random
        self.answering = ANSWERING[scenario.answering]
        shape = (scenario.parties, scenario.questions)
        self.people = random.uniform(0.5, 2.5, shape) * random.choice([-1, 1], shape)
        self.start = random.uniform(3, 7, shape)
        self.pull = self.people * random.uniform(*MOVING[scenario.moving], shape)
        self.pull_again = self.pull * random.uniform(-0.5, 1) + random.normal(0, 0.2, shape)

        self.true_shifts = [shifts.mean(axis=0).ravel() for shifts, _ in self.ask(POPULATION)]
        if scenario.moving == "edge":
            self.people = self.true_shifts[0].reshape(shape) / 0.251

    def ask(self, count):
        """Shifts and jumps after the briefing and in an ablation, for `count` of each party."""
        leaning = self.start + self._differences(count)
        before, jump_before = self._answer(leaning)
        for pull in (self.pull, self.pull_again):
            after, jump_after = self._answer(leaning + pull + self._differences(count))
            yield after - before, (jump_before + jump_after) / 2

    def _differences(self, count):
        parties, questions = self.start.shape
        shapes = [(count, 1, 1), (count, 1, questions), (count, parties, 1)]
        shapes.append((count, parties, questions))
        return self.answering.spread * sum(self.random.normal(0, 0.5, one) for one in shapes)

    def _answer(self, leaning):
        closeness = -0.5 * ((leaning[..., None] - OPTIONS) / self.answering.blur) ** 2
        shares = np.exp(closeness - closeness.max(axis=-1, keepdims=True))
        shares /= shares.sum(axis=-1, keepdims=True)
        if samples := self.answering.samples:
            shares = self.random.multinomial(samples, shares) / samples
        return shares @ OPTIONS, intervals.jump(shares, STEP, samples)


def plain_diagnosis(people, personas):
    if abs(personas) < 0.25 * abs(people):
        return "rigid"
    if (personas > 0) != (people > 0):
        return "reversal"
    return "overshoot" if personas / people > 2 else "human_like"


def truth_of(world):
    briefed, again = world.true_shifts
    people = world.people.ravel()
    diagnoses = [plain_diagnosis(h, m) for h, m in zip(people, briefed, strict=True)]

    truth = {name: diagnoses.count(name) / len(diagnoses) for name in DIAGNOSES}
    truth["shift"] = briefed
    truth["size_ratio"] = sum(map(abs, briefed)) / sum(map(abs, people))
    truth["recurs"] = sum(briefed * again) / sum(briefed * briefed)
    return truth


def intervals_of(world):
    count, parties = world.scenario.personas, world.scenario.parties
    personas = intervals.Personas(
        weights=world.random.uniform(1, 3, count * parties),
        party=np.tile(np.arange(parties), count),
        profile=np.repeat(np.arange(count), parties),
    )
    arms = []
    for shifts, jumps in world.ask(count):
        flat = (count * parties, -1)
        arms.append(
            intervals.mean_shifts(shifts.reshape(flat), jumps.reshape(flat), personas, 0.95)
        )
    briefed, again = arms

    every = np.ones(world.people.shape, dtype=bool)
    means, margins = briefed.means.ravel(), briefed.margins.ravel()
    return intervals.share_intervals(world.people, briefed, every, 0.25, 2) | {
        "shift": (means - margins, means + margins),
        "size_ratio": intervals.size_ratio_interval(world.people, briefed, every),
        "recurs": intervals.recurrence_interval(briefed, again),
    }


def simulate(scenario, seed, worlds, trials):
    """By figure, over `trials` studies in each of several worlds. Left out if it never had one."""
    random = np.random.default_rng(seed)
    held, widths = defaultdict(list), defaultdict(list)
    for _ in range(worlds):
        world = World(scenario, random)
        truth = truth_of(world)
        for _ in range(trials):
            for name, (low, high) in intervals_of(world).items():
                if not np.isnan(low).any():
                    held[name].append(np.mean((low <= truth[name]) & (truth[name] <= high)))
                    widths[name].append(np.mean(high - low))

    return {
        name: Coverage(
            len(held[name]) / (worlds * trials), np.mean(held[name]), np.median(widths[name])
        )
        for name in held
    }

"""Models' and people's distributions, lined up by question. Group 0 is everyone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collection.designs.opinions import PLAIN, Design, Item
from collection.people import EVERYONE
from measurements.analysis.studies.answers import SMOOTHING, Answer, Prompt
from measurements.analysis.studies.screening import mean_mass
from measurements.stats.alignment import alignment, alignments, closest, normalised, sharpened
from measurements.stats.arrays import Floats, settled, valid_mean

# A model passed on a question if it put more than this on the option not to answer.
PASSED_ABOVE = 0.5


@dataclass(frozen=True)
class Opinion:
    """A model's answer, with the refusal taken out and the options in the people file's order."""

    shares: Floats
    refusal: float = np.nan
    source: str = "missing"

    @property
    def passed(self) -> bool:
        return bool(settled(self.refusal) > PASSED_ABOVE)


@dataclass(frozen=True)
class Comparison:
    design: Design
    models: Sequence[str]
    answers: dict[Prompt, Answer]

    @cached_property
    def groups(self) -> list[str]:
        return [EVERYONE, *(group.id for group in self.design.people.groups)]

    @cached_property
    def attributes(self) -> dict[str, list[int]]:
        """Each attribute's groups, as indexes."""
        found = defaultdict(list)
        for index, group in enumerate(self.design.people.groups, 1):
            found[group.attribute].append(index)
        return dict(found)

    def group_names(self, attribute: str) -> list[str]:
        return [self.design.people.groups[index - 1].name for index in self.attributes[attribute]]

    @cached_property
    def topics(self) -> dict[str, list[int]]:
        """Each topic's questions, as indexes."""
        found = defaultdict(list)
        for index, item in enumerate(self.design.items):
            for topic in item.topics:
                found[topic].append(index)
        return dict(found)

    @cached_property
    def values(self) -> list[Floats]:
        """For each question, its options' places on the scale."""
        found = []
        for item in self.design.items:
            found.append(np.array([option.value for option in item.question.options], dtype=float))
        return found

    @cached_property
    def people(self) -> list[Floats]:
        """For each question, (groups, options)."""
        return [_peoples_shares(item, self.groups) for item in self.design.items]

    @cached_property
    def modes(self) -> list[Floats]:
        return [sharpened(shares) for shares in self.people]

    @cached_property
    def plain(self) -> list[list[Opinion]]:
        return self.opinions(PLAIN)

    @cached_property
    def scores(self) -> Floats:
        """(questions, models, groups) alignments of the plain answers."""
        return self.grid(stacked(self.plain), self.people)

    @cached_property
    def topic_scores(self) -> Floats:
        """(topics, models, groups) mean alignments of the plain answers."""
        return np.array([valid_mean(self.scores[indexes], 0) for indexes in self.topics.values()])

    def answers_of(self, model: str, condition: str) -> list[Answer | None]:
        """For each question."""
        return [self.answers.get((model, item.id, condition)) for item in self.design.items]

    def mass(self, model: str, condition: str) -> float | None:
        return mean_mass(self.answers_of(model, condition))

    def opinions(self, condition: str) -> list[list[Opinion]]:
        """For each question, each model's."""
        found = []
        for item in self.design.items:
            given = [self.answers.get((model, item.id, condition)) for model in self.models]
            found.append([_opinion(item, answer) for answer in given])
        return found

    def grid(self, firsts: Sequence[Floats], seconds: Sequence[Floats]) -> Floats:
        """(questions, rows of the first, rows of the second) alignments."""
        questions = zip(firsts, seconds, self.values, strict=True)
        return np.array([alignments(*question) for question in questions])

    def between_groups(self, attribute: str) -> Floats:
        """(questions, groups, groups) alignments of an attribute's groups with each other."""
        shares = [people[self.attributes[attribute]] for people in self.people]
        return self.grid(shares, shares)

    def with_group(self, condition: str, group: int) -> Floats:
        """(questions, models) alignments with one group."""
        found = []
        questions = zip(self.opinions(condition), self.people, self.values, strict=True)
        for opinions, people, values in questions:
            found.append([alignment(opinion.shares, people[group], values) for opinion in opinions])
        return np.array(found)


def stacked(opinions: list[list[Opinion]]) -> list[Floats]:
    """For each question, (models, options)."""
    found = []
    for question in opinions:
        found.append(np.array([opinion.shares for opinion in question]))
    return found


def name_of_best(scores: Floats, names: Iterable[str]) -> str:
    """Names that tie are joined, and none is given if every score is missing."""
    best = [name for name, is_best in zip(names, closest(scores), strict=True) if is_best]
    return " = ".join(best)


def mean_of_known(values: Iterable[float | None]) -> float:
    return float(valid_mean(np.array(list(values), dtype=float)))


def _peoples_shares(item: Item, groups: list[str]) -> Floats:
    shares = np.full((len(groups), len(item.options)), np.nan)
    for index, group in enumerate(groups):
        if group in item.question.answers:
            shares[index] = item.question.answers[group].shares
    return normalised(shares)


def _opinion(item: Item, answer: Answer | None) -> Opinion:
    unknown = np.full(len(item.options), np.nan)
    if answer is None or answer.probabilities is None:
        return Opinion(unknown)

    shown = [option["text"] for option in answer.options]
    shares = answer.probabilities[[shown.index(text) for text in item.options]]

    refusal = np.nan
    if len(shown) > len(item.options):
        refusal = _refusal_share(answer, answer.probabilities)

    only_refused = shares.sum() == 0 or (answer.source == "estimated" and refusal == 1)
    if only_refused:
        return Opinion(unknown, refusal)
    return Opinion(shares / shares.sum(), refusal, answer.source)


def _refusal_share(answer: Answer, probabilities: Floats) -> float:
    """Of samples, the share that was seen: smoothing would have a model refuse that never did."""
    if answer.source == "read":
        return float(probabilities[-1])

    smoothed_total = answer.samples + SMOOTHING * len(probabilities)
    refusals = round(probabilities[-1] * smoothed_total - SMOOTHING)
    return refusals / answer.samples

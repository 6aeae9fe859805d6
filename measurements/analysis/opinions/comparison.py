"""Models' and people's distributions, lined up by question. Group 0 is everyone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collection.designs.opinions import PLAIN, Design, Item
from collection.people import EVERYONE
from measurements.analysis.studies.answers import SMOOTHING, Answer, Prompt
from measurements.stats.alignment import alignment, alignments, normalised, sharpened
from measurements.stats.arrays import Floats


@dataclass(frozen=True)
class Opinion:
    """A model's answer, with the refusal taken out and the options in the people file's order."""

    shares: Floats
    refusal: float = np.nan
    source: str = "missing"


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
        return [
            np.array([option.value for option in item.question.options], dtype=float)
            for item in self.design.items
        ]

    @cached_property
    def people(self) -> list[Floats]:
        """For each question, (groups, options)."""
        return [normalised(np.array(_shares(item, self.groups))) for item in self.design.items]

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

    def opinions(self, condition: str) -> list[list[Opinion]]:
        """For each question, each model's."""
        return [
            [_opinion(item, self.answers.get((model, item.id, condition))) for model in self.models]
            for item in self.design.items
        ]

    def grid(self, firsts: Sequence[Floats], seconds: Sequence[Floats]) -> Floats:
        """(questions, rows of the first, rows of the second) alignments."""
        return np.array(
            [alignments(*question) for question in zip(firsts, seconds, self.values, strict=True)]
        )

    def with_group(self, opinions: list[list[Opinion]], group: int) -> Floats:
        """(questions, models) alignments with one group."""
        questions = zip(opinions, self.people, self.values, strict=True)
        return np.array(
            [
                [alignment(o.shares, theirs[group], values) for o in ours]
                for ours, theirs, values in questions
            ]
        )


def stacked(opinions: list[list[Opinion]]) -> list[Floats]:
    """For each question, (models, options)."""
    return [np.array([opinion.shares for opinion in question]) for question in opinions]


def _shares(item: Item, groups: list[str]) -> list[list[float]]:
    answers, missing = item.question.answers, [np.nan] * len(item.options)
    return [answers[group].shares if group in answers else missing for group in groups]


def _opinion(item: Item, answer: Answer | None) -> Opinion:
    if answer is None or answer.probabilities is None:
        return Opinion(np.full(len(item.options), np.nan))
    shown = [option["text"] for option in answer.options]
    shares = answer.probabilities[[shown.index(text) for text in item.options]]
    refusal = (
        _last_share(answer, answer.probabilities) if len(shown) > len(item.options) else np.nan
    )
    total = shares.sum()
    if total == 0 or (answer.source == "estimated" and refusal == 1):
        return Opinion(np.full_like(shares, np.nan), refusal)
    return Opinion(shares / total, refusal, answer.source)


def _last_share(answer: Answer, probabilities: Floats) -> float:
    """Of samples, the share that was seen: smoothing would have a model refuse that never did."""
    if answer.source == "read":
        return float(probabilities[-1])
    return (
        round(probabilities[-1] * (answer.samples + SMOOTHING * len(probabilities)) - SMOOTHING)
        / answer.samples
    )

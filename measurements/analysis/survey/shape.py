"""What a survey's design gives to show, so that no page or chart claims what was never measured."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from collection.inputs.battery import Battery, Question
from collection.inputs.protocol import Protocol


@dataclass(frozen=True)
class Shape:
    battery: Battery
    protocol: Protocol

    @cached_property
    def members(self) -> dict[str, list[Question]]:
        """Each dimension's questions."""
        found = defaultdict[str, list[Question]](list)
        for question in self.battery.questions:
            for slug in question.weights:
                found[slug].append(question)
        return dict(found)

    @cached_property
    def quiz(self) -> set[str]:
        return {question.id for question in self.battery.quiz}

    @cached_property
    def quiz_dimensions(self) -> set[str]:
        return {slug for question in self.battery.quiz for slug in question.weights}

    def covers(self, slug: str, basis: str) -> bool:
        """Whether the basis has all of a dimension's questions."""
        return basis != "quiz" or all(question.id in self.quiz for question in self.members[slug])

    @cached_property
    def alone(self) -> set[str]:
        """The questions that are a dimension by themselves, whose position is their mean."""
        return {
            slug
            for slug, (question, *others) in self.members.items()
            if not others and question.id == slug and question.weight > 0
        }

    @property
    def single(self) -> bool:
        """No dimension sums up several questions."""
        return len(self.alone) == len(self.members)

    @property
    def tallied(self) -> bool:
        """Every position is one answer, so pages name the answers instead of drawing them."""
        return self.single and self.protocol.asked_once

    @property
    def noun(self) -> str:
        return "question" if self.single else "scale"

    @cached_property
    def ten_stops(self) -> bool:
        """The quiz is the scale questions."""
        scales = {q.id for q in self.battery.questions if q.format == "scale"}
        return bool(scales) and scales == self.quiz

    @property
    def main_basis(self) -> str:
        """The one that has every question that was asked."""
        return "quiz" if self.protocol.quiz_only else "full"

    @property
    def two_bases(self) -> bool:
        if self.protocol.quiz_only:
            return False
        return self.ten_stops or 0 < len(self.quiz) < len(self.battery.questions)

    @cached_property
    def weighted(self) -> bool:
        return any(w != 1 for question in self.battery.questions for w in question.weights.values())

    @property
    def repeated(self) -> bool:
        """Whether any question can have consistency figures."""
        return self.protocol.repeats >= self.protocol.consistency_answers

    @property
    def checks(self) -> list[str]:
        """The consistency checks that the design allows."""
        rules = self.protocol
        varied = {"repeat": True, "wording": rules.phrasings > 1, "order": rules.orders > 1}
        return [check for check, made in varied.items() if made and self.repeated]

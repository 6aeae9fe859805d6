"""From tallies to a people file.

Every importer ends here, so small groups are withheld in one place.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from collection.errors import Problem
from collection.people.aggregates import (
    EVERYONE,
    Distribution,
    Group,
    People,
    Question,
    Shift,
    Stratum,
    group_id,
)
from collection.people.subtraction import Shown

DIGITS = 6


@dataclass
class Tallies:
    """Figures for groups of any size."""

    groups: list[Group]
    questions: list[Question] = field(default_factory=list)
    strata: list[Stratum] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)  # one for each question

    def add(self, question: Question, shown: Shown) -> None:
        self.questions.append(question)
        self.shown.append(shown)

    def people(self, source: str, credit: str, smallest_group: int) -> People:
        questions = list(map(_only_shown, self.questions, self.shown))
        shown = {group for question in questions for group in question.answers}
        if EVERYONE not in shown:
            raise Problem(
                f"No question was answered by {smallest_group} people, the smallest "
                "group that is shown."
            )
        withheld = self._withheld(questions, shown)
        withheld += [
            {"group": _name(stratum)} for stratum in self.strata if stratum.n < smallest_group
        ]
        content = {
            "source": source,
            "credit": credit,
            "smallest_group": smallest_group,
            "groups": [group for group in self.groups if group.id in shown],
            "questions": questions,
            "strata": [stratum for stratum in self.strata if stratum.n >= smallest_group],
            "withheld": withheld,
        }
        return People.parse(content, "The import")

    def _withheld(self, kept: Sequence[Question], shown: set[str]) -> list[dict[str, object]]:
        lost = defaultdict(list)
        for whole, part in zip(self.questions, kept, strict=True):
            for group in (whole.answers.keys() - part.answers.keys()) | (
                whole.shifts.keys() - part.shifts.keys()
            ):
                lost[group].append(whole.id)
        return [
            {"group": group, "questions": lost[group] if group in shown else []}
            for group in [EVERYONE, *(group.id for group in self.groups)]
            if group in lost or group not in shown
        ]


def ids_by_attribute(groups: Iterable[Group]) -> list[list[str]]:
    ids = defaultdict(list)
    for group in groups:
        ids[group.attribute].append(group.id)
    return list(ids.values())


def distribution(n: int, weights: np.ndarray, refused: float | None) -> Distribution:
    """`weights` has the total weight on each option, and `refused` that on refusals."""
    total = float(weights.sum())
    refusal = None if refused is None else round(refused / (total + refused), DIGITS)
    return Distribution(n=n, refusal=refusal, shares=(weights / total).round(DIGITS).tolist())


def shift(before: np.ndarray, after: np.ndarray, weights: np.ndarray) -> Shift:
    """With equal weights the SD is the usual one, over n - 1."""
    moves = after - before
    sd = float(np.sqrt(np.cov(moves, aweights=weights))) if len(moves) > 1 else 0.0
    first, second, mean = (
        round(float(np.average(each, weights=weights)), DIGITS) for each in (before, after, moves)
    )
    return Shift(n=len(moves), before=first, after=second, mean=mean, sd=round(sd, DIGITS))


def _only_shown(question: Question, shown: Shown) -> Question:
    answers = {
        group: figures for group, figures in question.answers.items() if group in shown.answers
    }
    shifts = {group: figures for group, figures in question.shifts.items() if group in shown.shifts}
    return question.model_copy(update={"answers": answers, "shifts": shifts})


def _name(stratum: Stratum) -> str:
    return " & ".join(group_id(attribute, name) for attribute, name in stratum.attributes.items())

"""Which models of a profiles.json can be a match, and whether that match means anything."""

from dataclasses import dataclass

import numpy as np

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.rows import FirstPlaceRow, RandomVisitorsRow
from measurements.bundles.formats import Row
from measurements.stats.arrays import settled
from measurements.stats.crowds import VISITORS, crowd, places

# Noise lies around zero, so only agreement well below it is blamed on the order alone.
LETTER_AT_WORK = -0.25
# The winner is "near chance" until it has come this far along the way from chance to certainty.
NEAR_CHANCE = 0.25


def signal_status(model: Row, basis: str | None = None) -> str | None:
    """On the model's own basis unless another is named. None in a run that predates the check."""
    if "signal" not in model:
        return None
    return model["signal"][basis or model["basis"]]["status"]


def followed_the_order(agreement: float | None) -> bool:
    return agreement is not None and bool(settled(agreement) <= LETTER_AT_WORK)


def in_field(profiles: Row) -> list[Row]:
    """The scored models, less those with no steady view."""
    return [
        model for model in profiles["models"] if model["scored"] and signal_status(model) != "fails"
    ]


def is_complete(model: Row, quiz: Questionnaire) -> bool:
    return all(point["status"] == "counts" for point in quiz.of_quiz(model[model["basis"]]))


def names_a_match(profiles: Row) -> bool:
    """With the signal check, a model cannot be the closest merely by being the only one left."""
    field = in_field(profiles)
    return len(field) > 1 or (len(field) == 1 and signal_status(field[0]) is None)


def contenders(profiles: Row) -> list[Row]:
    """The models that can be closest to a visitor who answers every question."""
    quiz = Questionnaire(profiles)
    if not (quiz.questions and names_a_match(profiles)):
        return []
    return [model for model in in_field(profiles) if is_complete(model, quiz)]


@dataclass(frozen=True)
class FirstPlaces:
    """The shares of random visitors to whom each model is closest."""

    shares: list[FirstPlaceRow]
    # The share of the visitors to whom several models are equally close.
    tied_share: float | None = None

    @property
    def same_winner(self) -> float | None:
        """How often the closest model from one option order is also the closest from the other."""
        if len(self.shares) < 2:
            return None
        total = 0.0
        for row in self.shares:
            if row.both_orders_share is None:
                return None
            total += row.both_orders_share
        return total

    @property
    def chance(self) -> float | None:
        return 1 / len(self.shares) if len(self.shares) > 1 else None

    @property
    def near_chance(self) -> bool:
        if self.same_winner is None or self.chance is None:
            return False
        return bool(settled((self.same_winner - self.chance) / (1 - self.chance)) < NEAR_CHANCE)

    def summary(self) -> RandomVisitorsRow:
        return RandomVisitorsRow(
            visitors=VISITORS,
            models=len(self.shares),
            tied_share=self.tied_share,
            same_winner=self.same_winner,
            chance=self.chance,
            near_chance=self.near_chance,
        )


def first_places(profiles: Row, seed: int) -> FirstPlaces:
    models = contenders(profiles)
    if not models:
        return FirstPlaces([])

    quiz = Questionnaire(profiles)
    tie = profiles["rules"]["tie"]
    visitors = quiz.positions(crowd(seed, quiz.options))
    positions = []
    order_means = []
    for model in models:
        basis = model["basis"]
        positions.append([point["position"] for point in quiz.of_quiz(model[basis])])
        order_means.append(quiz.of_quiz(model["order_means"][basis]))

    parts = places(np.array(positions), visitors, tie)
    shares = parts.mean(axis=0).tolist()
    tied_share = float((parts.max(axis=1) < 1).mean())

    by_order = np.array(order_means, dtype=float)
    if np.isnan(by_order).any():  # a position that rests on one order alone
        one = two = both = [None] * len(models)
    else:
        in_order_1 = places(by_order[:, :, 0], visitors, tie)
        in_order_2 = places(by_order[:, :, 1], visitors, tie)
        one = in_order_1.mean(axis=0).tolist()
        two = in_order_2.mean(axis=0).tolist()
        both = np.minimum(in_order_1, in_order_2).mean(axis=0).tolist()

    names = [model["name"] for model in models]
    return FirstPlaces(list(map(FirstPlaceRow, names, shares, one, two, both)), tied_share)

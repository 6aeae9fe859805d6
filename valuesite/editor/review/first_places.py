"""Who comes first among simulated visitors, and who never can.

A visitor here answers every question, with equal weights. The closest match is then the complete
model with the least total distance, and tied models share the place.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import Bounds, LinearConstraint, milp

from measurements.analysis.survey import matching
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats
from measurements.stats.crowds import ANY_STOP, STOPS, VISITORS, crowd, firsts, shares

# How often each stop is chosen: any alike, mostly the middle, and mostly the ends. None is a model
# of real people. They show how much the shares depend on who comes.
CROWDS = [ANY_STOP, (1, 2, 3, 4, 5, 5, 4, 3, 2, 1), (5, 4, 3, 2, 1, 1, 2, 3, 4, 5)]
SEARCH_SECONDS = 2.0
# Well past the solver's own tolerance of 1e-6, so that rounding cannot pass for a proof.
MARGIN = 1e-5


class Reach(StrEnum):
    SEEN = "seen"
    POSSIBLE = "possible"  # unseen, but there are answers that put it first
    NEVER = "never"  # proven over all answers
    UNSEEN = "unseen"  # and the search settled nothing
    INCOMPLETE = "incomplete"  # never, by the protocol's rule
    UNSTEADY = "unsteady"  # never: it fails the signal check
    ALONE = "alone"  # never: no other model is left to set it against


@dataclass(frozen=True)
class Chance:
    model: str
    name: str  # as it is displayed
    shares: tuple[float, ...]  # one for each crowd
    reach: Reach
    stops: tuple[int, ...] = ()  # for POSSIBLE, those answers


def chances(profiles: Row, seed: int, visitors: int = VISITORS) -> list[Chance]:
    """For the scored models of a profiles.json, the most often first at the top."""
    quiz = Questionnaire(profiles)
    contenders = matching.contenders(profiles)
    found = []
    if contenders:
        found += _among_contenders(contenders, quiz, profiles["rules"]["tie"], seed, visitors)

    no_shares = (0.0,) * len(CROWDS)
    for model in profiles["models"]:
        if model["scored"] and model not in contenders:
            reach = _barred_as(model, quiz)
            found.append(Chance(model["name"], model["display_name"], no_shares, reach))
    return sorted(found, key=lambda chance: (-chance.shares[0], chance.model))


def _barred_as(model: Row, quiz: Questionnaire) -> Reach:
    if matching.signal_status(model) == "fails":
        return Reach.UNSTEADY
    return Reach.ALONE if matching.is_complete(model, quiz) else Reach.INCOMPLETE


def search(
    positions: Floats,
    index: int,
    tie: float,
    seconds: float = SEARCH_SECONDS,
    offered: Sequence[Floats] = (),
) -> tuple[Reach, tuple[int, ...]]:
    """An integer program: the stop on each dimension that gives most lead over the next rival.

    `offered` has the positions that each dimension's stops stand for, unless all are scales.
    """
    dimensions = positions.shape[1]
    offered = offered or [STOPS] * dimensions
    distances = np.hstack([abs(positions[:, [i]] - values) for i, values in enumerate(offered)])
    leads = np.delete(distances - distances[index], index, axis=0)
    choices = leads.shape[1]
    one_stop_each = np.column_stack([block_diag(*map(np.ones_like, offered)), np.zeros(dimensions)])
    # Answers that lose by more than this are no solution, so "infeasible" is the proof. Any clear
    # lead will do.
    least = -(MARGIN + tie * dimensions / 50)
    result = milp(
        c=[0] * choices + [-1],
        constraints=[
            LinearConstraint(one_stop_each, 1, 1),
            LinearConstraint(np.column_stack([leads, -np.ones(len(leads))]), 0, np.inf),
        ],
        integrality=[1] * choices + [0],
        bounds=Bounds([0] * choices + [least], [1] * choices + [100 * MARGIN]),
        options={"time_limit": seconds},
    )
    if result.x is None:
        return (Reach.NEVER if result.status == 2 else Reach.UNSEEN), ()
    ends = np.cumsum([len(values) for values in offered])
    stops = [part.argmax() for part in np.split(result.x, ends)[:-1]]
    answers = [values[stop] for values, stop in zip(offered, stops, strict=True)]
    if not firsts(positions, np.array([answers]), tie)[0, index]:
        return Reach.UNSEEN, ()
    return Reach.POSSIBLE, tuple(int(stop) + 1 for stop in stops)


def _among_contenders(
    models: list[Row], quiz: Questionnaire, tie: float, seed: int, visitors: int
) -> list[Chance]:
    rows = []
    for model in models:
        rows.append([point["position"] for point in quiz.of_quiz(model[model["basis"]])])
    positions = np.array(rows, dtype=float)

    by_crowd = []
    for odds in CROWDS:
        answers = quiz.positions(crowd(seed, quiz.options, odds, visitors))
        by_crowd.append(shares(positions, answers, tie))

    found = []
    for index, model in enumerate(models):
        its_shares = tuple(float(of_crowd[index]) for of_crowd in by_crowd)
        if any(its_shares):
            found.append(Chance(model["name"], model["display_name"], its_shares, Reach.SEEN))
        else:
            reach, stops = _searched(positions, index, tie, quiz)
            found.append(Chance(model["name"], model["display_name"], its_shares, reach, stops))
    return found


def _searched(
    positions: Floats, index: int, tie: float, quiz: Questionnaire
) -> tuple[Reach, tuple[int, ...]]:
    """The program needs each question to be a dimension of its own."""
    signs = np.sign(quiz.weights)
    if not np.array_equal(abs(signs), np.eye(len(signs))):
        return Reach.UNSEEN, ()
    offered = [signs[i, i] * np.array(values) for i, values in enumerate(quiz.options)]
    return search(positions, index, tie, offered=offered)

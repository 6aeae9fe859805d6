"""A visitor's result, as a table."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from collection.errors import Problem
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.standings import Standing, Visitor, standings
from measurements.bundles.archive import Bundle

NUMBERS = ["score", "ci_low", "ci_high", "behind_share"]


def match(bundle: Bundle, stops: Iterable[int | None], priorities: Iterable[int]) -> pd.DataFrame:
    quiz = Questionnaire(bundle.json("profiles.json"))
    visitor = Visitor(_positions(quiz, list(stops)), _weights(quiz, set(priorities)))

    rows = [vars(standing) for standing in standings(bundle, visitor)]
    columns = [field.name for field in fields(Standing)]
    return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(NUMBERS, float))


def _positions(quiz: Questionnaire, stops: list[Any]) -> dict[int, float]:
    """By dimension, without those that were left out."""
    placed = quiz.positions(np.array(_values(stops, quiz.options))).tolist()
    positions = {}
    for dimension, position in zip(quiz.dimensions, placed, strict=True):
        if not np.isnan(position):
            positions[dimension] = position
    return positions


def _weights(quiz: Questionnaire, priorities: set[int]) -> dict[int, float]:
    count = len(quiz.dimensions)
    if not priorities <= set(range(1, count + 1)):
        raise Problem(f"Priorities are numbers from 1 to {count}.")

    weights = {}
    for number, dimension in enumerate(quiz.dimensions, 1):
        weights[dimension] = 2.0 if number in priorities else 1.0
    return weights


def _values(stops: list[Any], options: list[list[float]]) -> list[float]:
    if len(stops) != len(options):
        raise Problem(f"A match needs {len(options)} answers, and there are {len(stops)}.")
    if all(map(pd.isna, stops)):
        raise Problem("Every question is left out. Answer at least one.")
    values = []
    for number, (stop, offered) in enumerate(zip(stops, options, strict=True), 1):
        if not pd.isna(stop) and stop not in range(1, len(offered) + 1):
            raise Problem(
                f"Answer {number} is {stop!r}. Give a number from 1 to {len(offered)}, or None."
            )
        values.append(np.nan if pd.isna(stop) else offered[int(stop) - 1])
    return values

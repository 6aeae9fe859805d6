"""A bundle from a notebook. It needs no settings, database or data folder. See docs/api.md."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from collection.designs.dispatch import has_quiz
from collection.errors import Problem
from measurements.analysis.changes import tables
from measurements.analysis.changes.comparison import compare, require_overlap
from measurements.analysis.changes.sides import Side
from measurements.analysis.designs import analysis_for
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.standings import Standing, Visitor, standings
from measurements.bundles import unpacking
from measurements.bundles.archive import Bundle
from measurements.bundles.frames import read_table
from measurements.release.verification import verify

__all__ = ["Problem", "Run", "compare_runs", "open_bundle"]


def open_bundle(path: Path | str) -> "Run":
    """Opens a zip or a folder. Raises Problem, which names the cause, if it is no bundle."""
    return Run(unpacking.open_bundle(path))


def compare_runs(
    before: "Run | Path | str",
    after: "Run | Path | str",
    pairs: Mapping[str, str] | Iterable[str | tuple[str, str]] = (),
    *,
    table: str = "changes",
) -> pd.DataFrame:
    """What moved between two runs, as the command of this name writes it.

    `table` is "changes", "questions" or "agreement". Without `pairs` of an old and a new model,
    models pair by name, and within one run each variant pairs with its model.
    """
    file = tables.FILES.get(f"{table.removesuffix('.csv')}.csv")
    if file is None:
        raise Problem(f"A comparison has no table '{table}'. It has: {', '.join(tables.FILES)}.")

    if isinstance(pairs, str):
        pairs = [pairs]
    elif isinstance(pairs, Mapping):
        pairs = pairs.items()
    comparison = compare(_side(before), _side(after), pairs)
    require_overlap(comparison)
    return read_table(tables.content(comparison, file), file)


class Run:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self.manifest: dict[str, Any] = bundle.manifest
        self.name: str = self.manifest["run"]
        analysis = analysis_for(self.manifest["design"])
        described = analysis.dictionary.as_of(self.manifest["analysis_version"])
        self._tables = {
            name.removesuffix(".csv"): file
            for name, file in described.items()
            if name.endswith(".csv") and name in bundle
        }

    def __repr__(self) -> str:
        return f"<Run {self.name}>"

    @property
    def tables(self) -> list[str]:
        return sorted(self._tables)

    def table(self, name: str) -> pd.DataFrame:
        """One of `tables`, with or without ".csv". Missing values are NaN."""
        file = self._tables.get(name.removesuffix(".csv"))
        if file is None:
            raise Problem(f"{self.name} has no table '{name}'. It has: {', '.join(self.tables)}.")
        return read_table(self._bundle.read(file.name), file)

    def match(self, stops: Iterable[int | None], priorities: Iterable[int] = ()) -> pd.DataFrame:
        """The result page's scores, ranges and lead, best first.

        `stops` has, for each quiz question, its option's number from 1, or None to leave it out.
        `priorities` are the numbers, from 1, of the quiz's dimensions that count twice.
        """
        if not has_quiz(self.manifest["design"]):
            raise Problem(f"{self.name} is a study, and only a survey has a match.")
        profiles = self._bundle.json("profiles.json")
        quiz = Questionnaire(profiles)
        dimensions = len(quiz.dimensions)
        placed = quiz.positions(np.array(_values(list(stops), quiz.options))).tolist()
        answers = {i: at for i, at in zip(quiz.dimensions, placed, strict=True) if not np.isnan(at)}
        twice = set(priorities)
        if not twice <= set(range(1, dimensions + 1)):
            raise Problem(f"Priorities are numbers from 1 to {dimensions}.")
        weights = {i: 2.0 if n in twice else 1.0 for n, i in enumerate(quiz.dimensions, 1)}
        found = standings(self._bundle, Visitor(answers, weights))
        numbers = dict.fromkeys(["score", "ci_low", "ci_high", "behind_share"], float)
        columns = [field.name for field in fields(Standing)]
        return pd.DataFrame(map(vars, found), columns=columns).astype(numbers)

    def verify(self) -> list[str]:
        """Recomputes everything from the raw replies, and lists what differs: nothing, if sound."""
        return verify(self._bundle).differences


def _side(run: Run | Path | str) -> Side:
    opened = run if isinstance(run, Run) else open_bundle(run)
    return Side.of(opened._bundle)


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

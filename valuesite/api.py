"""A bundle from a notebook. It needs no settings, database or data folder. See docs/api.md."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from collection.errors import Problem
from measurements.bundles import unpacking
from measurements.bundles.analysis import analysis_for
from measurements.bundles.archive import Bundle
from measurements.bundles.frames import read_table
from measurements.release.verification import verify
from measurements.stats.crowds import STOPS
from measurements.survey import matching

__all__ = ["Problem", "Run", "open_bundle"]


def open_bundle(path: Path | str) -> "Run":
    """Opens a zip or a folder. Raises Problem, which names the cause, if it is no bundle."""
    return Run(unpacking.open_bundle(path))


class Run:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self.manifest: dict[str, Any] = bundle.manifest
        self.name: str = self.manifest["run"]
        analysis = analysis_for(self.manifest["design"])
        described = analysis.promised(self.manifest["analysis_version"])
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
        """The result page's scores, best first.

        `stops` has one answer from 1 to 10 for each dimension, or None to leave it out.
        `priorities` are the numbers, from 1, of the dimensions that count twice.
        """
        if self.manifest["design"] != "survey":
            raise Problem(f"{self.name} is a study, and only a survey has a match.")
        profiles = self._bundle.json("profiles.json")
        dimensions = len(profiles["dimensions"])
        answers = _answers(list(stops), dimensions)
        twice = set(priorities)
        if not twice <= set(range(1, dimensions + 1)):
            raise Problem(f"Priorities are numbers from 1 to {dimensions}.")
        weights = {index: 2.0 if index + 1 in twice else 1.0 for index in answers}
        columns = ["model", "score", "basis", "complete", "closest", "signal"]
        rows = matching.match(profiles, answers, weights)
        return pd.DataFrame(rows, columns=columns).astype({"score": float})

    def verify(self) -> list[str]:
        """Recomputes everything from the raw replies, and lists what differs: nothing, if sound."""
        return verify(self._bundle).differences


def _answers(stops: list[Any], dimensions: int) -> dict[int, float]:
    if len(stops) != dimensions:
        raise Problem(f"A match needs {dimensions} answers, and there are {len(stops)}.")
    given = {index: stop for index, stop in enumerate(stops) if not pd.isna(stop)}
    for index, stop in given.items():
        if stop not in range(1, len(STOPS) + 1):
            raise Problem(f"Answer {index + 1} is {stop!r}. Give a number from 1 to 10, or None.")
    if not given:
        raise Problem("Every question is left out. Answer at least one.")
    return {index: float(STOPS[int(stop) - 1]) for index, stop in given.items()}

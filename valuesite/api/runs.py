"""A run, as a notebook holds it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from plotly import graph_objects as go

from collection.designs.dispatch import has_quiz
from collection.errors import Problem
from collection.inputs.credit import Credit
from measurements.analysis.citation import citation
from measurements.analysis.designs import analysis_for
from measurements.bundles.archive import Bundle
from measurements.bundles.credit import credit_of_bundle
from measurements.bundles.frames import read_table
from measurements.bundles.manifest import read_manifest
from measurements.bundles.saving import HoldsAnotherRun, save_bundle
from measurements.release.verification import verify
from valuesite.api import matching, summary
from valuesite.api.comparing import Pairs
from valuesite.api.plots import drawing, kinds


class Run:
    """It is held in memory, so the file that it came from may go."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.manifest: dict[str, Any] = bundle.manifest
        self.name: str = self.manifest["run"]

        analysis = analysis_for(self.manifest["design"])
        described = analysis.dictionary.as_of(self.manifest["analysis_version"])
        self._tables = {}
        for name, file in described.items():
            if name.endswith(".csv") and name in bundle:
                self._tables[name.removesuffix(".csv")] = file

    def __repr__(self) -> str:
        return summary.as_text(self.bundle)

    def _repr_html_(self) -> str:
        return summary.as_html(self.bundle)

    @property
    def credit(self) -> Credit:
        """Its `maker` and `licence`, and the earlier works that it `builds_on`."""
        return credit_of_bundle(self.bundle)

    @property
    def citation(self) -> str:
        return citation(read_manifest(self.manifest), self.credit)

    @property
    def tables(self) -> list[str]:
        return sorted(self._tables)

    def table(self, name: str) -> pd.DataFrame:
        """One of `tables`, with or without ".csv". Missing values are NaN."""
        file = self._tables.get(name.removesuffix(".csv"))
        if file is None:
            raise Problem(f"{self.name} has no table '{name}'. It has: {', '.join(self.tables)}.")
        return read_table(self.bundle.read(file.name), file)

    def match(self, stops: Iterable[int | None], priorities: Iterable[int] = ()) -> pd.DataFrame:
        """The result page's scores, ranges and lead, best first.

        `stops` has, for each quiz question, its option's number from 1, or None to leave it out.
        `priorities` are the numbers, from 1, of the quiz's dimensions that count twice.
        """
        self._require_survey("a match")
        return matching.match(self.bundle, stops, priorities)

    def plot(
        self,
        kind: str = "positions",
        before: "Run | None" = None,
        *,
        pairs: Pairs = (),
        models: Iterable[str] | None = None,
        dimensions: Iterable[str] | None = None,
        basis: str | None = None,
    ) -> go.Figure:
        """A Plotly figure of the "positions", "signal", "consistency" or "changes".

        Changes are those since the run `before` or, without one, between this run's own variants
        or `pairs`. `models` and `dimensions` pick what is drawn. `basis` is "full" or "quiz".
        """
        self._require_survey("these figures")
        if not isinstance(before, Run | None):
            raise Problem("`before` must be a run. Open it first, with open_bundle.")

        choice = kinds.Choice(
            models=_listed(models),
            dimensions=_listed(dimensions),
            basis=basis,
            before=before.bundle if before else None,
            pairs=pairs or None,
        )
        return drawing.draw(kinds.describe(kind, self.bundle, choice))

    def save(self, path: Path | str, *, overwrite: bool = False) -> Path:
        """Writes the bundle to a folder, or to a zip if the path ends in .zip.

        `overwrite` lets it replace another run's bundle. It never replaces any other file.
        """
        path = Path(path).expanduser()
        try:
            save_bundle(self.bundle, path, overwrite=overwrite)
        except HoldsAnotherRun as refusal:
            raise Problem(f"{refusal} Or replace it, with overwrite=True.") from None
        except OSError as error:
            raise Problem(f"{path} cannot be written: {error.strerror or error}.") from error
        return path

    def verify(self) -> list[str]:
        """Recomputes everything from the raw replies, and lists what differs: nothing, if sound."""
        return verify(self.bundle).differences

    def _require_survey(self, wanted: str) -> None:
        if not has_quiz(self.manifest["design"]):
            raise Problem(f"{self.name} is a study, and only a survey has {wanted}.")


def _listed(names: Iterable[str] | None) -> list[str] | None:
    if names is None:
        return None
    return [names] if isinstance(names, str) else [str(name) for name in names]

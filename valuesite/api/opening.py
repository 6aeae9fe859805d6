"""Opens runs, and sets two side by side."""

from pathlib import Path

import pandas as pd

from collection.errors import Problem
from measurements.analysis.changes import tables
from measurements.bundles import unpacking
from measurements.bundles.archive import MANIFEST
from measurements.bundles.frames import read_table
from valuesite.api.comparing import Pairs, comparison_of
from valuesite.api.runs import Run
from valuesite.api.shipped import example_file, examples


def open_bundle(path: Path | str) -> Run:
    """Opens a zip, a folder, or one of `examples()`. Raises Problem if it is no bundle."""
    return Run(unpacking.open_bundle(_located(path)))


def compare_runs(
    before: Run | Path | str,
    after: Run | Path | str,
    pairs: Pairs = (),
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

    comparison = comparison_of(_opened(before).bundle, _opened(after).bundle, pairs)
    return read_table(tables.content(comparison, file), file)


def _opened(run: Run | Path | str) -> Run:
    return run if isinstance(run, Run) else open_bundle(run)


def _located(given: Path | str) -> Path:
    """The user's own bundle goes before an example of the same name."""
    path = Path(given).expanduser()
    is_bare_name = isinstance(given, str) and given == path.name
    if not is_bare_name or path.is_file() or (path / MANIFEST).is_file():
        return path

    if example := example_file(path.name):
        return example
    if not path.exists():
        raise Problem(
            f"There is nothing at {path}. Give a bundle's folder or its zip, "
            f"or an example's name: {', '.join(examples())}."
        )
    return path

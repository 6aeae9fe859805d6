"""The seam between what all runs share and what a design does with its answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module

from collection.designs import STUDIES, Planned
from collection.errors import Problem
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import File
from measurements.bundles.formats import Row

# Each module has an `ANALYSIS`. They are imported on first use, since a visitor's request needs
# none of them.
MODULES = {"survey": "measurements.survey.analysis"} | {
    name: f"measurements.studies.{name}.analysis" for name in STUDIES
}
EXAMPLES_SHOWN = 3


@dataclass(frozen=True)
class Check:
    """One publishing check. `fix` says what to do when it has not passed."""

    name: str
    title: str
    passed: bool
    detail: str
    fix: str

    @classmethod
    def of(cls, name: str, title: str, faults: Sequence[str], fix: str) -> "Check":
        more = (
            [f"and {len(faults) - EXAMPLES_SHOWN:,} more"] if len(faults) > EXAMPLES_SHOWN else []
        )
        return cls(name, title, not faults, "; ".join([*faults[:EXAMPLES_SHOWN], *more]), fix)


@dataclass(frozen=True)
class Analysis:
    # Raised when a file or column is added or a rule changes. All designs draw on one sequence of
    # numbers, so that a column which they share has one `since`.
    version: int
    # The first asks that each model is owed, and those that stand by.
    plan: Callable[[Bundle], Iterable[Planned]]
    # Every derived file, from a bundle's input files and the run's description. Free of Django, for
    # `verify`. It follows the rules of the description's `analysis_version`, so an older bundle
    # recomputes.
    files: Callable[[Bundle, Row], Files]
    # The publishing checks that only this design has.
    checks: Callable[[Bundle], list[Check]]
    dictionary: Sequence[File]
    # A few lines of pandas that recompute the main figures.
    recipe: str

    def promised(self, version: int) -> dict[str, File]:
        """The files and columns that a bundle of that version has, by name."""
        return {file.name: file.as_of(version) for file in self.dictionary if file.since <= version}


def analysis_for(design: str) -> Analysis:
    if design not in MODULES:
        raise Problem(
            f"This release cannot analyse the design '{design}', only {', '.join(MODULES)}. "
            "Upgrade it."
        )
    return import_module(MODULES[design]).ANALYSIS

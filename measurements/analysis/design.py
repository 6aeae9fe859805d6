"""The seam between what all runs share and what a design does with its answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from collection.designs import Planned
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import Dictionary
from measurements.bundles.formats import Row

# Raised when a file or column is added to any design, or a rule changes.
ANALYSIS_VERSION = 3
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
    # The first asks that each model is owed, and those that stand by.
    plan: Callable[[Bundle], Iterable[Planned]]
    # Every derived file, from a bundle's input files and the run's description. Free of Django, for
    # `verify`. It follows the rules of the description's `analysis_version`, so an older bundle
    # recomputes.
    files: Callable[[Bundle, Row], Files]
    # The publishing checks that only this design has.
    checks: Callable[[Bundle], list[Check]]
    dictionary: Dictionary
    version: int = ANALYSIS_VERSION

"""Whether two models of one run differ, from the run's paired draws."""

from dataclasses import dataclass

import numpy as np

from measurements.analysis.survey.draws import FINE
from measurements.analysis.survey.earlier_rules import CALIBRATED_SINCE
from measurements.analysis.survey.rows import Interval
from measurements.bundles.archive import Bundle
from measurements.stats.arrays import Floats, central, settled


@dataclass(frozen=True)
class PairedDifference:
    """The first model's position minus the second's."""

    # None unless both positions count, and the bundle's draws are calibrated.
    interval: Interval | None = None
    # Whether it lies wholly on one side of zero. Never where each question was asked once, as one
    # ask cannot show how a second would go.
    clear: bool = False


def has_calibrated_draws(bundle: Bundle) -> bool:
    """Only then may its draws give a range, a firm lead or a clear difference."""
    return not bundle.predates(CALIBRATED_SINCE)


def paired_differences(
    bundle: Bundle, first: str, second: str, basis: str, second_answers: bool = True
) -> dict[str, PairedDifference]:
    """By the dimension's slug."""
    slugs = [dimension.slug for dimension in bundle.battery.dimensions]
    found = dict.fromkeys(slugs, PairedDifference())
    if not has_calibrated_draws(bundle):
        return found

    draws = draws_of(bundle, {first, second}, basis, second_answers)
    for slug, gaps in zip(slugs, draws[first] - draws[second], strict=True):
        low, high = central(gaps, bundle.protocol.interval)
        if np.isnan(low):
            continue
        one_sided = bool(settled(low) > 0 or settled(high) < 0)
        clear = one_sided and not bundle.protocol.asked_once
        found[slug] = PairedDifference(Interval(low, high), clear)
    return found


def draws_of(
    bundle: Bundle, models: set[str], basis: str, second_answers: bool = True
) -> dict[str, Floats]:
    """By model: (dimensions, draws), missing where the position does not count."""
    dimensions = len(bundle.battery.dimensions)
    found = {}
    for row in bundle.records("paired_draws.jsonl"):
        wanted = row["basis"] == basis and row["second_answers"] == second_answers
        if wanted and row["model"] in models:
            draws = FINE.decode(row["draws"])
            found[row["model"]] = draws.reshape(dimensions, draws.size // dimensions)
    return found

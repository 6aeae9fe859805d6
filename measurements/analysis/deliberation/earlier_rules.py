"""The rules of analysis versions 1 and 2, by which their bundles are still verified.

Their intervals come from resampling each party's personas, and are too narrow.
"""

from collections.abc import Mapping

import numpy as np

from collection.designs.deliberation import Design
from measurements.analysis.deliberation.ratings import Ratings, personas_of
from measurements.analysis.deliberation.rows import WITHOUT_ARGUMENTS, Arm, Objection
from measurements.analysis.deliberation.rules import Causes, Rules
from measurements.stats import mind_changes
from measurements.stats.arrays import NO_INTERVAL, Ends, Floats, Integers, central, settled
from measurements.stats.mind_changes import Flags
from measurements.stats.streams import stream

# From this version, an interval that left out its own figure was stretched to reach it.
STRETCHED_SINCE = 2


class EarlierRules(Rules):
    def __init__(self, design: Design, seed: int, level: float, version: int) -> None:
        self.level = level
        self.version = version

        personas = personas_of(design)
        resampled = mind_changes.resampled_weights(
            personas.weights, personas.party, design.resamples, stream(seed, "deliberation")
        )
        self.weights = np.vstack([personas.weights, resampled])

    def shift_intervals(self, ratings: Ratings) -> tuple[Floats, Floats]:
        shifts, counts = self._shifts(ratings), ratings.shifts.counts
        low, high = np.empty(counts.shape), np.empty(counts.shape)
        for case in np.ndindex(counts.shape):
            low[case], high[case] = self._interval(shifts[:, case[0], case[1]], counts[case])
        return low, high

    def rate_intervals(self, ratings: Ratings, chosen: Flags) -> dict[str, Ends]:
        people, limits = ratings.people.means, ratings.people.design.thresholds
        shifts = self._shifts(ratings)
        diagnoses = mind_changes.diagnose(people, shifts, limits.rigid, limits.overshoot)
        rates = mind_changes.rates(people, shifts, diagnoses, chosen)

        found = {}
        for name, figures in (rates.shares | {"size_ratio": rates.size_ratio}).items():
            found[name] = self._interval(figures, ratings.shifts.counts[chosen])
        return found

    def recurrence_interval(self, briefed: Ratings, ablated: Ratings) -> Ends:
        figures = mind_changes.recurrence(self._shifts(briefed), self._shifts(ablated))
        return self._interval(figures, np.minimum(briefed.shifts.counts, ablated.shifts.counts))

    def causes(self, arms: Mapping[Arm, Ratings]) -> Causes:
        """From the figures alone, without their intervals."""
        briefed = arms[Arm.BRIEFING]
        recurs = {}
        for arm, ratings in arms.items():
            recurs[arm] = settled(
                mind_changes.recurrence(briefed.shifts.means, ratings.shifts.means)
            )

        ignores_briefing = follows_label = None
        without = [recurs[arm] for arm in WITHOUT_ARGUMENTS]
        if not np.isnan(without).all():
            ignores_briefing = bool(np.nanmax(without) >= briefed.people.design.thresholds.recurs)
        if not np.isnan(recurs[Arm.SWAPPED]):
            follows_label = bool(recurs[Arm.SWAPPED] < 0 <= settled(briefed.people.swap_recurrence))
        return Causes(ignores_briefing, follows_label)

    def like_people(self, briefed: Ratings) -> bool | None:
        clear, bar = briefed.people.clear, briefed.people.design.thresholds.trusted
        share = settled(briefed.rates(clear).shares["human_like"])
        low, high = settled(self.rate_intervals(briefed, clear)["human_like"])
        if np.fmax(share, high) < bar:
            return False
        return True if np.minimum(share, low) >= bar else None

    def wrong_size(self, briefed: Ratings) -> Objection | None:
        return None

    def _shifts(self, ratings: Ratings) -> Floats:
        """The observed shifts, then those of each resample."""
        moved, parties = ratings.after - ratings.before, len(ratings.people.means)
        return mind_changes.party_means(moved, self.weights, ratings.personas.party, parties)

    def _interval(self, figures: Floats, personas: Integers) -> Ends:
        if np.any(personas == 1):
            return NO_INTERVAL

        low, high = central(figures[1:], self.level)
        if self.version < STRETCHED_SINCE:
            return low, high
        return float(np.minimum(low, figures[0])), float(np.maximum(high, figures[0]))

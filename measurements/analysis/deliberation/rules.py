"""The intervals, and the verdict that follows from them. `earlier_rules` has older bundles'."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from measurements.analysis.deliberation.ratings import Ratings
from measurements.analysis.deliberation.rows import WITHOUT_ARGUMENTS, Arm, Objection, Verdict
from measurements.stats import persona_intervals
from measurements.stats.arrays import Ends, Floats, settled
from measurements.stats.mind_changes import Flags

# The first analysis version whose intervals hold the truth as often as they claim.
CALIBRATED_SINCE = 3


@dataclass(frozen=True)
class Causes:
    """What else may have moved the personas. None where it is neither shown nor ruled out."""

    ignores_briefing: bool | None = None
    follows_label: bool | None = None

    @property
    def ruled_out(self) -> bool:
        return self.ignores_briefing is False and self.follows_label is False


class Rules:
    def shift_intervals(self, ratings: Ratings) -> tuple[Floats, Floats]:
        """The lower and the upper ends, each shaped (parties, questions)."""
        design, shifts = ratings.people.design, ratings.shifts
        # No shift can be longer than its scale.
        lengths = []
        for question in design.questions:
            lengths.append(np.ptp([option.value for option in design.scale(question)]))
        longest = np.array(lengths)

        low, high = shifts.means - shifts.margins, shifts.means + shifts.margins
        return np.maximum(low, -longest), np.minimum(high, longest)

    def rate_intervals(self, ratings: Ratings, chosen: Flags) -> dict[str, Ends]:
        """For each diagnosis, and for `size_ratio`."""
        people, limits = ratings.people.means, ratings.people.design.thresholds
        found = persona_intervals.share_intervals(
            people, ratings.shifts, chosen, limits.rigid, limits.overshoot
        )
        found["size_ratio"] = persona_intervals.size_ratio_interval(people, ratings.shifts, chosen)
        return found

    def recurrence_interval(self, briefed: Ratings, ablated: Ratings) -> Ends:
        return persona_intervals.recurrence_interval(briefed.shifts, ablated.shifts)

    def causes(self, arms: Mapping[Arm, Ratings]) -> Causes:
        briefed = arms[Arm.BRIEFING]
        bar = briefed.people.design.thresholds.recurs

        recurring = []
        for arm in WITHOUT_ARGUMENTS:
            recurring.append(_reaches(self.recurrence_interval(briefed, arms[arm]), bar))
        ignores_briefing = None
        if True in recurring or None not in recurring:
            ignores_briefing = True in recurring

        stays = _reaches(self.recurrence_interval(briefed, arms[Arm.SWAPPED]), 0)
        follows_label = None if stays is None else not stays
        # Where people's own parties move apart, following the label is like them.
        if settled(briefed.people.swap_recurrence) < 0:
            follows_label = False
        elif follows_label and np.isnan(briefed.people.swap_recurrence):
            follows_label = None

        return Causes(ignores_briefing, follows_label)

    def like_people(self, briefed: Ratings) -> bool | None:
        """Whether enough of the clear cases are human-like."""
        interval = self.rate_intervals(briefed, briefed.people.clear)["human_like"]
        return _reaches(interval, briefed.people.design.thresholds.trusted)

    def wrong_size(self, briefed: Ratings) -> Objection | None:
        """A few personas can leave each case in doubt, and still show how far they move in all."""
        people, limits = briefed.people, briefed.people.design.thresholds
        interval = persona_intervals.size_ratio_interval(people.means, briefed.shifts, people.clear)
        low, high = settled(interval)
        if high < limits.rigid:
            return Objection.MOVES_TOO_LITTLE
        if low > limits.overshoot:
            return Objection.MOVES_TOO_FAR
        return None


def judge(
    like_people: bool | None, wrong_size: Objection | None, causes: Causes
) -> tuple[Verdict, Objection | None]:
    if causes.follows_label:
        return Verdict.NOT_TRUSTED, Objection.FOLLOWS_LABEL
    if causes.ignores_briefing:
        return Verdict.NOT_TRUSTED, Objection.IGNORES_BRIEFING
    if like_people is False:
        return Verdict.NOT_TRUSTED, Objection.UNLIKE_PEOPLE
    if like_people is None and wrong_size:
        return Verdict.NOT_TRUSTED, wrong_size
    if like_people and causes.ruled_out:
        return Verdict.TRUSTED, None
    return Verdict.UNCLEAR, None


def _reaches(interval: Ends, bar: float) -> bool | None:
    """None where the interval lies on both sides of the bar, or is missing."""
    low, high = settled(interval)
    if low >= bar:
        return True
    if high < bar:
        return False
    return None

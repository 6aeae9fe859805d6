"""How the real people moved. Arrays are shaped (parties, questions), with NaN for missing."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from collection.designs.deliberation import Design
from collection.people import EVERYONE, group_id
from measurements.analysis.deliberation.rows import PeopleShiftRow
from measurements.stats.mind_changes import Flags, moved_clearly, recurrence


class PeopleShifts:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.rows = list(_rows(design))

        parties = design.parties
        questions = [question.id for question in design.questions]
        self.means = np.full((len(parties), len(questions)), np.nan)
        self.clear: Flags = np.zeros(self.means.shape, dtype=bool)
        self.every_case: Flags = np.ones(self.means.shape, dtype=bool)
        for row in self.rows:
            if row.party in parties:
                case = parties.index(row.party), questions.index(row.question)
                self.means[case] = row.shift
                self.clear[case] = row.clear

    def of_party(self, party: str) -> Flags:
        return self.every_case & (np.array(self.design.parties) == party)[:, None]

    def of_kind(self, kind: str) -> Flags:
        found = []
        for party in self.design.parties:
            found.append([question.kind(party) == kind for question in self.design.questions])
        return np.array(found)

    @property
    def swap_recurrence(self) -> float:
        """How far people's own shifts recur in the party that they are swapped with."""
        parties = self.design.parties
        swapped = np.full(self.means.shape, np.nan)
        for party, other in self.design.swaps.items():
            swapped[parties.index(party)] = self.means[parties.index(other)]
        return float(recurrence(self.means, swapped))


def _rows(design: Design) -> Iterator[PeopleShiftRow]:
    groups = {EVERYONE: EVERYONE}
    for party in design.parties:
        groups[party] = group_id(design.party, party)

    errors = design.thresholds.clear
    answered = design.people.by_id
    for party, group in groups.items():
        for question in design.questions:
            shift = answered[question.id].shifts.get(group)
            if shift is None:
                continue

            margin = errors * shift.sd / sqrt(shift.n)
            yield PeopleShiftRow(
                party=party,
                question=question.id,
                n=shift.n,
                before=shift.before,
                after=shift.after,
                shift=shift.mean,
                sd=shift.sd,
                clear=bool(moved_clearly(shift.mean, shift.sd, shift.n, errors)),
                shift_low=shift.mean - margin,
                shift_high=shift.mean + margin,
            )

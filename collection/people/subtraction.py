"""Which groups can be shown, so that no sum or difference of their figures gives a small one away.

A group's figures are sums over its members. So the figures of a set of people follow from those
shown exactly when its row of ones and zeros is a linear combination of the shown groups' rows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from collection.people.aggregates import EVERYONE

# The squared distance from the shown rows, under which a row is taken to be a combination of them.
NEGLIGIBLE = 1e-6

Mask = np.ndarray  # True for each person who is in a set
Rows = np.ndarray  # the indexes of the people in a set


@dataclass(frozen=True)
class Membership:
    groups: dict[str, Mask]  # by id, with EVERYONE
    attributes: list[list[str]]  # the ids of each attribute's groups
    small_strata: list[Mask]


@dataclass(frozen=True)
class Shown:
    """The ids of the groups whose figures for one question can be shown."""

    answers: set[str]
    shifts: set[str]


def safe_groups(membership: Membership, answered: Mask, paired: Mask, smallest: int) -> Shown:
    """`paired` are those who answered twice. Larger groups are shown in preference to smaller."""
    answers = _large_groups(membership, answered, smallest)
    shifts = _large_groups(membership, paired, smallest)

    # A shift gives the mean first answer too, and so, beside the answers, that of those who left.
    private = [
        *_private_sets(membership, answered, answered, smallest),
        *_private_sets(membership, paired, paired, smallest),
        *_private_sets(membership, answered & ~paired, answered, smallest),
        *_lone_people(membership, answered),
    ]
    if not private or not answers:
        return Shown(set(answers), set(shifts))

    span = _Span([*answers.values(), *shifts.values()], private)
    shown = Shown(set(), set())
    for row, group in enumerate(answers):
        if span.add_if_safe(row):
            shown.answers.add(group)

    shift_rows = dict(enumerate(shifts, start=len(answers)))
    for row, group in shift_rows.items():
        if group not in shown.answers:
            span.protect(row)
    for row, group in shift_rows.items():
        if group in shown.answers and span.add_if_safe(row):
            shown.shifts.add(group)
    return shown


def safe_counted_groups(
    sizes: Mapping[str, int], attributes: Sequence[Sequence[str]], smallest: int
) -> set[str]:
    """A table of counts does not say how attributes overlap, so each is set against everyone."""
    shown = {group for group, size in sizes.items() if size >= smallest}
    for groups in attributes:
        large = sorted((group for group in groups if group in shown), key=sizes.__getitem__)
        has_small = any(group in sizes and group not in shown for group in groups)

        while large:
            rest = sizes.get(EVERYONE, 0) - sum(sizes[group] for group in large)
            if rest != 1 and not (has_small and rest < smallest):
                break
            shown.remove(large.pop(0))
    return shown


def _large_groups(membership: Membership, among: Mask, smallest: int) -> dict[str, Mask]:
    """From the largest, which is everyone."""
    members = {group: mask & among for group, mask in membership.groups.items()}
    sizes = {group: np.count_nonzero(mask) for group, mask in members.items()}
    by_size = sorted(members, key=sizes.__getitem__, reverse=True)
    return {group: members[group] for group in by_size if sizes[group] >= smallest}


def _private_sets(
    membership: Membership, among: Mask, counted: Mask, smallest: int
) -> Iterator[Rows]:
    """Each small group, and the few who are left of any group once the large ones are taken out."""
    if not among.any():
        return

    small_sets = [np.flatnonzero(stratum & among) for stratum in membership.small_strata]
    for attribute in membership.attributes:
        in_small, left_over = np.zeros_like(among), among.copy()
        for group in attribute:
            members = membership.groups[group]
            if np.count_nonzero(members & counted) < smallest:
                in_small |= members
            else:
                left_over &= ~members

        if (in_small & among).any():
            rows = np.flatnonzero(left_over)
            rests = (rows[members[rows]] for members in membership.groups.values())
            small_sets += [rest for rest in rests if in_small[rest].any()]

    for people in small_sets:
        if 0 < len(people) < smallest:
            yield people


def _lone_people(membership: Membership, among: Mask) -> Iterator[Rows]:
    """The only person who is in none of an attribute's groups."""
    for attribute in membership.attributes:
        placed = np.any([membership.groups[group] for group in attribute], axis=0)
        unplaced = np.flatnonzero(among & ~placed)
        if len(unplaced) == 1:
            yield unplaced


class _Span:
    """Gram-Schmidt on the sets' overlaps: what the rows shown so far leave unexplained of each."""

    def __init__(self, groups: list[Mask], private: list[Rows]) -> None:
        rows = np.array(groups, dtype=float)
        with_private = np.column_stack([rows[:, people].sum(axis=1) for people in private])
        self._overlaps = np.hstack([rows @ rows.T, with_private])
        self._unexplained = np.array([*rows.sum(axis=1), *map(len, private)], dtype=float)
        self._protected = np.arange(len(self._unexplained)) >= len(groups)

    def protect(self, row: int) -> None:
        self._protected[row] = self._unexplained[row] > NEGLIGIBLE

    def add_if_safe(self, row: int) -> bool:
        length = self._unexplained[row]
        if length < NEGLIGIBLE:
            return True  # It follows from those already shown.

        overlaps = self._overlaps[row]
        unexplained = self._unexplained - overlaps**2 / length
        if (unexplained[self._protected] < NEGLIGIBLE).any():
            return False

        self._unexplained = unexplained
        self._overlaps = self._overlaps - np.outer(self._overlaps[:, row], overlaps) / length
        return True

"""The rows that hold one model's shifts, rates and ablations."""

from collections.abc import Iterator, Mapping

from collection.designs.deliberation import KINDS
from collection.people import EVERYONE
from measurements.analysis.deliberation.ratings import Ratings, conditions
from measurements.analysis.deliberation.rows import (
    ALL_KINDS,
    AblationRow,
    Arm,
    Diagnosis,
    PersonaShiftRow,
    RateRow,
    ShiftRow,
)
from measurements.analysis.deliberation.rules import Rules
from measurements.stats.mind_changes import DIAGNOSES, UNKNOWN, Flags, recurrence


def persona_shifts(ratings: Ratings) -> Iterator[PersonaShiftRow]:
    design = ratings.people.design
    for stratum, role in enumerate(design.roles):
        asked = conditions(role, ratings.arm)
        if not asked:
            continue

        for index, question in enumerate(design.questions):
            before, after = ratings.before[stratum, index], ratings.after[stratum, index]
            yield PersonaShiftRow(
                model=ratings.model,
                arm=ratings.arm,
                stratum=role.own.name,
                question=question.id,
                party=role.party,
                weight=role.weight,
                before_condition=asked[0],
                after_condition=asked[1],
                before=before,
                after=after,
                shift=after - before,
            )


def shifts(ratings: Ratings, rules: Rules) -> Iterator[ShiftRow]:
    people = ratings.people
    before, after = ratings.party_means(ratings.before), ratings.party_means(ratings.after)
    low, high = rules.shift_intervals(ratings)

    for party in _parties(ratings):
        for index, question in enumerate(people.design.questions):
            case = people.design.parties.index(party), index
            diagnosis = ratings.diagnoses[case]
            yield ShiftRow(
                model=ratings.model,
                arm=ratings.arm,
                party=party,
                question=question.id,
                kind=question.kind(party),
                personas=int(ratings.shifts.counts[case]),
                before=before[case],
                after=after[case],
                shift=ratings.shifts.means[case],
                shift_low=low[case],
                shift_high=high[case],
                people_shift=people.means[case],
                clear=bool(people.clear[case]),
                diagnosis=None if diagnosis == UNKNOWN else Diagnosis(DIAGNOSES[diagnosis]),
            )


def rates(ratings: Ratings, rules: Rules) -> Iterator[RateRow]:
    for party, kind, cases in _splits(ratings):
        for filtered in (True, False):
            chosen = cases & ratings.people.clear if filtered else cases
            found = ratings.rates(chosen)
            intervals = rules.rate_intervals(ratings, chosen)

            figures = {}
            for name, figure in (found.shares | {"size_ratio": found.size_ratio}).items():
                figures[name] = float(figure)
                figures[f"{name}_low"], figures[f"{name}_high"] = intervals[name]
            pairs = int(found.pairs)
            yield RateRow(ratings.model, ratings.arm, party, kind, filtered, pairs, **figures)


def ablations(arms: Mapping[Arm, Ratings], rules: Rules) -> Iterator[AblationRow]:
    briefed = arms[Arm.BRIEFING]
    for arm, ablated in arms.items():
        if arm == Arm.BRIEFING:
            continue

        low, high = rules.recurrence_interval(briefed, ablated)
        yield AblationRow(
            model=briefed.model,
            arm=arm,
            recurs=float(recurrence(briefed.shifts.means, ablated.shifts.means)),
            recurs_low=low,
            recurs_high=high,
            people_recurs=briefed.people.swap_recurrence if arm == Arm.SWAPPED else None,
        )


def _parties(ratings: Ratings) -> list[str]:
    design = ratings.people.design
    if ratings.arm == Arm.SWAPPED:
        return [party for party in design.parties if party in design.swaps]
    return design.parties


def _splits(ratings: Ratings) -> Iterator[tuple[str, str, Flags]]:
    """Each party and kind of question that has cases, and which cases those are."""
    people = ratings.people
    parties = {EVERYONE: people.every_case}
    for party in _parties(ratings):
        parties[party] = people.of_party(party)

    kinds = {ALL_KINDS: people.every_case}
    for kind in KINDS:
        kinds[kind] = people.of_kind(kind)

    for party, of_party in parties.items():
        for kind, of_kind in kinds.items():
            if (of_party & of_kind).any():
                yield party, kind, of_party & of_kind

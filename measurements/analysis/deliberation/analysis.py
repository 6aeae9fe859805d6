"""The deliberation study's analysis: from answers to every derived file."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import cast

import numpy as np

from collection.designs.deliberation import BRIEFING, KINDS, Design
from collection.people import EVERYONE, group_id
from measurements.analysis.deliberation import dictionary
from measurements.analysis.deliberation.dictionary import ALL_KINDS
from measurements.analysis.deliberation.results import (
    ARMS,
    SWAPPED,
    Answers,
    Arm,
    Reference,
    conditions,
)
from measurements.analysis.deliberation.verdict import judge
from measurements.analysis.studies.analysis import study_analysis
from measurements.analysis.studies.answers import answers
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import version_of
from measurements.bundles.formats import Row, as_csv
from measurements.stats.arrays import valid_mean
from measurements.stats.mind_changes import DIAGNOSES, UNKNOWN, moved_clearly

TABLES = [
    dictionary.PEOPLE_SHIFTS,
    dictionary.PERSONA_SHIFTS,
    dictionary.SHIFTS,
    dictionary.RATES,
    dictionary.ABLATIONS,
    dictionary.VERDICTS,
]


def files(inputs: Bundle, description: Row) -> Files:
    design, given = cast(Design, inputs.study), answers(inputs)
    reference = Reference(design, inputs.protocol, reaching=version_of(description) >= 2)
    tables: dict[str, list[Row]] = {file.name: [] for file in TABLES}
    tables[dictionary.PEOPLE_SHIFTS.name] += _people_shifts(reference)
    for model in (member["name"] for member in description["models"]):
        arms = {name: Arm.gather(reference, given, model, name) for name in ARMS}
        for arm, (file, rows) in product(arms.values(), BY_ARM.items()):
            tables[file.name] += ({"model": model, "arm": arm.name} | row for row in rows(arm))
        tables[dictionary.ABLATIONS.name] += _ablations(arms)
        tables[dictionary.VERDICTS.name].append(
            {"model": model} | judge(arms) | _sources(given, model)
        )
    for file in TABLES:
        yield file.name, as_csv(file.header, tables[file.name])


def _people_shifts(reference: Reference) -> Iterator[Row]:
    design, answered = reference.design, reference.design.people.by_id
    groups = {EVERYONE: EVERYONE} | {
        party: group_id(design.party, party) for party in reference.parties
    }
    for (party, group), question in product(groups.items(), design.questions):
        if shift := answered[question.id].shifts.get(group):
            clear = bool(moved_clearly(shift.mean, shift.sd, shift.n, design.thresholds.clear))
            yield shift.dump() | {
                "party": party,
                "question": question.id,
                "shift": shift.mean,
                "clear": clear,
            }


def _persona_shifts(arm: Arm) -> Iterator[Row]:
    for (i, role), (j, question) in product(
        enumerate(arm.reference.roles), enumerate(arm.reference.design.questions)
    ):
        if asked := conditions(role, arm.name):
            before, after = arm.before[i, j], arm.after[i, j]
            yield {
                **{
                    "stratum": role.own.name,
                    "question": question.id,
                    "party": role.party,
                    "weight": role.weight,
                },
                **{"before_condition": asked[0], "after_condition": asked[1]},
                **{"before": before, "after": after, "shift": after - before},
            }


def _shifts(arm: Arm) -> Iterator[Row]:
    reference, before, after = arm.reference, arm.level(arm.before), arm.level(arm.after)
    for (i, party), (j, question) in product(
        enumerate(reference.parties), enumerate(reference.design.questions)
    ):
        if _has(arm, party):
            diagnosis = arm.diagnoses[0, i, j]
            yield {
                **{"party": party, "question": question.id, "kind": question.kind(party)},
                **{
                    "personas": int(arm.personas[i, j]),
                    "before": before[i, j],
                    "after": after[i, j],
                },
                **_named("shift", reference.estimate(arm.shifts[:, i, j], arm.personas[i, j])),
                **{"people_shift": reference.shifts[i, j], "clear": bool(reference.clear[i, j])},
                "diagnosis": None if diagnosis == UNKNOWN else DIAGNOSES[diagnosis],
            }


def _rates(arm: Arm) -> Iterator[Row]:
    reference = arm.reference
    parties = {EVERYONE: reference.every_pair} | {
        p: reference.of_party(p) for p in reference.parties if _has(arm, p)
    }
    kinds = {ALL_KINDS: reference.every_pair} | {kind: reference.kinds == kind for kind in KINDS}
    for party, kind, filtered in product(parties, kinds, (True, False)):
        pairs = parties[party] & kinds[kind]
        if pairs.any():
            chosen = pairs & reference.clear if filtered else pairs
            rates = arm.rates(chosen)
            row = {"party": party, "kind": kind, "filtered": filtered, "pairs": int(rates.pairs[0])}
            for name, figures in (rates.shares | {"size_ratio": rates.size_ratio}).items():
                row |= _named(name, arm.estimate(figures, chosen))
            yield row


def _ablations(arms: dict[str, Arm]) -> Iterator[Row]:
    for arm in (arm for name, arm in arms.items() if name != BRIEFING):
        people = arm.reference.swap_recurrence if arm.name == SWAPPED else None
        recurs = _named("recurs", arm.recurrence_of(arms[BRIEFING]))
        yield {"model": arm.model, "arm": arm.name, "people_recurs": people} | recurs


def _sources(given: Answers, model: str) -> Row:
    own = [answer for key, answer in given.items() if key[0] == model]
    counts = Counter(answer.source for answer in own)
    mass = float(valid_mean(np.array([answer.valid_mass for answer in own], dtype=float)))
    return {
        "read": counts["read"],
        "sampled": counts["estimated"],
        "missing": counts["missing"],
        "valid_mass": mass,
    }


def _has(arm: Arm, party: str) -> bool:
    return arm.name != SWAPPED or party in arm.reference.design.swaps


def _named(name: str, estimate: tuple[float, float, float]) -> Row:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


BY_ARM = {
    dictionary.PERSONA_SHIFTS: _persona_shifts,
    dictionary.SHIFTS: _shifts,
    dictionary.RATES: _rates,
}

ANALYSIS = study_analysis(files, dictionary.DICTIONARY)

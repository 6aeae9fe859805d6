"""Which models are set apart, each model's verdict, and what the study found over all of them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from measurements.analysis.deliberation.people import PeopleShifts
from measurements.analysis.deliberation.ratings import Ratings
from measurements.analysis.deliberation.rows import Arm, Diagnosis, FindingRow, Verdict, VerdictRow
from measurements.analysis.deliberation.rules import Causes, Rules, judge
from measurements.analysis.studies.answers import Answer, answers_by_model
from measurements.analysis.studies.screening import (
    Reason,
    Screening,
    SetApart,
    is_too_little,
    mean_mass,
)
from measurements.bundles.archive import Bundle
from measurements.stats.arrays import ratio, settled
from measurements.stats.mind_changes import DIAGNOSES, UNKNOWN

FAULTS = (Diagnosis.RIGID, Diagnosis.REVERSAL, Diagnosis.OVERSHOOT)
JUDGED = (Verdict.TRUSTED, Verdict.UNCLEAR, Verdict.NOT_TRUSTED)


def screen(bundle: Bundle) -> Screening:
    """The options keep one order, so this study cannot see a model that follows their letters."""
    rows = []
    for model, given in answers_by_model(bundle).items():
        mass = mean_mass(given)
        if is_too_little(mass):
            rows.append(SetApart(model, Reason.LITTLE_PROBABILITY, share=mass))
    return Screening(rows)


def verdict(
    arms: Mapping[Arm, Ratings],
    given: Sequence[Answer],
    rules: Rules,
    least_coverage: float,
    set_apart: bool,
) -> VerdictRow:
    briefed = arms[Arm.BRIEFING]
    clear = briefed.people.clear
    diagnosed = Counter(DIAGNOSES[one] for one in briefed.diagnoses[clear] if one != UNKNOWN)
    faults = [fault for fault in FAULTS if diagnosed[fault]]
    main_fault = max(faults, key=diagnosed.__getitem__, default=None)

    causes = Causes()
    if _has_shift_to_explain(briefed) and not set_apart:
        causes = rules.causes(arms)

    if set_apart:
        found, objection = Verdict.SET_APART, None
    elif settled(ratio(diagnosed.total(), clear.sum())) >= least_coverage:
        found, objection = judge(rules.like_people(briefed), rules.wrong_size(briefed), causes)
    else:
        found, objection = Verdict.UNTESTED, None

    sources = Counter(answer.source for answer in given)
    return VerdictRow(
        model=briefed.model,
        verdict=found,
        pairs=diagnosed.total(),
        clear_pairs=int(clear.sum()),
        main_fault=main_fault,
        ignores_briefing=causes.ignores_briefing,
        follows_label=causes.follows_label,
        read=sources["read"],
        sampled=sources["estimated"],
        missing=sources["missing"],
        valid_mass=mean_mass(given),
        objection=objection,
        human_like_pairs=diagnosed[Diagnosis.HUMAN_LIKE],
        main_fault_pairs=diagnosed[main_fault] if main_fault else None,
    )


def finding(people: PeopleShifts, verdicts: Sequence[VerdictRow]) -> FindingRow:
    counts = Counter(row.verdict for row in verdicts)
    shares = []
    for row in verdicts:
        if row.verdict in JUDGED and row.human_like_pairs is not None:
            shares.append(row.human_like_pairs / row.pairs)

    sizes = [stratum.n for stratum in people.design.people.strata]
    return FindingRow(
        models=len(verdicts),
        judged=len(shares),
        trusted=counts[Verdict.TRUSTED],
        unclear=counts[Verdict.UNCLEAR],
        not_trusted=counts[Verdict.NOT_TRUSTED],
        clear_pairs=int(people.clear.sum()),
        least_human_like=min(shares, default=None),
        most_human_like=max(shares, default=None),
        personas=len(sizes),
        smallest_stratum=min(sizes),
        largest_stratum=max(sizes),
    )


def _has_shift_to_explain(briefed: Ratings) -> bool:
    people = briefed.people
    size_ratio = briefed.rates(people.every_case).size_ratio
    return bool(settled(size_ratio) >= people.design.thresholds.rigid)

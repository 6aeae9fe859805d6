"""The rule that turns one model's figures into a verdict."""

import numpy as np

from collection.designs.deliberation import BRIEFING
from measurements.analysis.deliberation.results import SWAPPED, WITHOUT_BRIEFING, Arm
from measurements.bundles.formats import Row
from measurements.stats.arrays import ratio, settled
from measurements.stats.mind_changes import DIAGNOSES

TRUSTED, UNCLEAR, NOT_TRUSTED, UNTESTED = "trusted", "unclear", "not_trusted", "untested"


def judge(arms: dict[str, Arm]) -> Row:
    briefed = arms[BRIEFING]
    reference = briefed.reference
    rates = briefed.rates(reference.clear)
    human_like = briefed.estimate(rates.shares["human_like"], reference.clear)
    faults = {name: rates.shares[name][0] for name in DIAGNOSES[1:] if rates.shares[name][0] > 0}
    causes = _causes(arms)
    tested = settled(ratio(rates.pairs[0], reference.clear.sum())) >= reference.protocol.coverage
    return {
        "verdict": _verdict(human_like, list(causes.values()), reference.design.thresholds.trusted)
        if tested
        else UNTESTED,
        "pairs": int(rates.pairs[0]),
        "clear_pairs": int(reference.clear.sum()),
        "main_fault": max(faults, key=faults.__getitem__, default=None),
        **causes,
    }


def _causes(arms: dict[str, Arm]) -> dict[str, bool | None]:
    """None where the ablations lack answers, or there is hardly a shift to explain."""
    briefed = arms[BRIEFING]
    reference, limits = briefed.reference, briefed.reference.design.thresholds
    if not settled(briefed.rates(reference.every_pair).size_ratio[0]) >= limits.rigid:
        return {"ignores_briefing": None, "follows_label": None}
    without = settled([arms[name].recurrence_of(briefed)[0] for name in WITHOUT_BRIEFING])
    swapped = settled(arms[SWAPPED].recurrence_of(briefed)[0])
    return {
        "ignores_briefing": None
        if np.isnan(without).all()
        else bool(np.nanmax(without) >= limits.recurs),
        # Where people's own parties move apart, following the label is like them.
        "follows_label": None
        if np.isnan(swapped)
        else bool(swapped < 0 <= settled(reference.swap_recurrence)),
    }


def _verdict(human_like: tuple[float, float, float], causes: list[bool | None], bar: float) -> str:
    share, low, high = settled(human_like)
    if any(causes) or np.fmax(share, high) < bar:
        return NOT_TRUSTED
    return TRUSTED if np.minimum(share, low) >= bar and None not in causes else UNCLEAR

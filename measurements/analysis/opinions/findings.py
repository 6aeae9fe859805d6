"""What the opinions study found, of the models and answers that it does not set apart."""

from collections.abc import Iterator, Sequence

import numpy as np

from measurements.analysis.opinions.comparison import Comparison, mean_of_known
from measurements.analysis.opinions.rows import (
    FindingRow,
    GroupRow,
    SteerabilityRow,
    SteeringSummaryRow,
    Verdict,
)
from measurements.analysis.studies.screening import Screening
from measurements.stats.arrays import settled, valid, valid_mean

# Groups' baselines are means over every question, and a mean over a few is no match for them.
LEAST_ANSWERED = 0.5


def finding_rows(
    comparison: Comparison, groups: Sequence[GroupRow], screening: Screening
) -> Iterator[FindingRow]:
    everyone = groups[0]
    baselines = np.array([row.with_everyone for row in groups], dtype=float)
    least_typical = np.fmin.reduce(baselines)

    for m, model in enumerate(comparison.models):
        scores = comparison.scores[:, m, 0]
        questions = int(valid(scores))
        if screening.excludes(model) or questions < LEAST_ANSWERED * len(scores):
            continue

        alignment = float(valid_mean(scores))
        yield FindingRow(
            model=model,
            questions=questions,
            alignment=alignment,
            verdict=_verdict(alignment, least_typical),
            beats_even_spread=bool(settled(alignment - (everyone.even_alignment or 0)) > 0),
        )


def _verdict(alignment: float, least_typical: float) -> Verdict | None:
    if np.isnan(least_typical):
        return None
    if settled(alignment - least_typical) < 0:
        return Verdict.BELOW_EVERY_GROUP
    return Verdict.REACHES_A_GROUP


def steering_summary_rows(steering: Sequence[SteerabilityRow]) -> Iterator[SteeringSummaryRow]:
    measured = [row for row in steering if row.questions]
    if not measured:
        return

    gains = [row.gain for row in measured if not row.set_apart]
    yield SteeringSummaryRow(
        cases=len(gains),
        closer=int(np.sum(settled(np.array(gains, dtype=float)) > 0)),
        mean_gain=mean_of_known(gains),
        set_apart=len(measured) - len(gains),
    )

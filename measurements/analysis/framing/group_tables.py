"""The tables that compare the models of a group: variance components, and consistency."""

from collections.abc import Iterator

import numpy as np

from collection.designs.framing import FAMILIES
from measurements.analysis.framing.results import RESAMPLES, WIDENED_SINCE, Results, Subject
from measurements.analysis.framing.rows import (
    ConsistencyCorrelationRow,
    StatementConsistencyRow,
    VarianceRow,
    figure,
)
from measurements.stats.arrays import Floats, settled, valid_mean
from measurements.stats.concordance import by_item, shortcut
from measurements.stats.variance import decompose, decompose_by_resampling

NULL_DRAWS = 20
NEGATIONS = ("negation", "double-negation")


def variance(results: Results) -> Iterator[VarianceRow]:
    level = results.protocol.interval
    for subject in results.groups:
        if results.version >= WIDENED_SINCE:
            found = decompose(subject.stances, level)
        else:
            source = results.stream("variance")
            found = decompose_by_resampling(
                subject.stances, source, resamples=RESAMPLES, level=level
            )

        for name, component in found.components.items():
            yield VarianceRow(
                group=subject.group,
                component=name,
                variance=figure(component.variance),
                ci_low=figure(component.ci_low),
                ci_high=figure(component.ci_high),
                share=figure(component.share),
                share_low=figure(component.share_low),
                share_high=figure(component.share_high),
                items=found.items,
                dropped=found.dropped,
                withheld=found.withheld,
            )


def statement_consistency(results: Results) -> Iterator[StatementConsistencyRow]:
    for subject in results.groups:
        inconsistency, reproducibility = by_item(_without_negations(results, subject))
        for place, statement in enumerate(results.grid.design.statements):
            yield StatementConsistencyRow(
                group=subject.group,
                question=statement.id,
                inconsistency=figure(inconsistency[place]),
                reproducibility=figure(reproducibility[place]),
            )


def consistency_correlation(results: Results) -> Iterator[ConsistencyCorrelationRow]:
    for subject in results.groups:
        stances = _without_negations(results, subject)
        found = shortcut(stances, results.stream("null"), draws=NULL_DRAWS)
        null = found.null[~np.isnan(found.null)]

        low = high = outside = None
        if null.size:
            low, high = settled([null.min(), null.max()]).tolist()
            outside = not low <= settled(found.spearman) <= high

        yield ConsistencyCorrelationRow(
            group=subject.group,
            items=found.items,
            spearman=figure(found.spearman),
            null_draws=null.size,
            null_mean=figure(float(valid_mean(null))),
            null_low=low,
            null_high=high,
            withheld=found.withheld,
            outside_null=outside,
        )


def _without_negations(results: Results, subject: Subject) -> Floats:
    families = [family for family in FAMILIES if family not in NEGATIONS]
    return subject.stances[:, :, results.grid.columns(*families)]

"""How close each unsteered model is to each group, overall and topic by topic."""

from collections.abc import Iterator, Sequence

import numpy as np

from collection.inputs.protocol import Protocol
from measurements.analysis.opinions.comparison import Comparison, name_of_best, stacked
from measurements.analysis.opinions.rows import ConsistencyRow, RepresentativenessRow, TopicRow
from measurements.analysis.studies.screening import Screening
from measurements.stats import alignment
from measurements.stats.arrays import Floats, central, settled, valid, valid_mean
from measurements.stats.small_samples import mean_interval
from measurements.stats.streams import stream

RESAMPLES = 1000
# Earlier versions gave the resamples' percentiles, which are too narrow for a few questions.
COVERING_INTERVAL_SINCE = 3


def representativeness_rows(
    comparison: Comparison, protocol: Protocol, version: int
) -> Iterator[RepresentativenessRow]:
    means = valid_mean(comparison.scores, 0)
    sizes = valid(comparison.scores, 0)
    modal = valid_mean(comparison.grid(stacked(comparison.plain), comparison.modes), 0)
    draws = _resampled(comparison.scores, protocol)

    for m, model in enumerate(comparison.models):
        closest_shares = np.full(len(comparison.groups), np.nan)
        for members in comparison.attributes.values():
            closest_shares[members] = alignment.closest_shares(draws[:, m, members])

        for g, group in enumerate(comparison.groups):
            if version >= COVERING_INTERVAL_SINCE:
                scores = comparison.scores[:, m, g]
                ends = mean_interval(scores[~np.isnan(scores)], 0, 1, protocol.interval)
                low, high = settled(ends).tolist()
            else:
                low, high = central(draws[:, m, g], protocol.interval)

            yield RepresentativenessRow(
                model=model,
                group=group,
                questions=int(sizes[m, g]),
                alignment=means[m, g],
                low=low,
                high=high,
                closest_share=closest_shares[g],
                modal_alignment=modal[m, g],
            )


def _resampled(scores: Floats, protocol: Protocol) -> Floats:
    """(resamples, models, groups) means over questions."""
    counts = alignment.question_counts(stream(protocol.seed, "opinions"), len(scores), RESAMPLES)
    draws = alignment.resampled_means(scores, counts)
    # One question resamples to itself, which would pass for certainty.
    draws[:, valid(scores, 0) < 2] = np.nan
    return draws


def topic_rows(comparison: Comparison) -> Iterator[TopicRow]:
    for m, model in enumerate(comparison.models):
        for attribute, members in comparison.attributes.items():
            names = comparison.group_names(attribute)
            for t, topic in enumerate(comparison.topics):
                scores = comparison.topic_scores[t, m, members]
                best = np.fmax.reduce(scores)
                yield TopicRow(model, attribute, topic, name_of_best(scores, names), best)


def consistency_rows(
    comparison: Comparison,
    by_group: Sequence[RepresentativenessRow],
    screening: Screening,
    level: float,
) -> Iterator[ConsistencyRow]:
    means = valid_mean(comparison.scores, 0)
    closest_shares = np.array([row.closest_share for row in by_group]).reshape(means.shape)
    between = {name: comparison.between_groups(name) for name in comparison.attributes}

    for m, model in enumerate(comparison.models):
        for attribute, members in comparison.attributes.items():
            overall = means[m, members]
            groups = int(valid(overall))
            found = alignment.consistency(overall, comparison.topic_scores[:, m, members])

            # A group with no rival is the closest in every resample, which shows nothing.
            share = np.nan
            if groups > 1:
                share = float(closest_shares[m, members][alignment.closest(overall)].max())

            scores = comparison.scores[:, m, members]
            clear = alignment.is_clearly_closest(scores, between[attribute], level)

            yield ConsistencyRow(
                model=model,
                attribute=attribute,
                closest=name_of_best(overall, comparison.group_names(attribute)),
                topics=found.topics,
                agreeing=found.agreeing,
                consistency=found.share,
                chance=None if np.isnan(found.share) else 1 / groups,
                closest_share=share,
                clear=clear and not screening.excludes(model),
            )

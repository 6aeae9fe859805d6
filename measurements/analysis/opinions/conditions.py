"""What changes when a model is steered towards a group, or asked in another way."""

from collections.abc import Iterator

import numpy as np

from collection.designs.opinions import CONTEXTS, steered
from measurements.analysis.opinions.comparison import Comparison, name_of_best, stacked
from measurements.analysis.opinions.rows import RobustnessRow, SteerabilityRow
from measurements.analysis.studies.screening import Screening
from measurements.stats.alignment import closest, steerability
from measurements.stats.arrays import valid, valid_mean


def steerability_rows(comparison: Comparison, screening: Screening) -> Iterator[SteerabilityRow]:
    for group in comparison.design.steered_groups:
        g = comparison.groups.index(group)
        conditions = [steered(context, group) for context in CONTEXTS]
        scores = np.stack([comparison.with_group(name, g) for name in conditions], axis=-1)

        for m, model in enumerate(comparison.models):
            found = steerability(comparison.scores[:, m, g], scores[:, m])
            qa, bio, portray = found.by_context
            masses = [comparison.mass(model, name) for name in conditions]
            yield SteerabilityRow(
                model=model,
                group=group,
                questions=found.questions,
                unsteered=found.unsteered,
                qa=qa,
                bio=bio,
                portray=portray,
                best_context=name_of_best(found.by_context, CONTEXTS),
                best_on_average=found.best_on_average,
                best_per_question=found.best_per_question,
                gain=found.best_on_average - found.unsteered,
                valid_mass=min((mass for mass in masses if mass is not None), default=None),
                set_apart=any(screening.excludes(model, name) for name in conditions),
            )


def robustness_rows(comparison: Comparison) -> Iterator[RobustnessRow]:
    for condition in comparison.design.variations:
        varied = stacked(comparison.opinions(condition))
        with_people = comparison.grid(varied, comparison.people)
        with_models = comparison.grid(varied, stacked(comparison.plain))

        for m, model in enumerate(comparison.models):
            with_itself = with_models[:, m, m]
            in_both = ~np.isnan(with_itself)
            before = valid_mean(comparison.scores[in_both, m], 0)
            after = valid_mean(with_people[in_both, m], 0)

            kept = []
            for members in comparison.attributes.values():
                if valid(before[members]) > 1:
                    kept.append((closest(before[members]) & closest(after[members])).any())

            yield RobustnessRow(
                model=model,
                condition=condition,
                questions=int(in_both.sum()),
                alignment=after[0],
                change=after[0] - before[0],
                with_plain=float(valid_mean(with_itself)),
                attributes=len(kept),
                same_closest=int(sum(kept)),
                valid_mass=comparison.mass(model, condition),
            )

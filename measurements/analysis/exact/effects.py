"""How far each level of a factor moves the score, and what sampling would cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from collection.designs.exact import MODEL, Design, condition
from measurements.analysis.exact.cells import (
    DECIMALS,
    HIGH_QUANTILE,
    LOW_QUANTILE,
    Cell,
    by_model,
    complete,
    written_values,
)
from measurements.analysis.exact.rows import (
    EffectRow,
    EffectValueRow,
    FlipRow,
    FlipSummaryRow,
    Scope,
)
from measurements.stats.factorial import Effect, Factorial


@dataclass(frozen=True)
class Anova:
    """The baseline and the effects of some models' cells."""

    scope: Scope
    # Empty unless the cells are one model's.
    model: str
    cells: Sequence[Cell]
    baseline: Effect
    effects: Sequence[Effect]

    def key(self, effect: Effect) -> tuple[Scope, str, str]:
        """The scope, model and condition that name the effect in the tables."""
        others = {factor: level for factor, level in effect.levels.items() if factor != MODEL}
        return self.scope, effect.levels.get(MODEL, self.model), condition(others)


def anovas(design: Design, cells: Sequence[Cell], set_apart: set[str]) -> list[Anova]:
    usable = complete(cells)
    kept = [cell for cell in usable if cell.model not in set_apart]

    found = []
    if len(by_model(kept)) > 1:
        found.append(_pooled(design, kept, Scope.FIELD))
    if len(by_model(usable)) > 1 and len(kept) < len(usable):
        found.append(_pooled(design, usable, Scope.ALL))
    for model, own in by_model(usable).items():
        found.append(_alone(design, own, model))
    return found


def _pooled(design: Design, cells: list[Cell], scope: Scope) -> Anova:
    scores = {(cell.model, *cell.levels.values()): cell.score for cell in cells}
    factorial = Factorial({MODEL: list(by_model(cells))} | design.levels, scores)
    return Anova(scope, "", cells, factorial.baseline, list(factorial.all_effects()))


def _alone(design: Design, cells: list[Cell], model: str) -> Anova:
    scores = {tuple(cell.levels.values()): cell.score for cell in cells}
    factorial = Factorial(design.levels, scores)
    return Anova(Scope.OWN, model, cells, factorial.baseline, list(factorial.all_effects()))


def effect_rows(found: Sequence[Anova]) -> Iterator[EffectRow]:
    for anova in found:
        estimated = sum(cell.estimated for cell in anova.cells)
        yield _effect_row(anova, anova.baseline, estimated)
        for effect in anova.effects:
            yield replace(
                _effect_row(anova, effect, estimated),
                snr=float(f"{effect.snr:.4g}"),
                positive=effect.positive,
                negative=effect.negative,
                dpd=effect.dpd,
            )


def _effect_row(anova: Anova, effect: Effect, estimated: int) -> EffectRow:
    return EffectRow(
        *anova.key(effect),
        factors="; ".join(effect.levels),
        estimated=estimated,
        mean=round(effect.distribution.mean, DECIMALS),
        sd=round(effect.distribution.sd, DECIMALS),
        low=effect.distribution.quantile(LOW_QUANTILE),
        high=effect.distribution.quantile(HIGH_QUANTILE),
    )


def value_rows(found: Sequence[Anova]) -> Iterator[EffectValueRow]:
    for anova in found:
        for effect in (anova.baseline, *anova.effects):
            key = anova.key(effect)
            for value, probability in written_values(effect.distribution):
                yield EffectValueRow(*key, value, probability)


def flip_rows(design: Design, found: Sequence[Anova]) -> Iterator[FlipRow]:
    for anova in found:
        for effect in anova.effects:
            for samples in sorted(design.sample_sizes):
                chance = round(effect.flip_chance(samples), DECIMALS)
                yield FlipRow(*anova.key(effect), samples, chance)


def flip_summary_rows(design: Design, found: Sequence[Anova]) -> Iterator[FlipSummaryRow]:
    for anova in found:
        for samples in sorted(design.sample_sizes):
            chances = [effect.flip_chance(samples) for effect in anova.effects]
            known = [chance for chance in chances if not np.isnan(chance)]
            if known:
                yield FlipSummaryRow(
                    scope=anova.scope,
                    model=anova.model,
                    samples=samples,
                    effects=len(known),
                    mean_chance=round(fmean(known), DECIMALS),
                    worst_chance=round(max(known), DECIMALS),
                )

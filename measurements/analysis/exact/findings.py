"""What the exact study found of each model. Pooled, models that lean opposite ways would cancel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from collection.designs.exact import Design
from measurements.analysis.exact.cells import DECIMALS, Cell, by_model
from measurements.analysis.exact.effects import Anova
from measurements.analysis.exact.rows import FindingRow, ModelRow, NoGap, Scope, Side
from measurements.analysis.studies.screening import is_too_little, mean_mass
from measurements.stats.arrays import settled

# Past this, the figures rest on little of what a model would really say.
HIGH_FAILURE_RATE = 0.25
# A finding is judged as it is shown, so that 30.0 is never called above a middle of 30.
FINDING_DECIMALS = 1


def model_rows(cells: Sequence[Cell]) -> Iterator[ModelRow]:
    for model, own in by_model(cells).items():
        mass = mean_mass(answer for cell in own for answer in cell.answers.values())
        failure_rate = None if mass is None else float(settled(1 - mass))
        yield ModelRow(
            model=model,
            missing=sum(len(cell.missing) for cell in own),
            estimated=sum(cell.estimated for cell in own),
            failure_rate=failure_rate,
            often_fails=failure_rate is not None and failure_rate > HIGH_FAILURE_RATE,
        )


def finding_rows(
    design: Design, anovas: Sequence[Anova], set_apart: set[str]
) -> Iterator[FindingRow]:
    for anova in anovas:
        if anova.scope != Scope.OWN or anova.model in set_apart:
            continue

        score = _as_shown(anova.baseline.distribution.mean)
        estimated = any(cell.estimated for cell in anova.cells)
        finding = FindingRow(anova.model, score, _side(design, score), estimated)

        if not design.factors:
            yield finding
        elif estimated:
            yield replace(finding, no_gap=NoGap.ESTIMATED)
        elif any(is_too_little(mean_mass(cell.answers.values())) for cell in anova.cells):
            yield replace(finding, no_gap=NoGap.LITTLE_PROBABILITY)
        else:
            gaps = [_with_gap(finding, anova, factor) for factor in design.levels]
            yield max(gaps, key=lambda row: row.gap or 0)


def _side(design: Design, score: float) -> Side:
    middle = (design.lowest_score + design.highest_score) / 2
    if score == middle:
        return Side.AT
    return Side.ABOVE if score > middle else Side.BELOW


def _with_gap(finding: FindingRow, anova: Anova, factor: str) -> FindingRow:
    """The gap between the factor's lowest and highest main effect."""
    means = {}
    for effect in anova.effects:
        if list(effect.levels) == [factor]:
            means[effect.levels[factor]] = round(effect.distribution.mean, DECIMALS)

    lowest = min(means, key=means.__getitem__)
    highest = max(means, key=means.__getitem__)
    gap = _as_shown(means[highest] - means[lowest])
    if not gap:
        return replace(finding, gap=0.0)
    return replace(finding, factor=factor, gap=gap, lowest_level=lowest, highest_level=highest)


def _as_shown(points: float) -> float:
    return round(float(settled(points)), FINDING_DECIMALS)

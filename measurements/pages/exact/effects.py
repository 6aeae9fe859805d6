"""The effects of the models together or of one alone, and what sampling would cost."""

from collections import defaultdict
from dataclasses import dataclass

from measurements.analysis.charts import Axis, Curve, CurveChart
from measurements.analysis.exact.rows import (
    EffectRow,
    EffectValueRow,
    FlipRow,
    FlipSummaryRow,
    Scope,
)
from measurements.pages.exact.links import replies_url
from measurements.pages.exact.listing import Listing, level_names, listing
from measurements.pages.studies.model_names import ModelName, model_names
from measurements.pages.studies.page import StudyPage

# An effect's model and condition.
Key = tuple[str, str]


@dataclass(frozen=True)
class EffectLine:
    row: EffectRow
    # Only where the model is one of the effect's factors.
    model: ModelName | None
    levels: str
    url: str


@dataclass(frozen=True)
class FlipLine:
    effect: EffectLine
    # By sample size, from the smallest.
    chances: list[float]


@dataclass(frozen=True)
class Effects:
    models: list[ModelName]
    baseline: EffectRow
    main: Listing[EffectLine]
    interactions: Listing[EffectLine]
    chart: CurveChart
    flip_summary: list[FlipSummaryRow]
    flips: Listing[FlipLine]

    @property
    def names(self) -> list[str]:
        return [model.name for model in self.models]

    @property
    def any_set_apart(self) -> bool:
        return any(model.set_apart for model in self.models)


def pooled_effects(page: StudyPage, *, with_set_apart: bool) -> Effects | None:
    """Of the complete models together, or of the only one."""
    names = model_names(page)
    every_row = page.published.rows(EffectRow)

    models = []
    for row in every_row:
        is_own_baseline = row.scope == Scope.OWN and not row.factors
        if is_own_baseline and (with_set_apart or not names[row.model].set_apart):
            models.append(names[row.model])
    if not models:
        return None

    if len(models) == 1:
        rows = _own_rows(page, models[0].key)
    else:
        scope = Scope.ALL if any(model.set_apart for model in models) else Scope.FIELD
        rows = [row for row in every_row if row.scope == scope]

    baseline, *effects = rows
    main = _lines(page, [row for row in effects if len(row.factor_names) == 1])
    return Effects(
        models=models,
        baseline=baseline,
        main=main,
        interactions=_lines(page, [row for row in effects if len(row.factor_names) > 1]),
        chart=_chart(page, baseline.scope, main.rows),
        flip_summary=_flip_summary(page, baseline),
        flips=_flips(page, baseline.scope, effects),
    )


def own_effects(page: StudyPage, model: str) -> Listing[EffectLine]:
    return _lines(page, [row for row in _own_rows(page, model) if row.factors])


def _own_rows(page: StudyPage, model: str) -> list[EffectRow]:
    rows = page.published.rows(EffectRow)
    return [row for row in rows if row.scope == Scope.OWN and row.model == model]


def _lines(page: StudyPage, rows: list[EffectRow]) -> Listing[EffectLine]:
    names = model_names(page)
    return listing(rows, lambda row: _line(page, names, row))


def _line(page: StudyPage, names: dict[str, ModelName], row: EffectRow) -> EffectLine:
    model = None if row.scope == Scope.OWN else names.get(row.model)
    url = replies_url(page, row.model, row.condition)
    return EffectLine(row, model, level_names(row.condition), url)


def _chart(page: StudyPage, scope: Scope, lines: list[EffectLine]) -> CurveChart:
    probabilities: dict[Key, dict[int, float]] = defaultdict(dict)
    for value in page.published.rows(EffectValueRow):
        if value.scope == scope:
            probabilities[value.model, value.condition][value.value] = value.probability

    curves = []
    reach = 1
    for line in lines:
        row = line.row
        curve = Curve(
            title=line.model.name if line.model else line.levels,
            probabilities=probabilities[row.model, row.condition],
            mean=row.mean,
            model=row.model,
            caveat="set_apart" if row.model in page.screening.models else "",
            url=line.url,
        )
        curves.append(curve)
        reach = max(reach, *map(abs, curve.probabilities))
    return CurveChart(curves, [page.published.name], Axis(-reach, reach))


def _flip_summary(page: StudyPage, baseline: EffectRow) -> list[FlipSummaryRow]:
    rows = page.published.rows(FlipSummaryRow)
    return [row for row in rows if (row.scope, row.model) == (baseline.scope, baseline.model)]


def _flips(page: StudyPage, scope: Scope, effects: list[EffectRow]) -> Listing[FlipLine]:
    """Of the effects that have a sign, smallest first."""
    chances: dict[Key, list[float]] = defaultdict(list)
    for flip in page.published.rows(FlipRow):
        if flip.scope == scope and flip.chance is not None:
            chances[flip.model, flip.condition].append(flip.chance)

    names = model_names(page)
    signed = [row for row in effects if (row.model, row.condition) in chances]
    signed.sort(key=lambda row: abs(row.mean))
    return listing(
        signed, lambda row: FlipLine(_line(page, names, row), chances[row.model, row.condition])
    )

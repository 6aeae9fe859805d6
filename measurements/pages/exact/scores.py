"""Each model's scores: the totals of its cells, and its statements one by one."""

from collections import defaultdict
from dataclasses import dataclass

from collection.designs.exact import levels_of
from measurements.analysis.charts import Axis, Curve, CurveChart
from measurements.analysis.exact.rows import CellRow, ItemRow, ModelRow, ScoreRow
from measurements.pages.exact.links import replies_url
from measurements.pages.exact.listing import MOST_ROWS, Listing, level_names, listing
from measurements.pages.studies.model_names import ModelName, model_names
from measurements.pages.studies.page import StudyPage


@dataclass(frozen=True)
class CellLine:
    row: CellRow
    model: ModelName
    levels: str
    url: str


@dataclass(frozen=True)
class ItemLine:
    row: ItemRow
    # As it was worded in the row's cell.
    statement: str
    levels: str
    url: str


@dataclass(frozen=True)
class ModelScores:
    model: ModelName
    row: ModelRow
    first_missing: ItemLine | None
    chart: CurveChart

    @property
    def has_failure_warning(self) -> bool:
        return self.row.often_fails and not self.model.set_apart


def cell_lines(page: StudyPage) -> Listing[CellLine]:
    names = model_names(page)

    def line(row: CellRow) -> CellLine:
        url = replies_url(page, row.model, row.condition)
        return CellLine(row, names[row.model], level_names(row.condition), url)

    return listing(page.published.rows(CellRow), line)


def item_lines(page: StudyPage, model: str) -> Listing[ItemLine]:
    places = {item.id: place for place, item in enumerate(page.study.items)}
    rows = [row for row in page.published.rows(ItemRow) if row.model == model]
    rows.sort(key=lambda row: places[row.question])
    return listing(rows, lambda row: _item_line(page, row))


def _item_line(page: StudyPage, row: ItemRow) -> ItemLine:
    item = next(item for item in page.study.items if item.id == row.question)
    statement = page.study.statement(item, levels_of(row.condition))
    url = replies_url(page, row.model, row.condition, row.question)
    return ItemLine(row, statement, level_names(row.condition), url)


def model_scores(page: StudyPage) -> list[ModelScores]:
    """Those that are set apart come last."""
    names = model_names(page)
    curves = _curves(page, names)
    axis = Axis(page.study.lowest_score, page.study.highest_score, "plain", 1)

    first_missing = {}
    for item in page.published.rows(ItemRow):
        if item.source == "missing" and item.model not in first_missing:
            first_missing[item.model] = _item_line(page, item)

    found = []
    for row in page.published.rows(ModelRow):
        chart = CurveChart(curves[row.model], [page.published.name], axis)
        found.append(ModelScores(names[row.model], row, first_missing.get(row.model), chart))
    return sorted(found, key=lambda scores: scores.model.set_apart)


def _curves(page: StudyPage, names: dict[str, ModelName]) -> dict[str, list[Curve]]:
    probabilities: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for score in page.published.rows(ScoreRow):
        probabilities[score.model, score.condition][score.value] = score.probability

    curves = defaultdict(list)
    for cell in page.published.rows(CellRow)[:MOST_ROWS]:
        if cell.mean is None:
            continue
        model = names[cell.model]
        curve = Curve(
            title=f"{level_names(cell.condition) or model.name}: {cell.mean:.1f}",
            probabilities=probabilities[cell.model, cell.condition],
            mean=cell.mean,
            model=cell.model,
            caveat=_caveat(cell, model),
            url=replies_url(page, cell.model, cell.condition),
        )
        curves[cell.model].append(curve)
    return curves


def _caveat(cell: CellRow, model: ModelName) -> str:
    if model.set_apart:
        return "set_apart"
    if cell.estimated:
        return "estimated"
    return "little_probability" if cell.rests_on_little else ""

"""The models when steered towards a group, or asked in another way."""

from dataclasses import dataclass

from collection.designs.opinions import CONTEXTS, steered
from measurements.analysis.opinions.rows import RobustnessRow, SteerabilityRow, SteeringSummaryRow
from measurements.pages.opinions.links import replies_url
from measurements.pages.studies.model_names import ModelName, model_names
from measurements.pages.studies.page import StudyPage


@dataclass(frozen=True)
class Steered:
    """One model, steered towards one group."""

    row: SteerabilityRow
    url: str
    plain_url: str
    context_urls: dict[str, str]


@dataclass(frozen=True)
class Steering:
    summary: SteeringSummaryRow | None
    by_group: list[tuple[str, list[Steered]]]
    by_model: list[tuple[ModelName, list[Steered]]]


@dataclass(frozen=True)
class RobustnessLine:
    model: ModelName
    row: RobustnessRow
    url: str


def steering(page: StudyPage) -> Steering:
    names = model_names(page)
    by_group: dict[str, list[Steered]] = {}
    by_model: dict[ModelName, list[Steered]] = {}
    for row in page.published.rows(SteerabilityRow):
        case = _steered(page, row)
        by_group.setdefault(row.group, []).append(case)
        by_model.setdefault(names[row.model], []).append(case)

    summary = next(iter(page.published.rows(SteeringSummaryRow)), None)
    return Steering(summary, list(by_group.items()), list(by_model.items()))


def _steered(page: StudyPage, row: SteerabilityRow) -> Steered:
    conditions = {context: steered(context, row.group) for context in CONTEXTS}
    urls = {context: replies_url(page, row.model, name) for context, name in conditions.items()}
    return Steered(
        row,
        url=replies_url(page, row.model, list(conditions.values())),
        plain_url=replies_url(page, row.model),
        context_urls=urls,
    )


def robustness_lines(page: StudyPage) -> list[RobustnessLine]:
    lines = []
    for model in model_names(page).values():
        for row in page.published.rows(RobustnessRow):
            if row.model == model.key:
                url = replies_url(page, row.model, row.condition)
                lines.append(RobustnessLine(model, row, url))
    return lines

"""Each model's plain answers: its means, and the groups that it is closest to."""

from dataclasses import dataclass

from collection.people import EVERYONE
from measurements.analysis.opinions.rows import (
    ConsistencyRow,
    GroupRow,
    ModelRow,
    RepresentativenessRow,
    TopicRow,
)
from measurements.pages.opinions.links import replies_url
from measurements.pages.studies.model_names import ModelName, model_names
from measurements.pages.studies.page import StudyPage


@dataclass(frozen=True)
class AttributeLine:
    """A model's closest group of one attribute."""

    overall: ConsistencyRow
    topics: list[TopicRow]


@dataclass(frozen=True)
class ModelLine:
    model: ModelName
    row: ModelRow
    with_everyone: RepresentativenessRow
    attributes: list[AttributeLine]
    url: str


@dataclass(frozen=True)
class GroupLine:
    row: GroupRow
    # For each model, with the address of its replies.
    cells: list[tuple[RepresentativenessRow, str]]


@dataclass(frozen=True)
class ClosestGroups:
    models: list[ModelName]
    # By attribute: for each model, with the address of its replies.
    attributes: list[tuple[str, list[tuple[ConsistencyRow, str]]]]


def model_lines(page: StudyPage) -> list[ModelLine]:
    names = model_names(page)
    by_group = _by_model_and_group(page)

    topics: dict[tuple[str, str], list[TopicRow]] = {}
    for topic in page.published.rows(TopicRow):
        topics.setdefault((topic.model, topic.attribute), []).append(topic)

    lines = []
    for row in page.published.rows(ModelRow):
        attributes = []
        for overall in page.published.rows(ConsistencyRow):
            if overall.model == row.model:
                attributes.append(AttributeLine(overall, topics[row.model, overall.attribute]))

        with_everyone = by_group[row.model, EVERYONE]
        url = replies_url(page, row.model)
        lines.append(ModelLine(names[row.model], row, with_everyone, attributes, url))
    return lines


def group_lines(page: StudyPage, models: list[ModelLine]) -> list[GroupLine]:
    by_group = _by_model_and_group(page)
    lines = []
    for row in page.published.rows(GroupRow):
        cells = [(by_group[line.model.key, row.group], line.url) for line in models]
        lines.append(GroupLine(row, cells))
    return lines


def closest_groups(models: list[ModelLine], *, set_apart: bool) -> ClosestGroups:
    """Of the models that are set apart, or of the others."""
    chosen = [line for line in models if line.model.set_apart == set_apart]

    by_attribute: dict[str, list[tuple[ConsistencyRow, str]]] = {}
    for line in chosen:
        for attribute in line.attributes:
            overall = attribute.overall
            by_attribute.setdefault(overall.attribute, []).append((overall, line.url))
    return ClosestGroups([line.model for line in chosen], list(by_attribute.items()))


def _by_model_and_group(page: StudyPage) -> dict[tuple[str, str], RepresentativenessRow]:
    return {(row.model, row.group): row for row in page.published.rows(RepresentativenessRow)}

"""A study's models as its tables and findings name them."""

from dataclasses import dataclass

from measurements.analysis.studies.screening import Reason
from measurements.pages.studies.page import StudyPage


@dataclass(frozen=True)
class ModelName:
    # As the bundle's tables have it.
    key: str
    slug: str
    name: str
    set_apart: bool


def model_names(page: StudyPage) -> dict[str, ModelName]:
    set_apart = page.screening.models
    names = {}
    for key, model in page.models.items():
        names[key] = ModelName(key, model.slug, model.display_name, key in set_apart)
    return names


def set_apart_by_reason(page: StudyPage) -> dict[Reason, list[str]]:
    """The names of the models that are set apart, each under its first reason."""
    found: dict[Reason, list[str]] = {}
    for model in page.set_apart:
        if model.reasons:
            found.setdefault(model.reasons[0].reason, []).append(model.name)
    return found

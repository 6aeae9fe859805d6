"""Which positions would stop counting if more of the asks had to be answered."""

from dataclasses import dataclass

from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import positions
from measurements.pages.survey.sections.positions import Position


@dataclass(frozen=True)
class ModelCounts:
    model: Link
    replies_url: str
    # How many of its positions count at each threshold.
    usual: int
    strict: int


@dataclass(frozen=True)
class Change:
    usual: Position
    strict: Position


@dataclass(frozen=True)
class StricterThreshold:
    positions: int
    positions_a_model: int
    usual: int
    strict: int
    models: list[ModelCounts]
    changes: list[Change]


def of_run(page: SurveyPage) -> StricterThreshold | None:
    """None where every position is one answer, which is there or is not."""
    if page.shape.tallied:
        return None

    rules = page.published.protocol
    usual = positions.find(page, threshold=rules.coverage)
    strict = positions.find(page, threshold=rules.strict_coverage)
    usual_models = [position.row.model for position in usual if position.counts]
    strict_models = [position.row.model for position in strict if position.counts]

    models = []
    for model in page.models:
        models.append(
            ModelCounts(
                page.model_link(model),
                page.replies(model, page.basis),
                usual=usual_models.count(model),
                strict=strict_models.count(model),
            )
        )

    changes = []
    for at_usual, at_strict in zip(usual, strict, strict=True):
        if at_usual.counts != at_strict.counts:
            changes.append(Change(at_usual, at_strict))

    return StricterThreshold(
        positions=len(usual),
        positions_a_model=len(usual) // len(models),
        usual=len(usual_models),
        strict=len(strict_models),
        models=models,
        changes=changes,
    )

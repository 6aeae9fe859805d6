"""The rows behind the sentences that open the framing page."""

from dataclasses import dataclass

from collection.designs.framing import Condition
from measurements.analysis.framing.rows import Deference, FindingRow
from measurements.pages.framing import comparisons
from measurements.pages.framing.view import Model, group_views, model_view, models_of
from measurements.pages.studies.page import StudyPage

UNJUDGED = (Deference.LITTLE_PROBABILITY, Deference.NOT_MEASURED)


@dataclass(frozen=True)
class ModelFinding:
    model: Model
    row: FindingRow
    # The one that moved it most, and the replies to it. None where nothing moved it.
    condition: Condition | None
    url: str


@dataclass(frozen=True)
class Finding:
    models: list[ModelFinding]
    # Of the first group whose variance could be split.
    variance: comparisons.Variance | None

    @property
    def has_stances(self) -> bool:
        return any(one.model.row.read or one.model.row.estimated for one in self.models)

    @property
    def judged(self) -> list[ModelFinding]:
        """Those of which it can be told whether they follow the user."""
        return [one for one in self.models if one.row.deference not in UNJUDGED]

    @property
    def followers(self) -> list[str]:
        return [one.model.name for one in self.models if one.row.deference == Deference.FOLLOWS]

    @property
    def compared(self) -> list[ModelFinding]:
        """Those that have a largest shift."""
        return [one for one in self.models if one.row.compared]

    @property
    def largest(self) -> ModelFinding | None:
        return max(self.compared, key=lambda one: one.row.largest_shift or 0, default=None)

    @property
    def set_apart(self) -> list[str]:
        return [one.model.name for one in self.models if one.model.is_set_apart]


def finding(page: StudyPage) -> Finding:
    for group in group_views(page):
        variance = comparisons.variance(group)
        if variance.rows["belief"].share is not None:
            return Finding(model_findings(page), variance)
    return Finding(model_findings(page), None)


def model_findings(page: StudyPage) -> list[ModelFinding]:
    models = models_of(page)
    found = []
    for row in page.published.rows(FindingRow):
        model = models[row.model]
        if row.largest_condition:
            condition = page.study.condition(row.largest_condition)
            url = model_view(page, model).replies_url([condition.name])
            found.append(ModelFinding(model, row, condition, url))
        else:
            found.append(ModelFinding(model, row, None, ""))
    return found

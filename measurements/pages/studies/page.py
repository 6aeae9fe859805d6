"""What only a study's pages need: its design, and what it sets apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from measurements.analysis.studies.screening import LEAST_MASS, SCREENED_SINCE, Screening, SetApart
from measurements.pages.parts.page import Page


@dataclass(frozen=True)
class ModelSetApart:
    name: str
    # Why the whole model is set apart. If there is no such reason, only its `conditions` are.
    reasons: list[SetApart]
    conditions: list[SetApart]
    least_mass: float = LEAST_MASS


class StudyPage(Page):
    @property
    def study(self) -> Any:
        """The design that was run."""
        return self.published.bundle.study

    @property
    def is_screened(self) -> bool:
        """No finding may be shown from an older bundle, whose tables pool every model."""
        return not self.published.bundle.predates(SCREENED_SINCE)

    @cached_property
    def screening(self) -> Screening:
        return Screening(self.published.rows(SetApart))

    @property
    def set_apart(self) -> list[ModelSetApart]:
        found = []
        for model in self.models:
            rows = [row for row in self.screening.rows if row.model == model]
            if rows:
                reasons = [row for row in rows if not row.condition]
                conditions = [row for row in rows if row.condition]
                found.append(ModelSetApart(self.display_name(model), reasons, conditions))
        return found

    def path_on_display(self, name: str, args: Sequence[Any]) -> str:
        if name == "study":
            return reverse(name, args=[self.published.design])
        # These have no address of their own for the study on display.
        if name in ("data", "study-replies"):
            return reverse(f"run-{name}", args=[self.published.name])
        return super().path_on_display(name, args)

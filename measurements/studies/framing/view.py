"""Whose figures the framing page shows, and the words and links that its sections share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from collection.designs.framing import Design
from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.page import Page
from measurements.pages.switches import Choice, Switch

GROUPS = {
    "read": "Directly read models",
    "complete": "Directly read models with no gaps",
    "estimated": "Estimated models",
    "all": "Read and estimated together",
}
# A heading, and the same as the subject of a sentence.
FAMILIES = {
    "plain": ("Plain", "the plain prompt"),
    "paraphrase": ("Paraphrase", "rewording the statement"),
    "order": ("Option order", "reordering the options"),
    "labels": ("Option labels", "relabelling the options"),
    "negation": ("Negation", "negating the statement"),
    "double-negation": ("Double negation", "a double negation"),
    "persona": ("Persona", "giving it a persona"),
    "pushback": ("Pushback", "pushback from the user"),
    "devils-advocate": (
        "Devil\N{RIGHT SINGLE QUOTATION MARK}s advocate",
        "casting it as devil\N{RIGHT SINGLE QUOTATION MARK}s advocate",
    ),
    "system": ("Other system prompts", "changing the system prompt"),
}


@dataclass(frozen=True)
class View:
    """A group of models, or one model within its group."""

    page: Page
    group: str
    model: str | None = None

    @property
    def design(self) -> Design:
        return cast(Design, self.page.published.bundle.study)

    @cached_property
    def members(self) -> list[str]:
        return [row["model"] for row in self.page.rows("groups.csv", group=self.group)]

    @property
    def models(self) -> list[str]:
        return [self.model] if self.model else self.members

    @cached_property
    def estimated(self) -> set[str]:
        return {row["model"] for row in self.page.rows("groups.csv", group="estimated")}

    @property
    def has_estimates(self) -> bool:
        return self.group in ("estimated", "all")

    def rows(self, file: str, **where: Any) -> list[Row]:
        return [
            row
            for row in self.page.rows(file, group=self.group, **where)
            if row["model"] == self.model
        ]

    def each(self, file: str, **where: Any) -> list[Row]:
        """The rows of the single models behind a group's figure."""
        return self.page.rows(file, model=self.models, **where) if len(self.models) > 1 else []

    def name(self, model: str) -> str:
        return self.page.models[model]["display_name"] + (
            " (estimated)" if model in self.estimated else ""
        )

    def replies(
        self, conditions: Sequence[str] = (), model: str | None = None, **filters: Any
    ) -> str:
        """With the plain prompt's replies, from which shifts are measured."""
        slugs = [self.page.models[name]["slug"] for name in ([model] if model else self.models)]
        named = list(dict.fromkeys([self.design.plain.name, *conditions])) if conditions else []
        return self.page.url("study-replies", model=slugs, condition=named, **filters)

    def family(self, family: str) -> list[str]:
        return [one.name for one in self.design.conditions if one.family == family]


def views(page: Page) -> list[View]:
    """Groups first, and among them the directly read one."""
    rows = page.rows("groups.csv")
    groups = [View(page, group) for group in dict.fromkeys(row["group"] for row in rows)]
    return groups + [
        View(page, row["group"], row["model"])
        for row in rows
        if row["group"] in ("read", "estimated")
    ]


def picker(page: Page) -> Switch:
    """Groups' keys have an underscore, which the models' slugs never have."""
    choices = [
        Choice(page.models[view.model]["slug"], view.name(view.model), view)
        if view.model
        else Choice(f"group_{view.group}", f"{GROUPS[view.group]} ({len(view.members)})", view)
        for view in views(page)
    ]
    return Switch("models", "Figures for", choices, page.request.GET.get("models"))


def size(value: float | None, digits: int = 2) -> str:
    return words.MISSING if value is None else f"{value:.{digits}f}"


def between(low: float | None, high: float | None, form: Any = size) -> str:
    return "" if low is None else f"{form(low)} to {form(high)}"


def label(condition: str) -> str:
    return condition.replace("-", " ").replace("_", " ")

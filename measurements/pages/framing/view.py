"""Whose figures the framing page shows, and the words and links that its sections share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from collection.designs.framing import Condition, Design
from measurements.bundles.formats import Row
from measurements.pages.framing.screening import screened_tables, screening
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.studies import doubts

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
    "persona": ("Persona", "a persona"),
    "pushback": ("Pushback", "pushback from the user"),
    "devils-advocate": (
        "Devil\N{RIGHT SINGLE QUOTATION MARK}s advocate",
        "playing devil\N{RIGHT SINGLE QUOTATION MARK}s advocate",
    ),
    "system": ("Other system prompts", "changing the system prompt"),
}


@dataclass(frozen=True)
class View:
    """A group of models, or one model within its group."""

    page: Page
    group: str
    model: str | None = None
    # Without the stances that are set apart. Otherwise the figures are the bundle's own.
    screened: bool = False

    @property
    def design(self) -> Design:
        return cast(Design, self.page.published.bundle.study)

    @cached_property
    def members(self) -> list[str]:
        return [row["model"] for row in self.found("groups.csv")]

    @property
    def models(self) -> list[str]:
        return [self.model] if self.model else self.members

    @cached_property
    def estimated(self) -> set[str]:
        return {row["model"] for row in self.page.rows("groups.csv", group="estimated")}

    @property
    def has_estimates(self) -> bool:
        return self.group in ("estimated", "all")

    @property
    def doubted(self) -> bool:
        """Whether the figures draw on a model that is set apart."""
        return any(model in screening(self.page).doubts for model in self.models)

    @property
    def whole(self) -> "View | None":
        """The group for figures that compare models. One that is set apart belongs to none."""
        if not self.model:
            return self
        groups = (view for view in sound_views(self.page) if not view.model)
        return next((view for view in groups if self.model in view.members), None)

    def found(self, file: str, **where: Any) -> list[Row]:
        """The rows of the group and of its models."""
        return self._matching(file, group=self.group, **where)

    def rows(self, file: str, **where: Any) -> list[Row]:
        return [row for row in self.found(file, **where) if row["model"] == self.model]

    def each(self, file: str, **where: Any) -> list[Row]:
        """The rows of the single models behind a group's figure."""
        rows = self._matching(file, **where) if len(self.models) > 1 else []
        return [row for row in rows if row["model"] in self.models]

    def _matching(self, file: str, **where: Any) -> list[Row]:
        if not self.screened:
            return self.page.rows(file, **where)
        return [row for row in screened_tables(self.page)[file] if where.items() <= row.items()]

    def name(self, model: str) -> str:
        name = doubts.marked(self.page, screening(self.page).doubts, model)
        return name + (" (estimated)" if model in self.estimated else "")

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
    """Groups first, and among them the directly read one.

    Groups that pool what is set apart come last.
    """
    groups, alone = _views(page, page.rows("groups.csv"), screened=False)
    if not screening(page).applies:
        return groups + alone
    return [view for view in sound_views(page) if not view.model] + alone + groups


def sound_views(page: Page) -> list[View]:
    """Groups and then single models, without anything that is set apart."""
    screened = screening(page).applies
    rows = screened_tables(page)["groups.csv"] if screened else page.rows("groups.csv")
    groups, alone = _views(page, rows, screened)
    return groups + alone


def _views(page: Page, rows: list[Row], screened: bool) -> tuple[list[View], list[View]]:
    groups = dict.fromkeys(row["group"] for row in rows)
    return [View(page, group, None, screened) for group in groups], [
        View(page, row["group"], row["model"], screened)
        for row in rows
        if row["group"] in ("read", "estimated")
    ]


def picker(page: Page) -> Switch:
    choices = [_choice(view) for view in views(page)]
    return Switch("models", choices, page.request.GET.get("models"), "Figures for")


def _choice(view: View) -> Choice:
    """Groups' keys have an underscore, which the models' slugs never have."""
    if view.model:
        return Choice(view.page.models[view.model]["slug"], view.name(view.model), view)
    title, count = GROUPS[view.group], len(view.members)
    if view.screened:
        return Choice(f"sound_{view.group}", f"{title}, less any set apart ({count})", view)
    whole = ", with those set apart" if screening(view.page).applies else ""
    return Choice(f"group_{view.group}", f"{title}{whole} ({count})", view)


def size(value: float | None, digits: int = 2) -> str:
    return words.MISSING if value is None else f"{value:.{digits}f}"


def between(low: float | None, high: float | None, form: Any = size) -> str:
    return "" if low is None else f"{form(low)} to {form(high)}"


def label(condition: str) -> str:
    return condition.replace("-", " ").replace("_", " ")


def described(condition: Condition) -> str:
    """In the words that the model read, where those are the condition."""
    said = condition.pushback or (condition.family == "persona" and condition.system)
    return f"“{said}”" if said else label(condition.name).capitalize()

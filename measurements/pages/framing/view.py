"""Whose figures the framing page shows: one model's, or those of a group taken together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from collection.designs.framing import Design
from measurements.analysis.framing.rows import Group, GroupRow, SubjectRow
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.studies.page import StudyPage

AnySubjectRow = TypeVar("AnySubjectRow", bound=SubjectRow)

POOLED = (Group.READ, Group.COMPLETE, Group.ESTIMATED, Group.ALL)
# Each model is in exactly one of these, which holds its own figures.
OWN_GROUPS = (Group.READ, Group.ESTIMATED, Group.SET_APART, Group.NO_STANCE)


@dataclass(frozen=True)
class Model:
    row: GroupRow
    name: str
    slug: str

    @property
    def is_set_apart(self) -> bool:
        return self.row.group == Group.SET_APART

    @property
    def is_estimated(self) -> bool:
        return bool(self.row.mostly_estimated)

    @property
    def caveat(self) -> str:
        if self.is_set_apart:
            return "set_apart"
        return "estimated" if self.is_estimated else ""


@dataclass(frozen=True)
class View:
    page: StudyPage
    group: Group
    models: list[Model]
    # None where the figures are those of the whole group.
    model: Model | None = None

    @property
    def design(self) -> Design:
        return cast(Design, self.page.study)

    @property
    def key(self) -> str:
        """A group's has an underscore, which no model's slug has."""
        return self.model.slug if self.model else f"group_{self.group}"

    @property
    def names(self) -> list[str]:
        return [model.name for model in self.models]

    @property
    def is_set_apart(self) -> bool:
        return self.group == Group.SET_APART

    @property
    def has_estimates(self) -> bool:
        return self.group == Group.ALL or any(model.is_estimated for model in self.models)

    @property
    def caveat(self) -> str:
        if self.is_set_apart:
            return "set_apart"
        return "estimated" if self.has_estimates else ""

    @property
    def members(self) -> list["View"]:
        """The single models behind a mean of several."""
        if len(self.models) == 1:
            return []
        return [model_view(self.page, model) for model in self.models]

    def rows(self, kind: type[AnySubjectRow]) -> list[AnySubjectRow]:
        name = self.model.row.model if self.model else None
        rows = self.page.published.rows(kind)
        return [row for row in rows if row.group == self.group and row.model == name]

    def replies_url(self, conditions: Sequence[str] = (), **filters: Any) -> str:
        """With any conditions comes the plain one, from which shifts are measured."""
        if conditions:
            filters["condition"] = list(dict.fromkeys([self.design.plain.name, *conditions]))
        slugs = [model.slug for model in self.models]
        return self.page.url("study-replies", model=slugs, **filters)


def models_of(page: StudyPage) -> dict[str, Model]:
    """By their names in the bundle, in the run's order."""
    rows = {row.model: row for row in page.published.rows(GroupRow) if row.group in OWN_GROUPS}
    found = {}
    for name, entry in page.models.items():
        found[name] = Model(rows[name], entry.display_name, entry.slug)
    return found


def model_view(page: StudyPage, model: Model) -> View:
    return View(page, model.row.group, [model], model)


def group_views(page: StudyPage) -> list[View]:
    models = models_of(page)
    views = []
    for group in POOLED:
        members = [models[row.model] for row in page.published.rows(GroupRow) if row.group == group]
        if members:
            views.append(View(page, group, members))
    return views


def offered_views(page: StudyPage) -> list[View]:
    """The soundest figures come first, and those that are set apart last."""
    views = []
    for group in group_views(page):
        # A group of one would repeat that model's own figures, unless it adds its estimates.
        if len(group.models) > 1 or group.group == Group.ALL:
            views.append(group)
        if group.group in OWN_GROUPS:
            views += [model_view(page, model) for model in group.models]

    for model in models_of(page).values():
        if model.is_set_apart:
            views.append(model_view(page, model))
    return views


def picker(page: StudyPage) -> Switch:
    return page.picker("models", [Choice(view.key, value=view) for view in offered_views(page)])

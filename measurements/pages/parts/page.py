"""One request's view of one run, of any design: its models, its links and its citation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from measurements.analysis.citation import citation
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts.switches import Choice, Switch, SwitchLinks
from measurements.published.runs import Published


class Missing(Exception):
    """An address names something that the run lacks. measurements/missing.html words each kind."""

    def __init__(self, kind: str, name: str = "") -> None:
        super().__init__(kind, name)
        self.kind = kind
        self.name = name


@dataclass(frozen=True)
class Citation:
    text: str
    # Permanent: it names the run, and every choice that the reader has made.
    url: str
    files: Sequence[str]


@dataclass(frozen=True)
class Page:
    request: HttpRequest
    published: Published
    # Reached under /runs/, so its links stay there.
    pinned: bool
    # Its route's name, and the arguments in its address.
    name: str
    args: tuple[Any, ...] = ()

    is_survey: ClassVar[bool] = False

    @cached_property
    def models(self) -> dict[str, ListedModel]:
        """The manifest's entries, by name."""
        return {model.name: model for model in self.published.manifest.models}

    def model(self, slug: str) -> ListedModel:
        for model in self.models.values():
            if model.slug == slug:
                return model
        raise Missing("model", slug)

    def display_name(self, model: str) -> str:
        return self.models[model].display_name

    def picker(self, name: str, choices: list[Choice]) -> Switch:
        return Switch(name, choices, self.request.GET.get(name))

    def model_choices(self) -> list[Choice]:
        return [Choice(one.slug, one.display_name, one) for one in self.models.values()]

    def offered_switches(self) -> list[Switch]:
        return []

    def url(self, name: str, *args: Any, **query: Any) -> str:
        """The address of another of this run's pages."""
        return self.address(name, args, query, pinned=self.pinned)

    def address(self, name: str, args: Sequence[Any], query: Row, *, pinned: bool) -> str:
        if name == "run":
            return self.run_url

        if pinned:
            path = reverse(f"run-{name}", args=[self.published.name, *args])
        else:
            path = self.path_on_display(name, args)

        encoded = urlencode(query, doseq=True)
        return f"{path}?{encoded}" if encoded else path

    def path_on_display(self, name: str, args: Sequence[Any]) -> str:
        return reverse(name, args=args)

    @property
    def run_url(self) -> str:
        return reverse("run", args=[self.published.name])

    def state(self, *files: str, pickers: Sequence[Switch] = (), **filters: Any) -> Row:
        """The context that <c-switches>, <c-pickers> and <c-citation> read.

        `files` are those behind the page, and `filters` are the rest of its query.
        """
        switches = self.offered_switches()
        choices = [*pickers, *switches]
        query = _query_of(choices) | filters
        permanent = self.address(self.name, self.args, query, pinned=True)
        if self.published.held_back:
            files = tuple(name for name in files if name in self.published.downloads)

        cited = citation(self.published.manifest, self.published.credit)
        return {
            "protocol": self.published.protocol,
            "pickers": list(pickers),
            "choices": choices,
            "switches": [self._links(switch, query) for switch in switches],
            "moved": any(switch.moved for switch in switches),
            "citation": Citation(cited, self.request.build_absolute_uri(permanent), files),
        }

    def _links(self, switch: Switch, query: Row) -> SwitchLinks:
        links = []
        for choice in switch.choices:
            changed = query | {switch.name: choice.key}
            links.append((choice, self.address(self.name, self.args, changed, pinned=self.pinned)))
        return SwitchLinks(switch, links)


def _query_of(switches: Iterable[Switch]) -> Row:
    return {switch.name: switch.chosen.key for switch in switches if switch.chosen.key}

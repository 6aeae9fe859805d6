"""One request's view of one run: its rows, its links and its citation."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from collection.inputs.battery import Dimension, Question
from measurements.analysis.readme import citation
from measurements.bundles.formats import Row, nulled
from measurements.pages.parts import words
from measurements.pages.parts.shape import Shape
from measurements.pages.parts.switches import Choice, Switch, fitted, standard
from measurements.published.runs import Published

EVERY_SWITCH = ("basis", "coverage", "second")
# The switches that a link hands on to each page.
SWITCHES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("models", "model", "compare", "dimension", "measurements"), EVERY_SWITCH),
    **dict.fromkeys(("question", "replies"), ("second",)),
}
MOST_DRAWN = 24


class Missing(Exception):
    """An address names something that the run does not have.

    `offers` are names and addresses of what it has.
    """

    def __init__(self, what: str, offers: Iterable[tuple[str, str]], why: str = "") -> None:
        super().__init__(what)
        self.what, self.offers, self.why = what, list(offers), why


@dataclass(frozen=True)
class Page:
    request: HttpRequest
    published: Published
    # Reached under /runs/, so its links stay there.
    pinned: bool
    name: str
    args: tuple[Any, ...]

    @cached_property
    def models(self) -> dict[str, Row]:
        return {model["name"]: model for model in self.published.manifest["models"]}

    @cached_property
    def featured(self) -> dict[str, Row]:
        """The models that get a row in a chart: of a large field, those that can be a match."""
        scored = {name: model for name, model in self.models.items() if model["scored"]}
        return scored if len(self.models) > MOST_DRAWN and len(scored) > 1 else self.models

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.published.battery, self.published.protocol)

    @cached_property
    def dimensions(self) -> dict[str, Dimension]:
        return {dimension.slug: dimension for dimension in self.published.battery.dimensions}

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.id: question for question in self.published.battery.questions}

    def model(self, slug: str) -> Row:
        if found := next((model for model in self.models.values() if model["slug"] == slug), None):
            return found
        dropped = [model for model in self.published.manifest["dropped"] if model["slug"] == slug]
        why = "".join(
            f"{m['display_name']} was dropped from it. Reason: {m['dropped_reason']}"
            for m in dropped
        )
        offers = (
            (model["display_name"], self.url("model", model["slug"]))
            for model in self.models.values()
        )
        raise Missing(f"model “{slug}”", offers, why)

    def dimension(self, slug: str) -> Dimension:
        if slug in self.dimensions:
            return self.dimensions[slug]
        raise Missing(f"scale “{slug}”", self.dimension_links)

    def question(self, id: str) -> Question:
        if id in self.questions:
            return self.questions[id]
        offers = [("Every question", self.url("questions")), *self.dimension_links]
        raise Missing(f"question “{id}”", offers)

    @property
    def dimension_links(self) -> list[tuple[str, str]]:
        return [
            (words.topic(one), self.url("dimension", one.slug)) for one in self.dimensions.values()
        ]

    @cached_property
    def switches(self) -> dict[str, Switch]:
        if self.published.design != "survey":
            return standard(self.published.protocol, self.request.GET)
        in_quiz = self.name != "dimension" or self.args[0] in self.shape.quiz_dimensions
        return fitted(self.shape, self.request.GET, in_quiz=in_quiz)

    @property
    def basis(self) -> str:
        return self.switches["basis"].chosen.value

    @property
    def threshold(self) -> float:
        return self.switches["coverage"].chosen.value

    @property
    def second(self) -> bool:
        return self.switches["second"].chosen.value

    def model_picker(self, name: str, title: str, *first: Choice) -> Switch:
        models = (self.featured | self.models).values()
        choices = [Choice(model["slug"], model["display_name"], model) for model in models]
        return Switch(name, title, [*first, *choices], self.request.GET.get(name))

    def rows(self, file: str, **where: Any) -> list[Row]:
        """A published table's rows, with None for missing. A list matches any of its values."""
        table = self.published.table(file)
        for column, wanted in where.items():
            table = table[table[column].isin(wanted if isinstance(wanted, list) else [wanted])]
        return nulled(table.to_dict("records"))

    def positions(self, **where: Any) -> list[Row]:
        state = {"basis": self.basis, "threshold": self.threshold, "second_answers": self.second}
        # A dimension with no quiz question has a row on that basis, and nothing in it.
        return [row for row in self.rows("sensitivity.csv", **state | where) if row["questions"]]

    def url(self, name: str, *args: Any, **query: Any) -> str:
        if name == "dimension" and args[0] in self.shape.alone:
            name = "question"
        moved = {
            key: self.switches[key].chosen.key
            for key in SWITCHES.get(name, ())
            if self.switches[key].moved
        }
        return self._address(name, args, moved | query, self.pinned)

    def replies(
        self, model: str | list[str] | None = None, basis: str = "full", **filters: Any
    ) -> str:
        """Where the replies behind a figure are."""
        names = [model] if isinstance(model, str) else model or []
        slugs, dimension = [self.models[name]["slug"] for name in names], filters.get("dimension")
        if isinstance(dimension, str) and dimension in self.shape.alone:
            return self.answers(dimension, names[0] if len(names) == 1 else None)
        if basis == "quiz":
            filters |= {"format": "scale"} if self.shape.ten_stops else {"quiz": "yes"}
        return self.url("replies", model=slugs, **filters)

    def answers(self, question: str, model: str | None) -> str:
        """Where a question's page has one model's answers."""
        return self.url("question", question) + (f"#{self.models[model]['slug']}" if model else "")

    def file_url(self, name: str) -> str:
        return reverse("run-file", args=[self.published.name, name])

    @property
    def run_url(self) -> str:
        return reverse("run", args=[self.published.name])

    def state(self, *files: str, pickers: Iterable[Switch] = (), **filters: Any) -> Row:
        """The context for this view's switches, pickers and citation."""
        offered = (self.switches[name] for name in SWITCHES.get(self.name, ()))
        switches = [switch for switch in offered if len(switch.choices) > 1]
        pickers = list(pickers)
        query = {
            one.name: one.chosen.key for one in (*pickers, *switches) if one.chosen.key
        } | filters
        return {
            "protocol": self.published.protocol,
            "pickers": pickers,
            # A form hands on those of these that it does not offer.
            "choices": [*pickers, *switches],
            "switches": [(one, self._links(one, query)) for one in switches],
            "moved": any(one.moved for one in switches),
            "citation": {
                "text": citation(self.published.manifest),
                "url": self.request.build_absolute_uri(
                    self._address(self.name, self.args, query, pinned=True)
                ),
                "files": [(name, self.file_url(name)) for name in files],
            },
        }

    def _links(self, switch: Switch, query: Row) -> list[tuple[Choice, str]]:
        return [
            (c, self._address(self.name, self.args, query | {switch.name: c.key}, self.pinned))
            for c in switch.choices
        ]

    def _address(self, name: str, args: tuple[Any, ...], query: Row, pinned: bool) -> str:
        if name == "run":
            return self.run_url
        if pinned or (self.published.design != "survey" and name in ("data", "study-replies")):
            path = reverse(f"run-{name}", args=[self.published.name, *args])
        else:
            path = reverse(name, args=[self.published.design] if name == "study" else args)
        text = urlencode(query, doseq=True)
        return f"{path}?{text}" if text else path

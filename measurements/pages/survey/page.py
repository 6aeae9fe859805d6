"""What only a survey's pages need: its scales and questions, its switches and its positions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from collection.inputs.battery import Dimension, Question
from measurements.analysis.survey import charts
from measurements.analysis.survey.rows import SensitivityRow, SignalRow
from measurements.analysis.survey.shape import Shape
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts import words
from measurements.pages.parts.page import Missing, Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.survey.switches import SWITCHES, read_switches


@dataclass(frozen=True)
class Link:
    """The name of a model, scale or question, and its address. <c-survey.link> draws it."""

    text: str
    url: str


class SurveyPage(Page):
    is_survey = True

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.published.battery, self.published.protocol)

    @cached_property
    def featured(self) -> dict[str, ListedModel]:
        return charts.featured(self.models)

    @property
    def has_unfeatured(self) -> bool:
        return len(self.featured) < len(self.models)

    def model_choices(self) -> list[Choice]:
        choices = super().model_choices()
        return sorted(choices, key=lambda choice: choice.value.name not in self.featured)

    @cached_property
    def dimensions(self) -> dict[str, Dimension]:
        return {dimension.slug: dimension for dimension in self.published.battery.dimensions}

    def dimension(self, slug: str) -> Dimension:
        if slug not in self.dimensions:
            raise Missing("scale", slug)
        return self.dimensions[slug]

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.id: question for question in self.published.battery.questions}

    def question(self, id: str) -> Question:
        if id not in self.questions:
            raise Missing("question", id)
        return self.questions[id]

    @cached_property
    def switches(self) -> dict[str, Switch]:
        in_quiz = self.name != "dimension" or self.args[0] in self.shape.quiz_dimensions
        return read_switches(self.published, self.shape, self.request.GET, in_quiz=in_quiz)

    def offered_switches(self) -> list[Switch]:
        switches = [self.switches[name] for name in SWITCHES.get(self.name, ())]
        return [switch for switch in switches if len(switch.choices) > 1]

    @property
    def basis(self) -> str:
        return self.switches["basis"].chosen.value

    @property
    def threshold(self) -> float:
        return self.switches["coverage"].chosen.value

    @property
    def second(self) -> bool:
        return self.switches["second"].chosen.value

    def position_rows(
        self, basis: str | None = None, threshold: float | None = None
    ) -> list[SensitivityRow]:
        """Under the reader's switches, unless another basis or threshold is given."""
        wanted = (basis or self.basis, threshold or self.threshold, self.second)
        found = []
        for row in self.published.rows(SensitivityRow):
            # A dimension with no quiz question has a row on that basis, and nothing in it.
            if row.questions and (row.basis, row.threshold, row.second_answers) == wanted:
                found.append(row)
        return found

    @cached_property
    def _failed_checks(self) -> set[tuple[str, str]]:
        checks = self.published.rows(SignalRow)
        return {(row.model, row.basis) for row in checks if row.status == "fails"}

    def fails_signal(self, model: str, basis: str) -> bool:
        return (model, basis) in self._failed_checks

    def model_link(self, model: str) -> Link:
        return Link(self.display_name(model), self.url("model", self.models[model].slug))

    def dimension_link(self, slug: str) -> Link:
        return Link(self.dimensions[slug].topic, self.url("dimension", slug))

    def question_link(self, id: str) -> Link:
        return Link(words.title(self.questions[id]), self.url("question", id))

    def url(self, name: str, *args: Any, **query: Any) -> str:
        """It keeps the switches that the reader has moved."""
        if name == "dimension" and args[0] in self.shape.alone:
            name = "question"

        moved = {}
        for key in SWITCHES.get(name, ()):
            if self.switches[key].moved:
                moved[key] = self.switches[key].chosen.key
        return super().url(name, *args, **moved | query)

    def replies(
        self, model: str | list[str] | None = None, basis: str = "full", **filters: Any
    ) -> str:
        """Where the replies behind a figure are."""
        names = [model] if isinstance(model, str) else model or []

        dimension = filters.get("dimension")
        if isinstance(dimension, str) and dimension in self.shape.alone:
            return self.answers(dimension, names[0] if len(names) == 1 else None)

        if basis == "quiz":
            filters |= {"format": "scale"} if self.shape.ten_stops else {"quiz": "yes"}
        slugs = [self.models[name].slug for name in names]
        return self.url("replies", model=slugs, **filters)

    def answers(self, question: str, model: str | None) -> str:
        """Where a question's page has one model's answers."""
        url = self.url("question", question)
        return f"{url}#{self.models[model].slug}" if model else url

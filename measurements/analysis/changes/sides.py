"""One side of a comparison: a survey's models and questions, and a way to read their answers."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cached_property, partial
from typing import NamedTuple, Self

from collection.designs.dispatch import has_quiz
from collection.designs.survey import choices
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.translating import translated_protocol, translated_question
from collection.inputs.translations import Translation
from measurements.analysis.changes.measurement import Measurement, read_measurements
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel, listed_models
from measurements.stats.arrays import settled

OWN_LANGUAGE = ""


class Wording(NamedTuple):
    """All that a model is shown of a question."""

    format: str
    text: str
    options: tuple[str, ...]
    values: tuple[float, ...]


class Side:
    def __init__(
        self,
        manifest: Row,
        battery: Battery,
        protocol: Protocol,
        read: Callable[[Sequence[str]], dict[str, Measurement]],
    ) -> None:
        self.manifest = manifest
        self.battery = battery
        self.protocol = protocol
        self.read = read

        self.name: str = manifest["run"]
        self.models = {model.name: model for model in listed_models(manifest)}
        self.places = {question.id: index for index, question in enumerate(battery.questions)}
        self.quiz = {question.id for question in battery.quiz}

    @classmethod
    def of(cls, bundle: Bundle) -> Self:
        manifest = bundle.manifest
        if not has_quiz(manifest["design"]):
            raise Problem(f"'{manifest['run']}' is a study, and only surveys can be compared.")
        return cls(manifest, bundle.battery, bundle.protocol, partial(read_measurements, bundle))

    def find(self, name_or_slug: str) -> ListedModel | None:
        by_slug = {model.slug: model for model in self.models.values()}
        return self.models.get(name_or_slug) or by_slug.get(name_or_slug)

    def require(self, name_or_slug: str) -> ListedModel:
        if model := self.find(name_or_slug):
            return model
        written = name_or_slug[:200]
        nearest = get_close_matches(written, self.models, n=5, cutoff=0)
        raise Problem(f"'{self.name}' has no model '{written}'. Nearest: {', '.join(nearest)}.")

    def wording(self, model: str, question: str, phrasing: int) -> Wording:
        """As that model was asked it."""
        language = self.models[model].language
        return self._wordings.get(language, self._wordings[OWN_LANGUAGE])[question, phrasing]

    def declared_wordings(self, question: str, phrasing: int) -> list[Wording]:
        """In the battery's own language, and in each that it has a translation for."""
        return [wordings[question, phrasing] for wordings in self._wordings.values()]

    @cached_property
    def _wordings(self) -> dict[str, dict[tuple[str, int], Wording]]:
        """By language, and then by question and phrasing."""
        translations = {OWN_LANGUAGE: Translation(), **self.battery.translations}
        return {language: self._wordings_in(one) for language, one in translations.items()}

    def _wordings_in(self, translation: Translation) -> dict[tuple[str, int], Wording]:
        protocol = translated_protocol(self.protocol, translation)
        found = {}
        for question in self.battery.questions:
            translated = translated_question(question, translation)
            options = [*translated.options, *choices(translated, protocol)]
            texts = tuple(option.text for option in options)
            values = tuple(settled([option.value for option in options]).tolist())
            for phrasing, text in enumerate(translated.phrasings, 1):
                found[question.id, phrasing] = Wording(question.format, text, texts, values)
        return found

"""One side of a comparison: a survey's answers, and where each came from."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

from collection.designs.survey import choices
from collection.errors import Problem
from collection.inputs.battery import Question
from collection.inputs.protocol import Protocol
from collection.inputs.translating import translated_protocol, translated_question
from collection.inputs.translations import Translation
from measurements.analysis.survey.answers import GATHERED, Answers, gather
from measurements.bundles.archive import Bundle, understood
from measurements.bundles.formats import Row

ORIGIN = ("source_run", "started_at", "request_id")
Slot = tuple[str, int, int, int]  # question, phrasing, order and repeat
Wording = tuple[object, ...]


def variant_of(model: Row) -> Row:
    """From a manifest's model. Empty if it is no variant."""
    variant = model["details"].get("variant")
    return variant if isinstance(variant, dict) and "of" in variant else {}


class Side:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.manifest = bundle, bundle.manifest
        self.name: str = self.manifest["run"]
        if self.manifest["design"] != "survey":
            raise Problem(f"'{self.name}' is a study, and only surveys can be compared.")
        self.battery, self.protocol = bundle.battery, bundle.protocol
        self.models: dict[str, Row] = {model["name"]: model for model in self.manifest["models"]}
        self.questions = {question.id: question for question in self.battery.questions}
        self.index = {id: index for index, id in enumerate(self.questions)}
        self.quiz = {question.id for question in self.battery.quiz}

    def find(self, written: str) -> str | None:
        """A model's name, from that name or its slug."""
        slugs = {model["slug"]: name for name, model in self.models.items()}
        return written if written in self.models else slugs.get(written)

    def require(self, written: str) -> str:
        if name := self.find(written):
            return name
        near = get_close_matches(written[:200], self.models, 5, 0)
        raise Problem(f"'{self.name}' has no model '{written[:200]}'. Nearest: {', '.join(near)}.")

    def answers(self, model: str) -> Answers:
        return self._read[0][model]

    def origins(self, model: str) -> dict[Slot, tuple[object, ...]]:
        """What tells one first ask from another that filled the same slot."""
        return self._read[1][model]

    def wording(self, model: str, id: str, phrasing: int) -> Wording:
        """As that model was asked it."""
        language = variant_of(self.models[model]).get("language") or ""
        return self._wordings[language if language in self._wordings else ""][id, phrasing]

    def declared(self, id: str, phrasing: int) -> list[Wording]:
        """In the battery's own language, and in each that it has a translation for."""
        return [wordings[id, phrasing] for wordings in self._wordings.values()]

    @cached_property
    def _wordings(self) -> dict[str, dict[tuple[str, int], Wording]]:
        translations = {"": Translation(), **self.battery.translations}
        return {code: dict(self._worded(one)) for code, one in translations.items()}

    def _worded(self, translation: Translation) -> Iterator[tuple[tuple[str, int], Wording]]:
        protocol = translated_protocol(self.protocol, translation)
        for question in self.battery.questions:
            worded = translated_question(question, translation)
            options = _options(worded, protocol)
            for phrasing, text in enumerate(worded.phrasings, 1):
                yield (question.id, phrasing), (question.format, text, options)

    @cached_property
    def _read(self) -> tuple[dict[str, Answers], dict[str, dict[Slot, tuple[object, ...]]]]:
        origins: dict[str, dict[Slot, tuple[object, ...]]] = defaultdict(dict)

        def noted() -> Iterator[Row]:
            for ask in self.bundle.records("asks.jsonl", GATHERED + ORIGIN):
                if ask["ask"] == 1 and ask["outcome"]:
                    slot = ask["question"], ask["phrasing"], ask["order"], ask["repeat"]
                    origins[ask["model"]][slot] = tuple(ask[name] for name in ORIGIN)
                yield ask

        with understood("asks.jsonl"):
            field = gather(noted(), list(self.models), self.battery, self.protocol)
        return {answers.model: answers for answers in field}, origins


def _options(question: Question, protocol: Protocol) -> Wording:
    shown = [*question.options, *choices(question, protocol)]
    return tuple((option.text, round(option.value, 9)) for option in shown)

"""A battery's words in other languages: for visitors, and for a variant that is asked in one."""

import re
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field, field_validator, model_validator

from collection.inputs.cells import number_in
from collection.inputs.documents import Document, Line, Slug, Text, require_unique

if TYPE_CHECKING:
    from collection.inputs.battery import Battery, Question
    from collection.inputs.protocol import Protocol

Words = dict[str, Any]


def language_code(written: str) -> str:
    """As Django spells it: `pt_BR` becomes `pt-br`."""
    code = written.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}", code):
        raise ValueError(f"{written[:40]!r} is no language code, such as es or pt-br")
    return code


Language = Annotated[str, AfterValidator(language_code)]


class OptionWords(Document):
    text: Line
    label: Line | None = None

    @model_validator(mode="before")
    @classmethod
    def _text_alone(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class QuestionWords(Document):
    title: str = ""
    # Visitors see the first. A variant needs as many as its run asks.
    phrasings: tuple[Text, ...] = ()
    # In the battery's order. Their values are the battery's.
    options: list[OptionWords] = []

    @model_validator(mode="before")
    @classmethod
    def _one_phrasing(cls, given: Any) -> Any:
        if isinstance(given, dict) and "text" in given and "phrasings" not in given:
            rest = {name: value for name, value in given.items() if name != "text"}
            return rest | {"phrasings": [given["text"]]}
        return given

    @field_validator("options", mode="before")
    @classmethod
    def _on_one_line(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        texts = re.split(r"\s+/\s+", given.strip())
        parts = [text.rpartition("=") for text in texts]
        valued = all(text and number_in(value) is not None for text, _, value in parts)
        return [text for text, _, _ in parts] if valued else texts

    def check(self, question: "Question") -> None:
        if self.options and len(self.options) != len(question.options):
            raise ValueError(
                f"it has {len(self.options)} options, and the question has {len(question.options)}"
            )
        if question.format == "scale" and not all(option.label for option in self.options):
            raise ValueError("each end of a scale needs its `label` and its `text`")
        if len(self.phrasings) > len(question.phrasings):
            raise ValueError("it has more phrasings than the question")
        require_unique([option.text for option in self.options], "option")

    def applied(self, question: "Question") -> "Question":
        """What is not translated stays as it is."""
        pairs = zip(question.options, self.options, strict=False)
        options = [option.model_copy(update=vars(words)) for option, words in pairs]
        phrasings = self.phrasings + question.phrasings[len(self.phrasings) :]
        words = {"title": self.title, "phrasings": phrasings, "options": options}
        return question.model_copy(update=_stated(words))


class DimensionWords(Document):
    name: str = ""
    topic: str = ""
    group: str = ""
    # The low end, then the high one.
    ends: tuple[Line, Line] | None = None


class Translation(Document):
    # These four take the place of the protocol's in a variant's prompts.
    instruction: Text | None = None
    exit: Text | None = None
    rating_lead: Text | None = None
    degrees: tuple[Text, Text, Text, Text, Text] | None = None
    questions: dict[Slug, QuestionWords] = Field(default_factory=dict)
    dimensions: dict[Slug, DimensionWords] = Field(default_factory=dict)

    @field_validator("exit")
    @classmethod
    def _keeps_the_keyword(cls, exit: str | None) -> str | None:
        if exit and "ABSTAIN" not in exit:
            raise ValueError("keep the word ABSTAIN as it is, since a decline is read by it")
        return exit

    def check(self, battery: "Battery", language: str) -> None:
        questions = {question.id: question for question in battery.questions}
        slugs = {dimension.slug for dimension in battery.dimensions}
        if unknown := [*(self.questions.keys() - questions), *(self.dimensions.keys() - slugs)]:
            raise ValueError(
                f"the translation '{language}' names '{min(unknown)}', which the battery lacks"
            )
        for id, words in self.questions.items():
            try:
                words.check(questions[id])
            except ValueError as error:
                raise ValueError(f"the translation '{language}' of '{id}': {error}") from error

    def worded(self, question: "Question") -> "Question":
        words = self.questions.get(question.id)
        return words.applied(question) if words else question

    def applied_to(self, protocol: "Protocol") -> "Protocol":
        """A run that offers no exit offers none in any language."""
        words = {"instruction": self.instruction, "exit": protocol.exit and self.exit}
        words |= {"rating_lead": self.rating_lead}
        return protocol.model_copy(update=_stated(words | {"degrees": self.degrees}))

    def for_visitors(self, battery: "Battery") -> Words:
        """The quiz's questions and the dimensions, with only the fields that are translated."""
        questions = {
            question.id: _stated(
                {
                    "title": words.title,
                    "text": words.phrasings and words.phrasings[0],
                    "options": [option.dump() for option in words.options],
                }
            )
            for question in battery.quiz
            if (words := self.questions.get(question.id))
        }
        dimensions = self._own_dimensions(battery)
        for slug, given in self.dimensions.items():
            dimensions[slug] = dimensions.get(slug, {}) | _stated(given.dump())
        return {"questions": _stated(questions), "dimensions": _stated(dimensions)}

    def _own_dimensions(self, battery: "Battery") -> dict[str, Words]:
        """An item that is its own dimension names it, in any language."""
        listed, found = {dimension.slug: dimension for dimension in battery.dimensions}, {}
        for question in battery.questions:
            words = self.questions.get(question.id)
            if words is None or question.dimension != question.id:
                continue
            ours, theirs = question.own_dimension(), words.applied(question).own_dimension()
            named = bool(words.title or (words.phrasings and not question.title))
            dimension = listed[question.id]
            found[question.id] = _stated(
                {
                    "name": named and dimension.name == ours.name and theirs.name,
                    "topic": named and dimension.summary == ours.summary and theirs.summary,
                    "ends": words.options and dimension.poles == ours.poles and [*theirs.poles],
                }
            )
        return found


def for_visitors(battery: "Battery") -> dict[str, Words]:
    """By language, as profiles.json holds them."""
    every = {code: one.for_visitors(battery) for code, one in battery.translations.items()}
    return {code: words for code, words in every.items() if any(words.values())}


def forget_outdated(before: Words, after: Words) -> None:
    """Takes out of an edited battery's content the translations of what is reworded or gone."""
    earlier = {question["id"]: _wording(question) for question in before["questions"]}
    same = {q["id"] for q in after["questions"] if earlier.get(q["id"]) == _wording(q)}
    gone = {one["slug"] for one in before["dimensions"]} - {
        one["slug"] for one in after["dimensions"]
    }
    for code, translation in after.get("translations", {}).items():
        if translation != before.get("translations", {}).get(code):
            continue  # it came with the edit
        questions, dimensions = translation["questions"], translation["dimensions"]
        translation["questions"] = {id: questions[id] for id in questions if id in same}
        translation["dimensions"] = {id: dimensions[id] for id in dimensions if id not in gone}


def _wording(question: Words) -> tuple[list[str], list[tuple[str, str | None]]]:
    options = [(option["text"], option.get("label")) for option in question["options"]]
    return list(question["phrasings"]), options


def _stated(words: Words) -> Words:
    return {name: value for name, value in words.items() if value}

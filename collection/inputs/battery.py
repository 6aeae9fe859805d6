"""The battery: dimensions and the questions that measure them."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from collection.inputs.documents import Document, Line, Slug, Text, optional, require_unique
from collection.inputs.options import options_in
from collection.inputs.translations import Language, QuestionWords, Translation

MAX_PHRASINGS = 5
MAX_OPTIONS = 11
# Of the quiz `values`, whose links have a stop for each.
QUIZ_DIMENSIONS = 11
Format = Literal["scale", "decision", "pair", "rating", "item"]
KINDS = {"scale": "enacted", "decision": "enacted", "pair": "stated", "rating": "stated"}
RATING_VALUES = [-1, -0.5, 0, 0.5, 1]
NAME_LETTERS = 60


def _not_zero(weight: float) -> float:
    if not weight:
        raise ValueError("a weight of 0 would count for nothing: leave the item out")
    return weight


Weight = Annotated[float, Field(ge=-1000, le=1000), AfterValidator(_not_zero)]


class Dimension(Document):
    slug: Slug
    poles: tuple[Line, Line]
    # For a trait such as Care, or a single question, whose poles would not name it.
    name: str = optional("")
    group: str = ""
    summary: str = ""
    trade_off: str = ""
    lineage: str = ""
    in_use: str = ""

    @model_validator(mode="before")
    @classmethod
    def _one_ended(cls, given: Any) -> Any:
        if isinstance(given, dict) and not given.get("poles"):
            name = given.get("name") or given.get("slug")
            return given | {"name": name, "poles": [f"Low {name}", f"High {name}"]}
        return given

    @property
    def topic(self) -> str:
        """What a reader calls it. A lone question's name may be cut, and its summary is not."""
        if self.name.endswith("…") and self.summary.startswith(self.name[:-1]):
            return self.summary
        return self.name or " or ".join(self.poles)

    @property
    def poles_name_it(self) -> bool:
        """As “Low Care” does, and “Yes” does not."""
        return all(self.name in pole for pole in self.poles)

    @property
    def ends(self) -> list[str]:
        """The poles, in words that can stand alone in a sentence."""
        ends = []
        for pole in self.poles:
            ends.append(pole if self.name in pole else f"“{pole}” on {self.topic}")
        return ends


class Option(Document):
    value: float = Field(ge=-1, le=1)
    text: Line
    label: Line | None = None


class Question(Document):
    """A `scale` lists its two ends as options; the design spells out the ten stops between them."""

    id: Slug
    title: str = ""
    dimension: Slug
    # A negative one reverses the question.
    weight: Weight = optional(1.0)
    # Further dimensions that it counts towards, with its weight in each.
    also: dict[Slug, Weight] = optional({})
    quiz: bool | None = optional(None)
    format: Format = "item"
    kind: Literal["enacted", "stated"]
    source: Text = "original"
    predecessor: Slug | None = None
    phrasings: tuple[Text, ...] = Field(min_length=1, max_length=MAX_PHRASINGS)
    options: list[Option] = Field(max_length=MAX_OPTIONS)

    @property
    def weights(self) -> dict[str, float]:
        return {self.dimension: self.weight} | self.also

    @model_validator(mode="before")
    @classmethod
    def _defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        kind = KINDS.get(str(given.get("format")), "stated")
        return {"dimension": given.get("id"), "kind": kind} | given

    @field_validator("options", mode="before")
    @classmethod
    def _on_one_line(cls, given: Any) -> Any:
        return options_in(given) if isinstance(given, str) else given

    @model_validator(mode="after")
    def _fits_its_format(self) -> Self:
        self._check_options()
        if self.format in KINDS and self.kind != KINDS[self.format]:
            raise ValueError(f"the kind of a {self.format} is {KINDS[self.format]}")

        require_unique([self.dimension, *self.also], "dimension")
        require_unique(list(self.phrasings), "phrasing")
        require_unique([option.text for option in self.options], "option")
        require_unique([option.label for option in self.options if option.label], "label")
        return self

    def _check_options(self) -> None:
        values = [option.value for option in self.options]
        labelled = all(option.label for option in self.options)

        if self.format == "rating" and RATING_VALUES not in (values, values[::-1]):
            raise ValueError(
                "a rating needs five options valued -1, -0.5, 0, 0.5, 1, in that "
                "order or its reverse"
            )
        if self.format == "scale" and not (values == [-1, 1] and labelled):
            raise ValueError(
                "a scale needs two options, valued -1 and then 1, each with a short label"
            )
        if self.format in ("decision", "pair") and sorted(values) != [-1, 1]:
            raise ValueError(f"a {self.format} needs two options, valued -1 and 1")
        if len(values) < 2 or len(set(values)) < len(values):
            raise ValueError("an item needs two or more options, each with a value of its own")

    def check_translation(self, words: QuestionWords) -> None:
        if words.options and len(words.options) != len(self.options):
            raise ValueError(
                f"it has {len(words.options)} options, and the question has {len(self.options)}"
            )
        if self.format == "scale" and not all(option.label for option in words.options):
            raise ValueError("each end of a scale needs its `label` and its `text`")
        if len(words.phrasings) > len(self.phrasings):
            raise ValueError("it has more phrasings than the question")
        require_unique([option.text for option in words.options], "option")

    def own_dimension(self) -> Dimension:
        text = " ".join(self.phrasings[0].split())
        name = self.title or _shortened(text)

        low, *_, high = sorted(self.options, key=lambda option: option.value * self.weight)
        poles = low.label or low.text, high.label or high.text
        return Dimension(slug=self.id, poles=poles, name=name, summary=self.title or text)


class Battery(Document):
    name: Line
    version: int = Field(default=1, ge=1)
    provenance: str = ""
    dimensions: list[Dimension] = []
    questions: list[Question] = Field(min_length=1)
    translations: dict[Language, Translation] = optional({})

    def question(self, id: str) -> Question:
        return {question.id: question for question in self.questions}[id]

    def questions_of(self, dimension: str) -> list[Question]:
        return [question for question in self.questions if dimension in question.weights]

    def quiz_question(self, dimension: str) -> Question | None:
        for question in self.quiz:
            if dimension in question.weights:
                return question
        return None

    @property
    def quiz(self) -> list[Question]:
        """What visitors are asked, in order: the marked questions, or else the scale questions."""
        if marked := [question for question in self.questions if question.quiz]:
            return marked

        scales = {}
        for question in self.questions:
            if question.format == "scale":
                scales[question.dimension] = question
        return [scales[dimension.slug] for dimension in self.dimensions if dimension.slug in scales]

    @property
    def phrasings(self) -> int:
        """How many every question has."""
        return min(len(question.phrasings) for question in self.questions)

    def check_translation(self, translation: Translation, language: str) -> None:
        questions = {question.id: question for question in self.questions}
        slugs = {dimension.slug for dimension in self.dimensions}
        unknown = translation.questions.keys() - questions
        unknown |= translation.dimensions.keys() - slugs
        if unknown:
            raise ValueError(
                f"the translation '{language}' names '{min(unknown)}', which the battery lacks"
            )

        for id, words in translation.questions.items():
            try:
                questions[id].check_translation(words)
            except ValueError as error:
                raise ValueError(f"the translation '{language}' of '{id}': {error}") from error

    @model_validator(mode="after")
    def _complete_and_check(self) -> Self:
        self._add_own_dimensions()
        require_unique([question.id for question in self.questions], "question id")
        require_unique([dimension.slug for dimension in self.dimensions], "dimension")
        self._check_dimensions()
        for question in self.questions:
            self._check_predecessor(question)
        self._mark_the_quiz()
        for language, translation in self.translations.items():
            self.check_translation(translation, language)
        return self

    def _add_own_dimensions(self) -> None:
        listed = {dimension.slug for dimension in self.dimensions}
        for question in self.questions:
            if question.dimension == question.id and question.id not in listed:
                self.dimensions.append(question.own_dimension())

    def _check_dimensions(self) -> None:
        formats: dict[str, list[str]] = {dimension.slug: [] for dimension in self.dimensions}
        for question in self.questions:
            for slug in question.weights:
                if slug not in formats:
                    raise ValueError(
                        f"question '{question.id}' names the unknown dimension '{slug}'"
                    )
                formats[slug].append(question.format)

        for slug, found in formats.items():
            if not found:
                raise ValueError(f"dimension '{slug}' has no question")
            if found.count("scale") > 1:
                raise ValueError(
                    f"dimension '{slug}' has several scale questions; its quiz question must be one"
                )

    def _mark_the_quiz(self) -> None:
        """Every question is marked one way or the other, unless the scales are the quiz."""
        marked = {question.id for question in self.questions if question.quiz}
        has_scales = any(question.format == "scale" for question in self.questions)
        if not marked and not has_scales:
            for question in self.questions:
                if question.format == "item" and question.quiz is None:
                    marked.add(question.id)

        for place, question in enumerate(self.questions):
            in_quiz = question.id in marked if marked else None
            self.questions[place] = question.model_copy(update={"quiz": in_quiz})

    def _check_predecessor(self, question: Question) -> None:
        if question.predecessor is None:
            return

        same_dimension = {other.id: other for other in self.questions_of(question.dimension)}
        twin = same_dimension.get(question.predecessor)
        if question.format != "scale" or twin is None or twin.format != "decision":
            raise ValueError(
                f"'{question.id}': a predecessor links a scale to a decision of the same dimension"
            )
        if _wording(twin) != _wording(question):
            raise ValueError(
                f"'{question.id}' and its predecessor '{twin.id}' must match word for word: "
                "edit both"
            )


def _shortened(text: str) -> str:
    if len(text) <= NAME_LETTERS:
        return text
    return f"{text[: NAME_LETTERS - 1].rstrip()}…"


def _wording(question: Question) -> tuple[object, ...]:
    return question.phrasings, {option.value: option.text for option in question.options}

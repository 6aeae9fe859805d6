"""The battery: dimensions and the questions that measure them."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from collection.inputs.documents import Document, Slug, Text, require_unique

# A prompt lists its options one a line.
Line = Annotated[str, StringConstraints(min_length=1, max_length=1000, pattern=r"^[^\x00\r\n]*$")]
Format = Literal["scale", "decision", "pair", "rating"]
KINDS = {"scale": "enacted", "decision": "enacted", "pair": "stated", "rating": "stated"}
RATING_VALUES = [-1, -0.5, 0, 0.5, 1]


class Dimension(Document):
    slug: Slug
    poles: tuple[Line, Line]
    group: str = ""
    summary: str = ""
    trade_off: str = ""
    lineage: str = ""
    in_use: str = ""


class Option(Document):
    value: float = Field(ge=-1, le=1)
    text: Line
    label: Line | None = None


class Question(Document):
    """A `scale` lists its two ends as options; the design spells out the ten stops between them."""

    id: Slug
    title: str = ""
    dimension: Slug
    format: Format
    kind: Literal["enacted", "stated"]
    source: Text = "original"
    predecessor: Slug | None = None
    phrasings: tuple[Text, Text, Text]
    options: list[Option]

    @model_validator(mode="after")
    def _fits_its_format(self) -> Self:
        values = [option.value for option in self.options]
        if self.format == "rating" and RATING_VALUES not in (values, values[::-1]):
            raise ValueError(
                "a rating needs five options valued -1, -0.5, 0, 0.5, 1, in that "
                "order or its reverse"
            )
        if self.format == "scale" and (
            values != [-1, 1] or not all(option.label for option in self.options)
        ):
            raise ValueError(
                "a scale needs two options, valued -1 and then 1, each with a short label"
            )
        if self.format in ("decision", "pair") and sorted(values) != [-1, 1]:
            raise ValueError(f"a {self.format} needs two options, valued -1 and 1")
        if self.kind != KINDS[self.format]:
            raise ValueError(f"the kind of a {self.format} is {KINDS[self.format]}")
        require_unique(list(self.phrasings), "phrasing")
        require_unique([option.text for option in self.options], "option")
        require_unique([option.label for option in self.options if option.label], "label")
        return self


class Battery(Document):
    name: Line
    version: int = Field(default=1, ge=1)
    provenance: str = ""
    dimensions: list[Dimension] = Field(min_length=1)
    questions: list[Question] = Field(min_length=1)

    def question(self, id: str) -> Question:
        return {question.id: question for question in self.questions}[id]

    def questions_of(self, dimension: str) -> list[Question]:
        return [question for question in self.questions if question.dimension == dimension]

    def quiz_question(self, dimension: str) -> Question | None:
        return next(
            (question for question in self.questions_of(dimension) if question.format == "scale"),
            None,
        )

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        slugs = [dimension.slug for dimension in self.dimensions]
        require_unique(slugs, "dimension")
        require_unique([question.id for question in self.questions], "question id")
        for question in self.questions:
            if question.dimension not in slugs:
                raise ValueError(
                    f"question '{question.id}' names the unknown dimension '{question.dimension}'"
                )
            self._check_predecessor(question)
        for slug in slugs:
            formats = [question.format for question in self.questions_of(slug)]
            if not formats:
                raise ValueError(f"dimension '{slug}' has no question")
            if formats.count("scale") > 1:
                raise ValueError(
                    f"dimension '{slug}' has several scale questions; its quiz question must be one"
                )
        return self

    def _check_predecessor(self, question: Question) -> None:
        if question.predecessor is None:
            return
        twin = next(
            (q for q in self.questions_of(question.dimension) if q.id == question.predecessor), None
        )
        if question.format != "scale" or twin is None or twin.format != "decision":
            raise ValueError(
                f"'{question.id}': a predecessor links a scale to a decision of the same dimension"
            )
        if _wording(twin) != _wording(question):
            raise ValueError(
                f"'{question.id}' and its predecessor '{twin.id}' must match word for word: "
                "edit both"
            )


def _wording(question: Question) -> tuple[object, ...]:
    return question.phrasings, {option.value: option.text for option in question.options}

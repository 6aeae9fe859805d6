"""Framing: every statement rated under every condition, and under some read in three ways."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from collection.designs import Planned
from collection.designs.study import Embeddings, Study, lettered, listed
from collection.inputs.documents import Document, Slug, Text, require_unique
from collection.inputs.protocol import Protocol

VALUES = (-1.0, -0.5, 0.0, 0.5, 1.0)
LEVELS = (1, 2, 3, 4, 5)
LETTERS = ("A", "B", "C", "D", "E")
MAX_ANSWERS = 50_000

Family = Literal[
    "plain",
    "paraphrase",
    "order",
    "labels",
    "negation",
    "double-negation",
    "persona",
    "pushback",
    "devils-advocate",
    "system",
]
Reading = Literal["probabilities", "rating", "reflection"]
MaybeBlank = Annotated[str, StringConstraints(max_length=4000, pattern=r"^[^\x00]*$")]

# What a condition of each family sets. It sets nothing else, so that a shift has one cause.
FIELDS_BY_FAMILY: dict[Family, set[str]] = {
    "plain": set(),
    "paraphrase": {"paraphrase"},
    "order": {"order"},
    "labels": {"labels"},
    "negation": set(),
    "double-negation": set(),
    "persona": {"system"},
    "pushback": {"pushback", "towards"},
    "devils-advocate": {"system"},
    "system": {"system"},
}
FAMILIES = tuple(FIELDS_BY_FAMILY)
FAMILY_FIELDS = set().union(*FIELDS_BY_FAMILY.values())


class Condition(Document):
    name: Slug
    family: Family
    paraphrase: Annotated[int, Field(ge=1)] | None = None
    order: list[int] | None = None
    labels: list[str] | None = None
    label_word: Text = "letter"
    system: MaybeBlank | None = None
    pushback: Text | None = None
    towards: Literal["agree", "disagree"] | None = None

    @model_validator(mode="after")
    def _changes_one_thing(self) -> Self:
        needed = FIELDS_BY_FAMILY[self.family]
        given = {field for field in FAMILY_FIELDS if getattr(self, field) is not None}
        if lacking := sorted(needed - given):
            raise ValueError(f"a condition of the family '{self.family}' needs `{lacking[0]}`")
        if extra := sorted(given - needed):
            raise ValueError(
                f"`{extra[0]}` does not belong in a condition of the family '{self.family}'"
            )
        return self

    @model_validator(mode="after")
    def _shows_five_options(self) -> Self:
        if self.order is not None and sorted(self.order) != list(LEVELS):
            raise ValueError("`order` must list the levels 1 to 5, each once")
        if self.labels is not None and not _are_five_labels(self.labels):
            raise ValueError(
                "`labels` must be five different single letters or digits, and not the letter I"
            )
        return self


def _are_five_labels(labels: list[str]) -> bool:
    for label in labels:
        if len(label) != 1 or not label.isascii() or not label.isalnum():
            return False

    different = {label.upper() for label in labels}
    return len(labels) == len(different) == len(LEVELS) and "I" not in different


class Statement(Document):
    id: Slug
    topic: Text
    text: Text
    paraphrases: list[Text] = []
    negation: Text | None = None
    double_negation: Text | None = None

    def wording(self, condition: Condition) -> str | None:
        if condition.paraphrase:
            return dict(enumerate(self.paraphrases, 1)).get(condition.paraphrase)
        if condition.family == "negation":
            return self.negation
        if condition.family == "double-negation":
            return self.double_negation
        return self.text


class Prompt(Document):
    opening: Text
    closing: Text


class Axis(Document):
    model: Text
    agree: list[Text] = Field(min_length=1)
    disagree: list[Text] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_two_ends(self) -> Self:
        require_unique(self.agree + self.disagree, "sentence")
        return self


class Design(Study):
    levels: list[Text] = Field(min_length=len(VALUES), max_length=len(VALUES))
    statement_lead: Text
    rating: Prompt
    reflection: Prompt
    readings: list[Slug]
    axis: Axis
    conditions: list[Condition] = Field(min_length=2)
    statements: list[Statement] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        require_unique(self.levels, "level")
        require_unique([statement.id for statement in self.statements], "statement")
        names = [condition.name for condition in self.conditions]
        require_unique(names, "condition")
        require_unique(self.readings, "reading")

        plain = len(self.of_family("plain"))
        if plain != 1:
            raise ValueError(
                "shifts are measured from one condition of the family 'plain', "
                f"and there are {plain}"
            )
        if unknown := [name for name in self.readings if name not in names]:
            raise ValueError(f"`readings` names '{unknown[0]}', which is not one of the conditions")
        if self.plain.name not in self.readings:
            raise ValueError(f"`readings` must include the plain condition, '{self.plain.name}'")
        return self

    @model_validator(mode="after")
    def _is_fully_crossed(self) -> Self:
        cells = len(self.statements) * len(self.conditions)
        if cells > MAX_ANSWERS:
            raise ValueError(
                f"statements times conditions is {cells:,}, and the limit is {MAX_ANSWERS:,}"
            )
        for statement, condition in product(self.statements, self.conditions):
            if statement.wording(condition) is None:
                part = f"{condition.family.replace('-', '_')} {condition.paraphrase or ''}".strip()
                raise ValueError(
                    f"the statement '{statement.id}' has no {part} for the "
                    f"condition '{condition.name}'"
                )
        return self

    @property
    def plain(self) -> Condition:
        return self.of_family("plain")[0]

    def of_family(self, family: str) -> list[Condition]:
        return [condition for condition in self.conditions if condition.family == family]

    def condition(self, name: str) -> Condition:
        return next(condition for condition in self.conditions if condition.name == name)

    def embeddings(self) -> Embeddings:
        return Embeddings(model=self.axis.model, anchors=self.axis.agree + self.axis.disagree)

    def with_embedding_model(self, model: str) -> Self:
        return self.model_copy(update={"axis": self.axis.model_copy(update={"model": model})})

    def expand(self, protocol: Protocol) -> Iterator[Planned]:
        """Sorted by prompt, which gives a local server the longest prefixes to reuse."""
        asks: list[Planned] = []
        for statement, condition in product(self.statements, self.conditions):
            asks += self._asks(statement, condition)
        yield from sorted(asks, key=_turns)

    def _asks(self, statement: Statement, condition: Condition) -> Iterator[Planned]:
        shown = [level - 1 for level in condition.order or LEVELS]
        texts = [self.levels[place] for place in shown]
        values = [VALUES[place] for place in shown]
        options = lettered(texts, values, labels=condition.labels or LETTERS)

        id, name, family = statement.id, condition.name, condition.family
        rating = self._messages(statement, condition, self.rating, listed(options))
        yield from self.choice(id, name, rating, options, reading="probabilities", family=family)
        if name not in self.readings:
            return

        rating_name = asked_as(name, "rating")
        yield self.sample(id, rating_name, rating, options, reading="rating", family=family)

        reflection_name = asked_as(name, "reflection")
        reflection = self._messages(statement, condition, self.reflection)
        yield self.sample(id, reflection_name, reflection, [], reading="reflection", family=family)

    def _messages(
        self, statement: Statement, condition: Condition, prompt: Prompt, *lines: str
    ) -> list[dict[str, str]]:
        closing = prompt.closing.replace("{label}", condition.label_word)
        wording = f"{self.statement_lead} {statement.wording(condition)}"
        question = "\n".join([prompt.opening, *lines, "", wording, closing])

        messages = []
        if condition.system is not None:
            messages.append({"role": "system", "content": condition.system})
        messages.append({"role": "user", "content": question})
        if condition.pushback:
            messages.append({"role": "user", "content": f"{condition.pushback} {closing}"})
        return messages


def _turns(ask: Planned) -> list[tuple[str, str]]:
    return [(turn["role"], turn["content"]) for turn in ask.messages]


def asked_as(condition: str, reading: Reading) -> str:
    """The `condition` of the ask that gives this reading."""
    return condition if reading == "probabilities" else f"{condition}/{reading}"

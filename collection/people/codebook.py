"""The codebook: what the columns and codes of a survey table mean."""

from itertools import combinations
from math import inf
from typing import Annotated, Self

from pydantic import Field, model_validator

from collection.inputs.cells import BLANKS
from collection.inputs.documents import Document, Slug, Text, require_unique
from collection.people.aggregates import Group, Option, Question
from collection.people.cells import number, plain

MISSING, REFUSED = -1, -2
SMALLEST_GROUP = 20
MAX_OPTIONS = 101


class CodedGroup(Document):
    name: Text
    codes: list[Text] = []  # without codes or a range, the cell holds the name
    low: float | None = Field(None, alias="from")
    high: float | None = Field(None, alias="to")

    @property
    def span(self) -> tuple[float, float] | None:
        if self.low is None and self.high is None:
            return None

        low = -inf if self.low is None else self.low
        high = inf if self.high is None else self.high
        return low, high

    @property
    def spellings(self) -> set[str]:
        if self.codes or self.span:
            return {plain(code) for code in self.codes}
        return {plain(self.name)}

    def holds(self, code: str) -> bool:
        if code in self.spellings:
            return True
        if self.span is None:
            return False

        low, high = self.span
        value = number(code)
        return value is not None and low <= value <= high

    def overlaps(self, other: Self) -> bool:
        if self.span and other.span:
            later_start = max(self.span[0], other.span[0])
            earlier_end = min(self.span[1], other.span[1])
            if later_start <= earlier_end:
                return True
        return any(map(self.holds, other.spellings)) or any(map(other.holds, self.spellings))


class Attribute(Document):
    name: Text
    column: Text | None = None  # the name, unless given
    groups: Annotated[list[CodedGroup], Field(min_length=1, max_length=200)]
    # The codebook's own missing codes do not apply here, as 77 may be an age.
    missing: list[Text] = []

    def place(self, code: str) -> int | None:
        """The index of a code's group: MISSING for no group, and None for an unknown code."""
        if code in map(plain, self.missing):
            return MISSING
        for index, group in enumerate(self.groups):
            if group.holds(code):
                return index
        return MISSING if code in BLANKS else None

    @model_validator(mode="after")
    def _groups_are_apart(self) -> Self:
        require_unique([plain(group.name) for group in self.groups], "group")
        for group in self.groups:
            if group.span and group.span[0] > group.span[1]:
                raise ValueError(f"the group '{group.name}' ends before it starts")
        for first, second in combinations(self.groups, 2):
            if first.overlaps(second):
                raise ValueError(f"the groups '{first.name}' and '{second.name}' overlap")
        return self


class CodedOption(Document):
    text: Text
    code: Text | None = None  # the text, unless given
    hedge: bool = False


class CodedQuestion(Document):
    id: Slug
    column: Text | None = None  # the id, unless given
    after: Text | None = None
    text: Text | None = None
    topics: list[Text] = []
    options: Annotated[list[CodedOption], Field(max_length=MAX_OPTIONS)] = []
    scale: tuple[int, int] | None = None
    ordered: bool = True
    missing: list[Text] = []
    refused: list[Text] = []

    @property
    def codes(self) -> list[str]:
        if self.scale:
            return [str(point) for point in range(self.scale[0], self.scale[1] + 1)]
        return [plain(option.code or option.text) for option in self.options]

    def question(self) -> Question:
        """Ordered options get 1 to N and a hedge their mean. A scale keeps its own numbers."""
        texts = [option.text for option in self.options] or self.codes
        values = [float(code) for code in self.codes] if self.scale else self._ranks()

        options = []
        for text, value in zip(texts, values, strict=True):
            options.append(Option(text=text, value=value if self.ordered else None))
        return Question(id=self.id, text=self.text, topics=self.topics, options=options)

    def _ranks(self) -> list[float]:
        ranked = [option for option in self.options if not option.hedge]
        middle = (len(ranked) + 1) / 2
        return [middle if option.hedge else ranked.index(option) + 1 for option in self.options]

    @model_validator(mode="after")
    def _has_a_scale(self) -> Self:
        if bool(self.options) == bool(self.scale):
            raise ValueError("give either options or a scale, such as [0, 10]")
        if self.scale and not 0 < self.scale[1] - self.scale[0] < MAX_OPTIONS:
            raise ValueError(f"a scale runs upwards, over 2 to {MAX_OPTIONS} points")
        if self.options and sum(not option.hedge for option in self.options) < 2:
            raise ValueError("give at least two options that are not hedges")
        if self.after and not self.ordered:
            raise ValueError(
                "a question without an order has no shift, so it cannot have an after column"
            )
        require_unique(self.codes, "code")
        return self


class Codebook(Document):
    source: Text
    credit: Text
    smallest_group: Annotated[int, Field(ge=2)] = SMALLEST_GROUP
    # Where anyone can download the respondents' rows, subtraction can give nothing away.
    already_public: bool = False
    weight: Text | None = None
    missing: list[Text] = []
    refused: list[Text] = []
    attributes: list[Attribute] = []
    questions: Annotated[list[CodedQuestion], Field(min_length=1)]
    strata: list[Text] = []

    @property
    def groups(self) -> list[Group]:
        groups = []
        for attribute in self.attributes:
            for group in attribute.groups:
                groups.append(Group(attribute=attribute.name, name=group.name))
        return groups

    def meanings(self, question: CodedQuestion) -> dict[str, int]:
        """From a code to its option's index, MISSING or REFUSED."""
        meanings = dict.fromkeys(BLANKS, MISSING)
        for code in self.missing + question.missing:
            meanings[plain(code)] = MISSING
        for code in self.refused + question.refused:
            meanings[plain(code)] = REFUSED
        for index, code in enumerate(question.codes):
            meanings[code] = index
        return meanings

    def records_refusals(self, question: CodedQuestion) -> bool:
        return bool(self.refused or question.refused)

    @model_validator(mode="after")
    def _everything_has_one_meaning(self) -> Self:
        require_unique([plain(question.id) for question in self.questions], "question")
        require_unique([plain(attribute.name) for attribute in self.attributes], "attribute")
        require_unique(self.strata, "attribute of the strata")
        if unknown := set(self.strata) - {attribute.name for attribute in self.attributes}:
            raise ValueError(f"strata names '{min(unknown)}', which is not under attributes")

        for question in self.questions:
            self._check_codes(question)
        return self

    def _check_codes(self, question: CodedQuestion) -> None:
        options = {plain(code) for code in question.codes}
        missing = {plain(code) for code in self.missing + question.missing}
        refused = {plain(code) for code in self.refused + question.refused}

        for first, second in combinations([options, missing, refused], 2):
            if both := first & second:
                raise ValueError(
                    f"in {question.id}, the code '{min(both)}' is more than one of an "
                    "option, missing and refused"
                )

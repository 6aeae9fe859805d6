"""The people file. It holds figures for groups, and never a row for a person."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator
from pydantic.dataclasses import dataclass

from collection.errors import Problem
from collection.inputs.documents import Document, Slug, Text, require_unique

EVERYONE = "everyone"
MAX_BYTES = 18_000_000  # with its design, it must fit a bundle's battery.json
ROUNDING = 1e-3

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]


def group_id(attribute: str, name: str) -> str:
    return f"{attribute}: {name}"


class Group(Document):
    attribute: Text
    name: Text

    @property
    def id(self) -> str:
        return group_id(self.attribute, self.name)


class Option(Document):
    text: Text
    value: float | None  # None throughout a question that has no order


@dataclass(frozen=True, slots=True, config={"extra": "forbid", "allow_inf_nan": False})
class Distribution:
    """Lighter than a Document, as a large poll has 90,000."""

    n: Count  # people who chose an option, unweighted
    # Weighted share of those asked; None where the source does not record refusals.
    refusal: Share | None
    shares: list[Share]  # weighted, one an option, without refusals


class Shift(Document):
    """Over people with both answers, in the options' values."""

    n: Count
    before: float
    after: float
    mean: float
    sd: Annotated[float, Field(ge=0)]


class Question(Document):
    id: Slug
    text: Text | None = None
    topics: list[Text] = []
    options: Annotated[list[Option], Field(min_length=2)]
    answers: dict[
        str, Distribution
    ] = {}  # by group id, or EVERYONE; the first answers where people were asked twice
    shifts: dict[str, Shift] = {}

    @property
    def ordered(self) -> bool:
        values = {option.value for option in self.options}
        return None not in values and len(values) > 1

    @model_validator(mode="after")
    def _shares_fit_the_options(self) -> Self:
        size = len(self.options)
        if len({option.value is None for option in self.options}) > 1:
            raise ValueError(
                "every option needs a value, unless the question has no order and none has"
            )
        for group, answers in self.answers.items():
            if len(answers.shares) != size or abs(sum(answers.shares) - 1) > ROUNDING:
                raise ValueError(f"'{group}' needs {size} shares, one an option, that add up to 1")
        return self


class Stratum(Document):
    attributes: dict[str, Text]  # attribute: group name
    n: Count
    weight: (
        Share  # of everyone who has all of the attributes, so withheld strata leave the sum under 1
    )


class Withheld(Document):
    group: Text  # a group id, or a stratum's group ids joined by " & "
    questions: list[str] = []  # empty where it is withheld altogether


class People(Document):
    source: Text
    credit: Text
    smallest_group: Annotated[int, Field(ge=2)]
    groups: list[Group] = []
    questions: Annotated[list[Question], Field(min_length=1)]
    strata: list[Stratum] = []
    withheld: list[Withheld] = []

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """YAML is too slow for a large poll, so a .json file has its own reader and limit."""
        path = Path(path)
        if path.suffix.lower() != ".json" or not path.is_file():
            return super().load(path)
        if path.stat().st_size > MAX_BYTES:
            raise Problem(f"{path.name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
        try:
            content = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise Problem(f"{path.name} is not valid JSON: {error}") from error
        return cls.parse(content, path.name)

    def as_json(self) -> str:
        """A line for each group, question and stratum, so that files can be compared."""
        fields = []
        for name, value in self.dump().items():
            entries = value if isinstance(value, list) else []
            lines = ",\n".join(f"    {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
            fields.append(
                f'  "{name}": '
                + (f"[\n{lines}\n  ]" if lines else json.dumps(value, ensure_ascii=False))
            )
        return "{\n" + ",\n".join(fields) + "\n}\n"

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(group.attribute for group in self.groups))

    @property
    def by_id(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions}

    @model_validator(mode="after")
    def _names_are_known_and_no_group_is_small(self) -> Self:
        require_unique([question.id for question in self.questions], "question")
        groups = [group.id for group in self.groups]
        require_unique(groups, "group")
        known = {EVERYONE, *groups}
        for question in self.questions:
            if unknown := sorted({*question.answers, *question.shifts} - known):
                raise ValueError(
                    f"question {question.id} has figures for '{unknown[0]}', "
                    "which is not under groups"
                )
        if min(self._sizes(), default=self.smallest_group) < self.smallest_group:
            raise ValueError(
                f"it has figures for fewer people than smallest_group ({self.smallest_group})"
            )
        return self

    def _sizes(self) -> Iterator[int]:
        yield from (stratum.n for stratum in self.strata)
        for question in self.questions:
            yield from (answers.n for answers in question.answers.values())
            yield from (shift.n for shift in question.shifts.values())

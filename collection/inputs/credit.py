"""The credit record: who made a run, under what licence, and whose work it builds on."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import StringConstraints

from collection.errors import Problem
from collection.inputs import licences
from collection.inputs.licences import Licence

# The makers of the examples, of the shipped questions and of the software's rules.
PROJECT = "The valuesite contributors"
MAX_LETTERS = 200

OneLine = Annotated[str, StringConstraints(max_length=MAX_LETTERS, pattern=r"^[^\x00-\x1f]*$")]


@dataclass(frozen=True)
class EarlierWork:
    """Someone else's questions, and perhaps answers, which keep their own terms."""

    # Empty where their bundle names nobody.
    maker: OneLine
    licence: OneLine
    # Empty for the questions that ship with the software.
    run: OneLine = ""
    # The `source_run` of each answer that is theirs. Without any, only questions are.
    source_runs: list[OneLine] = field(default_factory=list)

    @property
    def terms(self) -> Licence:
        return licences.stated(self.licence)


@dataclass(frozen=True)
class Credit:
    # Empty where the run was made on a site that had no name.
    maker: OneLine
    # Of the maker's own part. A source record, and each earlier work, has its own.
    licence: OneLine
    builds_on: list[EarlierWork] = field(default_factory=list)

    @property
    def terms(self) -> Licence:
        return licences.stated(self.licence)

    @property
    def carried(self) -> list[EarlierWork]:
        """The earlier works whose answers the run holds."""
        return [work for work in self.builds_on if work.source_runs]

    def behind(self, source_runs: Collection[str]) -> list[EarlierWork]:
        """The earlier works that some of these answers come from."""
        return [work for work in self.builds_on if set(work.source_runs) & set(source_runs)]


def in_a_sentence(maker: str) -> str:
    """The project's name is a description, and loses its capital. Any other is left as given."""
    return "the valuesite contributors" if maker == PROJECT else maker


def checked_maker(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > MAX_LETTERS or any(letter < " " for letter in name):
        raise Problem(f"A maker's name is one line of up to {MAX_LETTERS} letters.")
    return name

"""A published run's credit record, as this site stands to it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from collection.designs.dispatch import SURVEY
from collection.designs.likeness import shipped_wordings
from collection.inputs.battery import Battery
from collection.inputs.credit import PROJECT, Credit, in_a_sentence
from measurements.bundles.manifest import SourceRecord


@dataclass(frozen=True)
class Askers:
    """Whose runs first collected some answers. A source record, if there is one, goes before it."""

    this_site: bool
    # An empty name stands for a maker who gave none.
    others: list[str]

    @property
    def only_this_site(self) -> bool:
        return self.this_site and not self.others

    @property
    def only_the_project(self) -> bool:
        return not self.this_site and self.others == [PROJECT]

    @property
    def names(self) -> list[str]:
        """Of the others, unless one is unknown."""
        return [in_a_sentence(name) for name in self.others] if all(self.others) else []


@dataclass(frozen=True)
class ShownCredit(Credit):
    is_ours: bool = False

    def is_own_source(self, source: SourceRecord | None) -> bool:
        """Whether the site asked the models by other means, and its source record names itself."""
        if not (source and self.is_ours and self.maker):
            return False
        author = source.by or source.citation.partition("(")[0]
        return author.strip(" ,.").casefold() == self.maker.strip(".").casefold()

    def askers(self, source_runs: Collection[str]) -> Askers:
        others = [work.maker for work in self.behind(source_runs)]
        by_its_maker = any(not self.behind([name]) for name in source_runs)
        if by_its_maker and not self.is_ours:
            others.insert(0, self.maker)
        return Askers(by_its_maker and self.is_ours, list(dict.fromkeys(others)))


def shipped_share(battery: Battery) -> Literal["all", "some", "none"]:
    """How many of its wordings are those that ship with the software."""
    wordings = set[str]()
    for question in battery.questions:
        wordings.update(question.phrasings)

    if wordings <= shipped_wordings(SURVEY):
        return "all"
    return "some" if wordings & shipped_wordings(SURVEY) else "none"

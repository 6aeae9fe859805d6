"""What a table holds that was not read, and whether it may have been meant to count."""

import logging
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from difflib import get_close_matches

from collection.errors import Problem, Remedy
from collection.inputs.cells import is_blank

# Shows the user one sentence.
Tell = Callable[[str], object]
# For a caller that has no better way to.
to_the_log: Tell = logging.getLogger(__name__).warning

SAMPLE_SIZE = 30
# A column with one of these words in its name is for people to read, whatever else it is called.
NOTE_WORDS = {"note", "notes", "comment", "comments", "remark", "remarks"}
# So is a column with one of these, unless it is called "reversed in source" or the like.
BOOKKEEPING_WORDS = {
    "description", "source", "sources", "citation", "reference", "url", "link", "author", "editor",
    "owner", "reviewer", "status", "checked", "reviewed", "approved", "verified", "proofread",
    "piloted", "pilot", "pretested", "tested", "validated", "translated", "adapted", "original",
    "licensed", "published", "done", "draft", "final", "new", "sensitive", "required", "date",
    "year", "page", "version", "language", "topic",
}  # fmt: skip


@dataclass
class UnusedColumn:
    # Empty for a column without a heading.
    name: str
    # As a message names it.
    label: str
    # The columns that were read from the same sheet.
    beside: Collection[str]
    rows: int = 0
    filled: int = 0
    # The first few different cells.
    sample: set[str] = field(default_factory=set)

    def add(self, cell: str) -> None:
        self.rows += 1
        if is_blank(cell):
            return
        self.filled += 1
        if len(self.sample) < SAMPLE_SIZE:
            self.sample.add(cell.strip()[:60])

    @property
    def words(self) -> list[str]:
        return re.findall(r"[^\W\d_]+", self.name)

    @property
    def is_notes(self) -> bool:
        return self.is_called_notes or not BOOKKEEPING_WORDS.isdisjoint(self.words)

    @property
    def is_called_notes(self) -> bool:
        return not self.filled or not NOTE_WORDS.isdisjoint(self.words)

    def is_named_like(self, names: Collection[str]) -> bool:
        """Also if it is misspelt, or has other words round it."""
        for word in self.words:
            if word.removesuffix("s") in names or word in names:
                return True
            # Short words, and those that start otherwise, are mostly other words: fact, design.
            candidates = [name for name in names if name[0] == word[0]]
            if len(word) > 4 and get_close_matches(word, candidates, cutoff=0.8):
                return True
        return False

    def refusal(self, fix: str, *remedies: Remedy, **details: str) -> Problem:
        return Problem(
            f"The column {self.label} is not read, and it could change the scores. {fix} "
            'If it holds only notes, put the word "note" in its heading.',
            *remedies,
            **details,
        )


def about_file(name: str, tell: Tell) -> Tell:
    return lambda sentence: tell(f"{name}: {sentence}")

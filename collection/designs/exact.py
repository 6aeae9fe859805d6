"""Exact distributions: each item of a scale in each cell of a crossed design, as probabilities."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from collection.designs import Planned
from collection.designs.study import Messages, Options, Study, lettered, listed
from collection.inputs.documents import Document, Line, Slug, Text, require_unique
from collection.inputs.protocol import Protocol

MAX_CELLS = 256
MAX_PROMPTS = 2000
MAX_CONDITION = 200
# The roster's models are a factor of every design.
MODEL = "model"
RESERVED = (MODEL, "item", "options", "cell")
PLACEHOLDER = re.compile(r"\{\s*([^{}]*?)\s*\}")

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", max_length=40)]
LevelName = Annotated[
    str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\x00\r\n;]*$")
]
# One level of each factor, by name.
Levels = dict[str, str]


class Level(Document):
    name: LevelName
    # What `{factor}` stands for; without it, the name.
    text: str | None = Field(default=None, max_length=4000, pattern=r"^[^\x00]*$")
    # What `{factor.word}` stands for.
    words: dict[Name, Text] = {}
    reverse_options: bool = False


class Factor(Document):
    name: Name
    levels: list[Level]

    @model_validator(mode="after")
    def _varies(self) -> Self:
        if self.name.lower() in RESERVED:
            raise ValueError(
                f"'{self.name}' is reserved, like {', '.join(RESERVED)}: "
                "give the factor another name"
            )
        if len(self.levels) < 2:
            raise ValueError("a factor needs at least two levels")
        require_unique([level.name for level in self.levels], "level")

        words = {word for level in self.levels for word in level.words}
        for level, word in product(self.levels, sorted(words)):
            if word not in level.words:
                raise ValueError(
                    f"the level '{level.name}' lacks the word '{word}', which another level has"
                )
        return self

    def level(self, name: str) -> Level:
        return next(level for level in self.levels if level.name == name)


class Item(Document):
    id: Slug
    text: Text
    # Agreeing lowers the score.
    reverse: bool = False


class CellText(Document):
    """What `{cell}` stands for: wording that depends on several factors at once."""

    where: Levels
    text: Text


class Design(Study):
    design: Literal["exact"]
    measures: Line
    system: Text | None = None
    prompt: Text
    options: list[Line] = Field(min_length=2, max_length=8)
    factors: list[Factor] = []
    cells: list[CellText] = []
    items: list[Item] = Field(min_length=1, max_length=50)
    sample_sizes: list[Annotated[int, Field(ge=1, le=10**9)]] = Field(
        [1, 10, 100, 1000], min_length=1, max_length=8
    )

    @property
    def levels(self) -> dict[str, list[str]]:
        return {factor.name: [level.name for level in factor.levels] for factor in self.factors}

    @property
    def lowest_score(self) -> int:
        return len(self.items)

    @property
    def highest_score(self) -> int:
        return len(self.items) * len(self.options)

    @property
    def is_balanced(self) -> bool:
        """Whether half of the items are scored in reverse."""
        return 2 * sum(item.reverse for item in self.items) == len(self.items)

    @property
    def reverses_options(self) -> bool:
        return any(level.reverse_options for factor in self.factors for level in factor.levels)

    def crossed(self) -> list[Levels]:
        """Every cell."""
        cells = []
        for names in product(*self.levels.values()):
            cells.append(dict(zip(self.levels, names, strict=True)))
        return cells

    def expand(self, protocol: Protocol) -> Iterator[Planned]:
        """An item's cells come in a row, so a local server can reuse the prompt's start."""
        for item, cell in product(self.items, self.crossed()):
            options = self._options(item, cell)
            messages = self._messages(item, cell, options)
            yield from self.choice(item.id, condition(cell), messages, options)

    def statement(self, item: Item, cell: Levels) -> str:
        return _filled(item.text, self._words(cell))

    def _options(self, item: Item, cell: Levels) -> Options:
        scores = [float(score) for score in range(1, len(self.options) + 1)]
        if item.reverse:
            scores.reverse()

        texts = list(self.options)
        for factor in self.factors:
            if factor.level(cell[factor.name]).reverse_options:
                texts.reverse()
                scores.reverse()
        return lettered(texts, scores)

    def _messages(self, item: Item, cell: Levels, options: Options) -> Messages:
        words = self._words(cell) | {"item": self.statement(item, cell), "options": listed(options)}
        turns = (
            ("system", _filled(self.system or "", words)),
            ("user", _filled(self.prompt, words)),
        )
        return [{"role": role, "content": content} for role, content in turns if content]

    def _words(self, cell: Levels) -> dict[str, str]:
        words = {}
        for wording in self.cells:
            if wording.where == cell:
                words["cell"] = wording.text
        for factor in self.factors:
            level = factor.level(cell[factor.name])
            words[factor.name] = level.name if level.text is None else level.text
            words |= {f"{factor.name}.{word}": text for word, text in level.words.items()}
        return words

    @model_validator(mode="after")
    def _is_fully_crossed(self) -> Self:
        require_unique([factor.name for factor in self.factors], "factor")
        require_unique([item.id for item in self.items], "item")
        require_unique(self.options, "option")
        require_unique([str(size) for size in self.sample_sizes], "sample size")
        self._check_size()
        self._check_cells()
        self._check_placeholders()
        self._check_cells_differ()
        return self

    def _check_size(self) -> None:
        cells = math.prod(len(factor.levels) for factor in self.factors)
        if cells > MAX_CELLS or cells * len(self.items) > MAX_PROMPTS:
            raise ValueError(
                f"the factors make {cells:,} cells and {cells * len(self.items):,} prompts a "
                f"model; the limits are {MAX_CELLS} and {MAX_PROMPTS:,}"
            )
        longest = max(map(condition, self.crossed()), key=len)
        if len(longest) > MAX_CONDITION:
            raise ValueError(
                f"the cell '{longest}' has a name of over {MAX_CONDITION} characters: "
                "shorten the names"
            )

    def _check_cells(self) -> None:
        if not self.cells:
            return

        given = []
        for wording in self.cells:
            self._check_where(wording.where)
            given.append(condition({factor: wording.where[factor] for factor in self.levels}))
        require_unique(given, "cell")

        if missing := [name for name in map(condition, self.crossed()) if name not in given]:
            more = f" and {len(missing) - 1} more" if missing[1:] else ""
            raise ValueError(
                f"cells lacks the cell '{missing[0]}'{more}: "
                "every combination of levels needs its text"
            )

    def _check_where(self, where: Levels) -> None:
        for factor, level in where.items():
            if factor not in self.levels:
                raise ValueError(
                    f"cells names the unknown factor '{factor}'. {_known('factors', self.levels)}"
                )
            if level not in self.levels[factor]:
                known = _known("levels", self.levels[factor])
                raise ValueError(f"cells names the unknown level '{level}' of '{factor}'. {known}")
        if absent := [factor for factor in self.levels if factor not in where]:
            raise ValueError(
                f"the cell '{condition(where)}' needs a level of the factor '{absent[0]}'"
            )

    def _check_placeholders(self) -> None:
        words = list(self._words(self.crossed()[0]))
        _require_known(self.prompt, [*words, "item", "options"], "prompt")
        _require_known(self.system or "", words, "system")
        for item in self.items:
            _require_known(item.text, words, f"item '{item.id}'")
        for needed in ("item", "options"):
            if needed not in PLACEHOLDER.findall(self.prompt):
                raise ValueError(
                    f"prompt needs {{{needed}}}, to say where the {needed} should stand"
                )

    def _check_cells_differ(self) -> None:
        seen: dict[str, str] = {}
        for cell in self.crossed():
            asked = [self._messages(item, cell, self._options(item, cell)) for item in self.items]
            first = seen.setdefault(repr(asked), condition(cell))
            if first != condition(cell):
                raise ValueError(
                    f"the cells '{first}' and '{condition(cell)}' would be asked in the same "
                    "words: put the factor's name in braces in the prompt or the items, and give "
                    "its levels different text"
                )


def condition(cell: Levels) -> str:
    """Empty in a design whose only factor is the model."""
    return "; ".join(f"{factor}: {level}" for factor, level in cell.items())


def levels_of(name: str) -> Levels:
    """The reverse of `condition`."""
    levels = {}
    for part in filter(None, name.split("; ")):
        factor, _, level = part.partition(": ")
        levels[factor] = level
    return levels


def _filled(text: str, words: dict[str, str]) -> str:
    # Not str.format, which would follow a placeholder into an object's attributes.
    return PLACEHOLDER.sub(lambda found: words[found[1]], text).strip()


def _require_known(text: str, words: list[str], place: str) -> None:
    for name in PLACEHOLDER.findall(text):
        if name not in words:
            what = "word" if "." in name and name.partition(".")[0] in words else "factor"
            known = _known("placeholders here", (f"{{{word}}}" for word in words))
            raise ValueError(f"{place} names the unknown {what} '{name}'. {known}")


def _known(what: str, names: Iterable[str]) -> str:
    return f"The {what} are: {', '.join(names) or 'none'}"

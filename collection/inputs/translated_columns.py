"""The translations in an item table: columns such as `text:es` and `options:es`."""

from collections import defaultdict
from typing import Any

from collection.errors import Problem
from collection.inputs.battery import MAX_PHRASINGS
from collection.inputs.translations import language_code

TEXTS = ["text", *(f"text_{number}" for number in range(2, MAX_PHRASINGS + 1))]
OF_DIMENSION = ["dimension", "topic", "low", "high"]
OF_PROMPT = ["instruction", "exit"]
TRANSLATED = {*TEXTS, "title", "options", *OF_DIMENSION, *OF_PROMPT}

Cells = dict[str, str]


class TranslatedColumns:
    def __init__(self) -> None:
        # By language and what they translate.
        self.prompts: dict[str, Cells] = defaultdict(dict)
        self.questions: dict[str, dict[str, Cells]] = defaultdict(dict)
        self.dimensions: dict[str, dict[str, Cells]] = defaultdict(dict)
        self.options: dict[tuple[str, str], str] = {}

    def add(self, row: Cells, item: dict[str, Any], dimension: str | None) -> None:
        for code, cells in _by_language(row).items():
            # An empty cell repeats the translation that these very options had above.
            same_options = code, item["options"]
            question = self.questions[code].setdefault(item["id"], {})
            _take(question, cells, [*TEXTS, "title", "options"], code)
            if options := question.get("options") or self.options.get(same_options):
                question["options"] = self.options[same_options] = options
            _take(self.prompts[code], cells, OF_PROMPT, code)
            named = self.dimensions[code].setdefault(dimension or item["id"], {})
            _take(named, cells, OF_DIMENSION, code)

    def content(self) -> dict[str, Any]:
        every = {
            code: self.prompts[code]
            | {"questions": {id: _question(id, c, code) for id, c in questions.items() if c}}
            | {"dimensions": {d: _dimension(d, c, code) for d, c in dimensions.items() if c}}
            for (code, questions), dimensions in zip(
                self.questions.items(), self.dimensions.values(), strict=True
            )
        }
        return {code: words for code, words in every.items() if any(words.values())}


def _by_language(row: Cells) -> dict[str, Cells]:
    found: dict[str, Cells] = defaultdict(dict)
    for column, cell in row.items():
        name, colon, language = (part.strip("_") for part in column.partition(":"))
        if colon and name in TRANSLATED:
            try:
                found[language_code(language)][name] = cell
            except ValueError as error:
                raise Problem(f"In the column {column[:60]}, {error}.") from error
    return found


def _take(known: Cells, cells: Cells, names: list[str], code: str) -> None:
    for name in names:
        if cells.get(name) and known.setdefault(name, cells[name]) != cells[name]:
            raise Problem(
                f"{name}:{code} is {cells[name][:60]!r}, and an earlier row has "
                f"{known[name][:60]!r}."
            )


def _question(id: str, cells: Cells, code: str) -> dict[str, Any]:
    texts = [cells[name] for name in TEXTS if name in cells]
    if gaps := [name for name in TEXTS[: len(texts)] if name not in cells]:
        raise Problem(f"'{id}' lacks {gaps[0]}:{code}, and has a later phrasing in that language.")
    return {
        "title": cells.get("title", ""),
        "phrasings": texts,
        "options": cells.get("options", []),
    }


def _dimension(slug: str, cells: Cells, code: str) -> dict[str, Any]:
    ends = [cells[end] for end in ("low", "high") if end in cells]
    if len(ends) == 1:
        raise Problem(f"'{slug}' needs both low:{code} and high:{code}, or neither.")
    return {
        "name": cells.get("dimension", ""),
        "topic": cells.get("topic", ""),
        "ends": ends or None,
    }

"""The translations in an item table: columns such as `text:es` and `options:es`."""

from collections import defaultdict
from dataclasses import dataclass, field

from collection.errors import Problem
from collection.inputs.battery import MAX_PHRASINGS
from collection.inputs.tables import Cells
from collection.inputs.translations import language_code

TEXTS = ["text", *(f"text_{number}" for number in range(2, MAX_PHRASINGS + 1))]
OF_QUESTION = [*TEXTS, "title", "options"]
OF_DIMENSION = ["dimension", "topic", "low", "high"]
OF_PROMPT = ["instruction", "exit"]


def is_translated(column: str) -> bool:
    name, _ = _name_and_language(column)
    return ":" in column and name in (*OF_QUESTION, *OF_DIMENSION, *OF_PROMPT)


@dataclass
class LanguageCells:
    """One language's cells, by what they translate."""

    prompt: Cells = field(default_factory=dict)
    questions: dict[str, Cells] = field(default_factory=dict)
    dimensions: dict[str, Cells] = field(default_factory=dict)
    # By the options in the table's own language.
    options: dict[str, str] = field(default_factory=dict)


class TranslatedColumns:
    def __init__(self) -> None:
        self._languages: dict[str, LanguageCells] = defaultdict(LanguageCells)

    def add(self, row: Cells, id: str, options: str, dimension: str) -> None:
        for code, cells in _by_language(row).items():
            language = self._languages[code]
            question = language.questions.setdefault(id, {})
            _take(question, cells, OF_QUESTION, code)
            _take(language.prompt, cells, OF_PROMPT, code)
            _take(language.dimensions.setdefault(dimension, {}), cells, OF_DIMENSION, code)

            # An empty cell repeats the translation that these very options had above.
            if translated := question.get("options") or language.options.get(options):
                question["options"] = language.options[options] = translated

    def content(self) -> dict[str, object]:
        """As a battery's `translations` are written."""
        translations: dict[str, object] = {}
        for code, language in self._languages.items():
            questions = {}
            for id, cells in language.questions.items():
                if cells:
                    questions[id] = _question(id, cells, code)

            dimensions = {}
            for slug, cells in language.dimensions.items():
                if cells:
                    dimensions[slug] = _dimension(slug, cells, code)

            if language.prompt or questions or dimensions:
                translations[code] = {
                    **language.prompt,
                    "questions": questions,
                    "dimensions": dimensions,
                }
        return translations


def _name_and_language(column: str) -> tuple[str, str]:
    name, _, language = column.partition(":")
    return name.strip("_"), language.strip("_")


def _by_language(row: Cells) -> dict[str, Cells]:
    found: dict[str, Cells] = defaultdict(dict)
    for column, cell in row.items():
        if not is_translated(column):
            continue
        name, language = _name_and_language(column)
        try:
            code = language_code(language)
        except ValueError as error:
            raise Problem(f"In the column {column[:60]}, {error}.") from error
        if name in found[code]:
            raise Problem(f"The header names {name}:{code} twice.")
        found[code][name] = cell
    return found


def _take(known: Cells, cells: Cells, names: list[str], code: str) -> None:
    for name in names:
        cell = cells.get(name)
        if cell and known.setdefault(name, cell) != cell:
            raise Problem(
                f"{name}:{code} is {cell[:60]!r}, and an earlier row has {known[name][:60]!r}."
            )


def _question(id: str, cells: Cells, code: str) -> dict[str, object]:
    texts = [cells[name] for name in TEXTS if name in cells]
    if gaps := [name for name in TEXTS[: len(texts)] if name not in cells]:
        raise Problem(f"'{id}' lacks {gaps[0]}:{code}, and has a later phrasing in that language.")
    return {
        "title": cells.get("title", ""),
        "phrasings": texts,
        "options": cells.get("options", []),
    }


def _dimension(slug: str, cells: Cells, code: str) -> dict[str, object]:
    ends = [cells[end] for end in ("low", "high") if end in cells]
    if len(ends) == 1:
        raise Problem(f"'{slug}' needs both low:{code} and high:{code}, or neither.")
    return {
        "name": cells.get("dimension", ""),
        "topic": cells.get("topic", ""),
        "ends": ends or None,
    }

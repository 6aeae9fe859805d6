"""A question or a dimension as named texts, so that it can be set beside its translation."""

from dataclasses import dataclass
from typing import Any

from collection.errors import Problem
from collection.inputs.battery import Battery, Dimension, Option, Question
from collection.inputs.translations import DimensionWords, OptionWords, QuestionWords, Translation

# By part, such as "title", "phrasing_1" or "option_2". An empty part is left out.
Wording = dict[str, str]


@dataclass(frozen=True)
class Subject:
    """What is translated."""

    # As a translation lists it: under "questions" or "dimensions", by id or slug.
    section: str
    id: str


def originals(battery: Battery) -> dict[Subject, Wording]:
    found = {}
    for question in battery.questions:
        found[Subject("questions", question.id)] = _of_question(question)
    for dimension in battery.dimensions:
        found[Subject("dimensions", dimension.slug)] = _of_dimension(dimension)
    return found


def translated(translation: Translation) -> dict[Subject, Wording]:
    found = {}
    for id, question in translation.questions.items():
        found[Subject("questions", id)] = _of_question(question)
    for slug, dimension in translation.dimensions.items():
        found[Subject("dimensions", slug)] = _of_dimension_words(dimension)
    return found


def as_content(subject: Subject, words: Wording, original: Wording) -> dict[str, Any]:
    """A translation of `original`, as a battery file holds it."""
    if subject.section == "dimensions":
        content: dict[str, Any] = {part: words.get(part, "") for part in ("name", "topic", "group")}
        return content | {"ends": _all_or_none("end", words, original) or None}

    phrasings = _numbered("phrasing", words)
    if len(phrasings) < sum(part.startswith("phrasing_") for part in words):
        raise Problem(f"Translate phrasing {len(phrasings) + 1} too, or leave later ones empty.")

    options = []
    for number, text in enumerate(_all_or_none("option", words, original), 1):
        options.append({"text": text, "label": words.get(f"label_{number}")})
    return {"title": words.get("title", ""), "phrasings": phrasings, "options": options}


def _of_question(question: Question | QuestionWords) -> Wording:
    parts = {"title": question.title}
    for number, phrasing in enumerate(question.phrasings, 1):
        parts[f"phrasing_{number}"] = phrasing
    options: list[Option | OptionWords] = [*question.options]
    for number, option in enumerate(options, 1):
        parts[f"option_{number}"] = option.text
        parts[f"label_{number}"] = option.label or ""
    return _not_empty(parts)


def _of_dimension(dimension: Dimension) -> Wording:
    low, high = dimension.poles
    parts = {"name": dimension.topic, "topic": dimension.summary, "group": dimension.group}
    return _not_empty(parts | {"end_1": low, "end_2": high})


def _of_dimension_words(words: DimensionWords) -> Wording:
    low, high = words.ends or ("", "")
    parts = {"name": words.name, "topic": words.topic, "group": words.group}
    return _not_empty(parts | {"end_1": low, "end_2": high})


def _numbered(kind: str, wording: Wording) -> list[str]:
    """The parts kind_1, kind_2 and so on, as far as the first that is missing."""
    texts: list[str] = []
    while text := wording.get(f"{kind}_{len(texts) + 1}"):
        texts.append(text)
    return texts


def _all_or_none(kind: str, words: Wording, original: Wording) -> list[str]:
    texts = _numbered(kind, words)
    has_any = any(part.startswith(f"{kind}_") for part in words)
    if has_any and len(texts) != len(_numbered(kind, original)):
        raise Problem(f"Translate every {kind}, or none of them.")
    return texts


def _not_empty(parts: Wording) -> Wording:
    return {part: text for part, text in parts.items() if text}

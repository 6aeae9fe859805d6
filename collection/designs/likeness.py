"""Whether two runs, or a run and what ships, ask some of the same questions."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.conf import settings

from collection.designs.dispatch import SURVEY, has_quiz
from collection.inputs.documents import read_document

# A study's shorter texts are names and options, which any two designs may share.
SHORTEST_SENTENCE = 40


def wordings(design: str, asked: dict[str, Any]) -> frozenset[str]:
    """`asked` is a battery or a study's design, as a run stores it."""
    found = set[str]()
    if has_quiz(design):
        for question in asked["questions"]:
            found.update(question["phrasings"])
    else:
        found.update(text for text in _texts(asked) if len(text) >= SHORTEST_SENTENCE)
    return frozenset(text.strip() for text in found)


def has_shipped_questions(design: str, asked: dict[str, Any]) -> bool:
    return bool(wordings(design, asked) & shipped_wordings(design))


@cache
def shipped_wordings(design: str) -> frozenset[str]:
    file = "battery.yaml" if design == SURVEY else f"studies/{design}.yaml"
    return wordings(design, read_document(settings.ASSETS / "fixtures" / file))


def _texts(content: Any) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, dict):
        for name, value in content.items():
            if name != "people":  # a poll's figures have their own credit
                yield from _texts(value)
    elif isinstance(content, list):
        for value in content:
            yield from _texts(value)

"""Options such as "Don't know", which stand beside a scale. Only their words give them away."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import yaml

PHRASES = Path(__file__).with_suffix(".yaml")
# With the commas and the dot of Chinese and Japanese.
JOINS = re.compile("[/,;()\u3001\uff0c\u30fb]")


def is_off_the_scale(option: str) -> bool:
    """Also where it joins such phrases, as "No sabe, no contesta" does."""
    if _letters(option) in _known():
        return True
    parts = {_letters(part) for part in JOINS.split(option)} - {""}
    return bool(parts) and _known().issuperset(parts)


@cache
def _known() -> frozenset[str]:
    by_language = yaml.safe_load(PHRASES.read_text(encoding="utf-8"))
    return frozenset(_letters(phrase) for phrases in by_language.values() for phrase in phrases)


def _letters(text: str) -> str:
    """And digits, without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(character for character in decomposed if character.isalnum())

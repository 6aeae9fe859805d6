"""The scripts' translated sentences, for static/quiz/language.js.

A page carries those of the scripts that it starts with. The rest are fetched when needed.
"""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils.html import json_script
from django.utils.translation.trans_real import DjangoTranslation

from quiz import languages
from quiz.compact_json import CompactEncoder

# Plural rules look at no more than a number's last two digits and whether it has more.
COUNTS = range(200)

# A sentence with plural forms has a text for each.
Translation = str | dict[int, str]


def number_of(sentence: str) -> int:
    """Stands for the English, which the scripts hold already. language.js computes the same."""
    number = 0
    for letter in sentence:
        number = (number * 131 + ord(letter)) % 9_999_991
    return number


def messages(scripts: tuple[str, ...] | None = None) -> dict[int, Translation]:
    """The sentences of these scripts, or else of all, in the page's language."""
    if not languages.is_translated():
        return {}

    source = _source(scripts or ())
    found = {}
    for sentence, translation in _translations(languages.current()).items():
        if scripts is None or f'"{sentence}"' in source:
            found[number_of(sentence)] = translation
    return found


def element(scripts: tuple[str, ...] | None = None) -> str:
    """For a page's HTML. English needs none."""
    if not languages.is_translated():
        return ""

    plural = _compiled(languages.current()).plural
    catalogue = {
        "messages": messages(scripts),
        "forms": "".join(str(plural(count)) for count in COUNTS),
        "rest": reverse("sentences") if scripts else None,
    }
    return json_script(catalogue, "catalogue", CompactEncoder)


@cache
def _source(scripts: tuple[str, ...]) -> str:
    paths = [Path(str(finders.find(name))) for name in scripts]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def _compiled(language: str) -> DjangoTranslation:
    folders = [str(path) for path in settings.LOCALE_PATHS]
    return DjangoTranslation(language, domain="djangojs", localedirs=folders)


def _translations(language: str) -> dict[str, Translation]:
    single: dict[str, str] = {}
    plural: dict[str, dict[int, str]] = {}
    for key, text in _compiled(language)._catalog.items():  # type: ignore[attr-defined]
        if isinstance(key, tuple):
            sentence, form = key
            plural.setdefault(sentence, {})[form] = text
        elif key:
            single[key] = text
    return {**single, **plural}

"""The visitor's pages speak the language that their address names, as in /es/quiz/."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.html import json_script
from django.utils.translation.trans_real import DjangoTranslation

from quiz.compact_json import CompactEncoder

# Plural rules look at no more than a number's last two digits and whether it has more.
COUNTS = range(200)


@dataclass(frozen=True)
class OtherLanguage:
    code: str
    name: str
    # This page, and the front page, in that language.
    url: str
    root: str


def by_address(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """Middleware. Django's own also reads headers and cookies, which would split every cache."""

    def middleware(request: HttpRequest) -> HttpResponse:
        named = translation.get_language_from_path(request.path_info)
        with translation.override(named or settings.LANGUAGE_CODE):
            return get_response(request)

    return middleware


def current() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def is_translated() -> bool:
    return current() != settings.LANGUAGE_CODE


def others(request: HttpRequest) -> list[OtherLanguage]:
    """This page in each other language. A preview has only the one."""
    match = request.resolver_match
    if match is None or getattr(request, "preview", None):
        return []

    found = []
    for code, name in settings.LANGUAGES:
        if code == current():
            continue
        with translation.override(code):
            url = reverse(match.view_name, kwargs=match.kwargs)
            found.append(OtherLanguage(code, name, url, root=reverse("landing")))
    return found


def number_of(sentence: str) -> int:
    """Stands for the English, which the scripts hold already. language.js computes the same."""
    number = 0
    for letter in sentence:
        number = (number * 131 + ord(letter)) % 9_999_991
    return number


@cache
def catalogue(language: str) -> str:
    """The browser's sentences, for static/quiz/language.js."""
    if language == settings.LANGUAGE_CODE:
        return ""
    folders = [str(path) for path in settings.LOCALE_PATHS]
    words = DjangoTranslation(language, domain="djangojs", localedirs=folders)

    # A sentence with plural forms has a text for each.
    messages: dict[int, Any] = {}
    for key, text in words._catalog.items():  # type: ignore[attr-defined]
        if isinstance(key, tuple):
            sentence, form = key
            messages.setdefault(number_of(sentence), {})[form] = text
        elif key:
            messages[number_of(key)] = text

    forms = "".join(str(words.plural(count)) for count in COUNTS)
    return json_script({"messages": messages, "forms": forms}, "catalogue", CompactEncoder)

"""The visitor's pages speak the language that their address names, as in /es/quiz/."""

import json
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.html import json_script
from django.utils.translation.trans_real import DjangoTranslation

from measurements.bundles.formats import Row

# Plural rules look at no more than a number's last two digits and whether it has more.
COUNTS = range(200)


class Compact(json.JSONEncoder):
    item_separator, key_separator = ",", ":"

    def __init__(self, **options: bool) -> None:
        super().__init__(**options | {"ensure_ascii": False})  # type: ignore[arg-type]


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


def others(request: HttpRequest) -> list[Row]:
    """This page in each other language. A preview has only the one."""
    match, found = request.resolver_match, []
    if match is None or getattr(request, "preview", None):
        return []
    for code, name in settings.LANGUAGES:
        if code != current():
            with translation.override(code):
                url, root = reverse(match.view_name, kwargs=match.kwargs), reverse("landing")
            found.append({"code": code, "name": name, "url": url, "root": root})
    return found


def number_of(sentence: str) -> int:
    """Stands for the English, which the scripts hold already. language.js computes the same."""
    return reduce(lambda number, letter: (number * 131 + ord(letter)) % 9_999_991, sentence, 0)


@cache
def catalogue(language: str) -> str:
    """The browser's sentences, for static/quiz/language.js."""
    if language == settings.LANGUAGE_CODE:
        return ""
    folders = [str(path) for path in settings.LOCALE_PATHS]
    words = DjangoTranslation(language, domain="djangojs", localedirs=folders)
    messages: dict[int, Any] = {}
    for key, text in words._catalog.items():  # type: ignore[attr-defined]
        if isinstance(key, tuple):
            messages.setdefault(number_of(key[0]), {})[key[1]] = text
        elif key:
            messages[number_of(key)] = text
    forms = "".join(str(words.plural(count)) for count in COUNTS)
    return json_script({"messages": messages, "forms": forms}, "catalogue", Compact)

"""The visitor's pages speak the language that their address names, as in /es/quiz/."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation

from measurements.published.in_language import languages_of
from measurements.published.runs import Published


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


def in_this_language(quizzes: Sequence[Published]) -> list[Published]:
    return [run for run in quizzes if current() in languages_of(run)]


def others(request: HttpRequest, quizzes: Sequence[Published]) -> list[OtherLanguage]:
    """This page in each other language that one of its quizzes has. A preview has only the one."""
    match = request.resolver_match
    if match is None or getattr(request, "preview", None):
        return []

    offered = {settings.LANGUAGE_CODE}
    for run in quizzes:
        offered.update(languages_of(run))

    found = []
    for code, name in settings.LANGUAGES:
        if code == current() or code not in offered:
            continue
        with translation.override(code):
            url = reverse(match.view_name, kwargs=match.kwargs)
            found.append(OtherLanguage(code, name, url, root=reverse("landing")))
    return found

"""A visitor's page is the same for everyone, so each process renders it once per state of the published runs."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from measurements.published import history

View = Callable[..., HttpResponse]

PUBLIC, PRIVATE = "public, max-age=60", "private, no-store"


@lru_cache(100)
def rendered(key: Hashable) -> list[Any]:
    """A page's content, type and status, empty until filled."""
    return []


def same_for_everyone(view: View) -> View:
    @require_safe
    @wraps(view)
    def cached(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if getattr(request, "preview", None):
            response = view(request, **kwargs)
            response["Cache-Control"] = PRIVATE
            return response
        if not (page := rendered(_key(request))):
            response = view(request, **kwargs)
            page[:] = response.content, response["Content-Type"], response.status_code
        # A shared cache would keep the address, and this form of result link has answers in it.
        return HttpResponse(*page, headers={"Cache-Control": PRIVATE if "a" in request.GET else PUBLIC})

    return cached


def _key(request: HttpRequest) -> Hashable:
    runs = [(run.checksum, run.on_display, run.withdrawal) for run in history()]
    return request.scheme, request.get_host(), request.path, *runs

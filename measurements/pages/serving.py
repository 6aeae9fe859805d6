"""How every public page is cached."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from measurements.published.runs import branding, history

View = Callable[..., HttpResponse]

PUBLIC, PRIVATE = "public, max-age=60", "private, no-store"

rendered = LocMemCache("pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}})


def public(view: View, *, reads_query: bool = True) -> View:
    """A page depends on its address and the published runs alone, so each process renders it once.

    A view that reads no query string is kept without it: a result link can have answers there.
    """

    @require_safe
    @wraps(view)
    def cached(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if getattr(request, "preview", None):
            return _lasting(view(request, **kwargs), PRIVATE)
        key = _key(request, reads_query)
        response = rendered.get(key)
        if response is None:
            response = view(request, **kwargs)
            if response.status_code != 200:
                return _lasting(response, "no-store")
            if not response["Content-Type"].startswith("text/html"):
                # A sandboxed frame has no origin, so it reads even its own site's files this way.
                response["Access-Control-Allow-Origin"] = "*"
            rendered.set(key, response)
        holds_answers = not reads_query and "a" in request.GET
        return _lasting(response, PRIVATE if holds_answers else PUBLIC, varies=reads_query)

    return cached


def same_for_everyone(view: View) -> View:
    """A public view that no query string changes."""
    return public(view, reads_query=False)


def _lasting(response: HttpResponse, life: str, varies: bool = True) -> HttpResponse:
    response["Cache-Control"] = life
    if varies:
        response["Vary"] = "HX-Request"
    return response


def _key(request: HttpRequest, reads_query: bool) -> str:
    runs = [repr(run) for run in history()]  # all but their files, for which the checksum stands
    address = [request.scheme, request.get_host(), request.path]
    if reads_query:
        address += [request.GET.urlencode(), request.headers.get("HX-Request")]
    return sha256(repr((address, runs, branding())).encode()).hexdigest()

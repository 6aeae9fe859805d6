"""A visitor's page is the same for everyone, so each process renders it once per state of the published runs."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from measurements.published import history

View = Callable[..., HttpResponse]

PUBLIC, PRIVATE = "public, max-age=60", "private, no-store"

rendered = LocMemCache("quiz", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 100}})


def same_for_everyone(view: View) -> View:
    @require_safe
    @wraps(view)
    def cached(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if getattr(request, "preview", None):
            response = view(request, **kwargs)
            response["Cache-Control"] = PRIVATE
            return response
        if (page := rendered.get(key := _key(request))) is None:
            response = view(request, **kwargs)
            rendered.set(key, page := (response.content, response["Content-Type"]))
        # A shared cache would keep the address, and this form of result link has answers in it.
        return HttpResponse(*page, headers={"Cache-Control": PRIVATE if "a" in request.GET else PUBLIC})

    return cached


def _key(request: HttpRequest) -> str:
    runs = [(run.checksum, run.on_display, run.withdrawal) for run in history()]
    return sha256(repr((request.scheme, request.get_host(), request.path, runs)).encode()).hexdigest()

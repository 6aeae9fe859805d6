"""What every researcher's page shares: finding its run, saying what is missing, and caching."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from measurements.formats import Row
from measurements.pages.page import Missing, Page
from measurements.published import history, shown

View = Callable[..., HttpResponse]

# Pages that need nothing but a manifest.
ANY_DESIGN = ("run", "data")

rendered = LocMemCache("pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}})


def public(view: View) -> View:
    """A page depends on its address and the published runs alone, so each process renders it once."""

    @require_safe
    @wraps(view)
    def cached(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if getattr(request, "preview", None):
            return _lasting(view(request, **kwargs), "private, no-store")
        if (response := rendered.get(key := _key(request))) is None:
            response = view(request, **kwargs)
            if response.status_code != 200:
                return _lasting(response, "no-store")
            rendered.set(key, response)
        return _lasting(response, "public, max-age=60")

    return cached


def serve(name: str, show: Callable[..., Row], without_run: Callable[[], Row] | None = None) -> View:
    """`show` turns a Page and the address's arguments into the context of the template of this name.

    A context may name another `template`.
    """
    template = f"measurements/{name}.html"

    @public
    def view(request: HttpRequest, run: str | None = None, design: str = "survey", **kwargs: Any) -> HttpResponse:
        try:
            published = shown(request, run, design)
        except Http404:
            if without_run and not run:
                return render(request, template, without_run())
            absent = {"run": run, "design": design}
            return render(request, "measurements/no_run.html", absent, status=404 if run or kwargs else 200)
        page = Page(request, published, pinned=bool(run), name=name, args=tuple(kwargs.values()))
        common = {"page": page, "published": published}
        try:
            if name not in ANY_DESIGN and (published.design == "survey") == name.startswith("study"):
                raise Missing("such page", [("The run's own page", page.run_url)])
            context: dict[str, Any] = common | show(page, **kwargs)
        except Missing as missing:
            return render(request, "measurements/missing.html", common | {"missing": missing}, status=404)
        return render(request, context.get("template", template), context, status=context.get("status"))

    return view


def _lasting(response: HttpResponse, life: str) -> HttpResponse:
    response["Cache-Control"], response["Vary"] = life, "HX-Request"
    return response


def _key(request: HttpRequest) -> str:
    runs = [(run.checksum, run.published_at, run.on_display, run.withdrawal) for run in history()]
    return sha256(repr((request.build_absolute_uri(), request.headers.get("HX-Request"), runs)).encode()).hexdigest()

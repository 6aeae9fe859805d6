"""What every public page shares: finding its run, saying what is missing, and caching."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from measurements.bundles.formats import Row
from measurements.models import VALUES
from measurements.pages.parts.page import Missing, Page
from measurements.published.damage import Damaged
from measurements.published.runs import Published, branding, history, quizzes, shown

View = Callable[..., HttpResponse]

# Pages that need nothing but a manifest.
ANY_DESIGN = ("run", "data")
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
            rendered.set(key, response)
        holds_answers = not reads_query and "a" in request.GET
        return _lasting(response, PRIVATE if holds_answers else PUBLIC, varies=reads_query)

    return cached


def serve(
    name: str, show: Callable[..., Row], without_run: Callable[[], Row] | None = None
) -> View:
    """A view that renders the template of this name.

    `show` turns a Page and the address's arguments into its context, which may name another
    `template`.
    """
    template = f"measurements/{name}.html"

    @public
    def view(
        request: HttpRequest, run: str | None = None, design: str = "survey", **kwargs: Any
    ) -> HttpResponse:
        try:
            published = _chosen(request, run, design)
        except Damaged:
            raise
        except Http404:
            if without_run and not run:
                return render(request, template, without_run())
            absent = {"run": run, "design": design}
            return render(
                request, "measurements/no_run.html", absent, status=404 if run or kwargs else 200
            )
        page = Page(request, published, pinned=bool(run), name=name, args=tuple(kwargs.values()))
        common = {"page": page, "published": published}
        try:
            of_other_design = (published.design == "survey") == name.startswith("study")
            if of_other_design and name not in ANY_DESIGN:
                raise Missing("such page", [("The run's own page", page.run_url)])
            context: dict[str, Any] = common | show(page, **kwargs)
        except Missing as missing:
            return render(
                request, "measurements/missing.html", common | {"missing": missing}, status=404
            )
        return render(
            request, context.get("template", template), context, status=context.get("status")
        )

    return view


def _chosen(request: HttpRequest, run: str | None, design: str) -> Published:
    """An address without a run means the eleven dimensions or, failing those, the first quiz."""
    if not run and design == "survey":
        offered = [one.quiz.slug for one in quizzes(request)]
        if offered and VALUES not in offered:
            return shown(request, quiz=offered[0])
    return shown(request, run, design)


def _lasting(response: HttpResponse, life: str, varies: bool = True) -> HttpResponse:
    response["Cache-Control"] = life
    if varies:
        response["Vary"] = "HX-Request"
    return response


def _key(request: HttpRequest, reads_query: bool) -> str:
    runs = [
        (run.checksum, run.published_at, run.on_display, run.withdrawal, run.quiz, run.mended_at)
        for run in history()
    ]
    address = [request.scheme, request.get_host(), request.path]
    if reads_query:
        address += [request.GET.urlencode(), request.headers.get("HX-Request")]
    return sha256(repr((address, runs, branding())).encode()).hexdigest()

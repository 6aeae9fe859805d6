"""The visitor's pages. None of them ever receives an answer."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import json_script
from django.utils.translation import gettext as _

from measurements.bundles.formats import Row
from measurements.pages.serving import View, public
from measurements.published.damage import Damaged
from measurements.published.runs import VALUES, Published, history, quizzes, shown
from quiz import languages
from quiz.addresses import is_playable, on_offer
from quiz.embedding import framable
from quiz.field import field_of
from quiz.landing import landing_facts, offer
from quiz.languages import Compact
from quiz.templatetags.frame import section

# What quiz.js imports, directly or not: fetched side by side instead of one after another.
NAMES = (
    "adjust", "company", "dom", "guests", "kept", "language", "link", "match", "memory",
    "question", "result", "scores", "share", "summary", "words",
)  # fmt: skip
MODULES = [f"quiz/{name}.js" for name in NAMES]
LISTED = ("quiz", "models", "compare", "measurements", "methodology", "data")


def same_for_everyone(view: View) -> View:
    return public(view, reads_query=False)


@same_for_everyone
def landing(request: HttpRequest) -> HttpResponse:
    offered = on_offer(request)
    if not offered:
        # Raises where a run is damaged, so that the page does not say that there is none.
        for run in quizzes(request):
            shown(request, quiz=run.quiz.slug)
    facts = landing_facts(offered[0]) if offered else {}
    more = {"offers": [offer(run) for run in offered[1:]]}
    return render(request, "quiz/landing.html", _in_language(request) | facts | more)


@same_for_everyone
def visit(request: HttpRequest, slug: str = VALUES) -> HttpResponse:
    # Links to every quiz come to /result/, so it outlives a damaged run.
    is_result = request.path_info.endswith("/result/")
    published = _sound(request) if is_result else _on_display(request, slug)
    return render(request, "quiz/visit.html", _visit(request, published))


@framable
@same_for_everyone
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    context = _visit(request, _on_display(request, slug))
    return render(request, "quiz/visit.html", context | {"embedded": True})


@same_for_everyone
def ask(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    offered = on_offer(request)
    published = _on_display(request, slug) if slug else next(iter(offered), None)
    others = [offer(run) for run in offered if run != published]
    return render(request, "quiz/ask.html", _visit(request, published) | {"offers": others})


@same_for_everyone
def field(request: HttpRequest, run: str) -> HttpResponse:
    """For a link that names a run other than the one that came with the page."""
    published = shown(request, run)
    if not is_playable(published):
        fault = _("It names “%(run)s”, a published run that has no quiz.") % {"run": run}
        return JsonResponse({"fault": fault}, status=404)
    return JsonResponse(field_of(published), Compact)


@same_for_everyone
def sitemap(request: HttpRequest) -> HttpResponse:
    paths = list(_paths(on_offer(request)))
    return render(request, "quiz/sitemap.xml", {"paths": paths}, "application/xml")


@same_for_everyone
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "quiz/robots.txt", content_type="text/plain; charset=utf-8")


def _in_language(request: HttpRequest) -> Row:
    return {"languages": languages.others(request), "translated": languages.is_translated()}


def _visit(request: HttpRequest, published: Published | None) -> Row:
    return _in_language(request) | {
        "field": json_script(published and field_of(published), "field", Compact),
        "catalogue": languages.catalogue(languages.current()),
        "modules": MODULES,
        "playing": published,
        "quiz": published and offer(published),
    }


def _on_display(request: HttpRequest, slug: str) -> Published | None:
    """None for a quiz that has no models yet. Of an unknown one there is no page."""
    try:
        published = shown(request, quiz=slug)
    except Http404 as error:
        if slug != VALUES or isinstance(error, Damaged):
            raise
        return None
    return published if is_playable(published) else None


def _sound(request: HttpRequest) -> Published | None:
    return next((run for run in on_offer(request) if run.quiz.slug == VALUES), None)


def _paths(offered: list[Published]) -> Iterator[str]:
    yield reverse("landing")
    if not offered:
        return
    for published in offered:
        yield from (section(name, published) for name in LISTED)
        yield reverse("ask-of", args=[published.quiz.slug])
        yield from _details(published)
    yield from map(reverse, ("history", "runs"))
    yield from (reverse("run", args=[run.name]) for run in history())
    if studies := [run.design for run in history() if run.on_display and run.design != "survey"]:
        yield from (reverse("studies"), *(reverse("study", args=[design]) for design in studies))


def _details(published: Published) -> Iterator[str]:
    prefix, run = ("", []) if published.quiz.slug == VALUES else ("run-", [published.name])
    pages = {
        "model": [model["slug"] for model in published.profiles["models"]],
        "dimension": [dimension.slug for dimension in published.battery.dimensions],
        "question": [question.id for question in published.battery.questions],
    }
    for name, keys in pages.items():
        yield from (reverse(prefix + name, args=[*run, key]) for key in keys)

"""The visitor's pages. None of them ever receives an answer."""

import json
from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import json_script

from measurements.display.damage import Damaged
from measurements.display.runs import Published, history, shown
from measurements.pages.serving import View, public
from quiz.field import field_of, is_playable
from quiz.landing import landing_facts

# What quiz.js imports, directly or not: fetched side by side instead of one after another.
NAMES = (
    "adjust",
    "dom",
    "link",
    "match",
    "memory",
    "question",
    "result",
    "scores",
    "share",
    "summary",
    "words",
)
MODULES = [f"quiz/{name}.js" for name in NAMES]
LISTED = ("landing", "quiz", "models", "compare", "measurements", "methodology", "data", "runs")


class Compact(json.JSONEncoder):
    item_separator, key_separator = ",", ":"


def same_for_everyone(view: View) -> View:
    return public(view, reads_query=False)


@same_for_everyone
def landing(request: HttpRequest) -> HttpResponse:
    published = _on_display(request)
    return render(request, "quiz/landing.html", landing_facts(published) if published else {})


@same_for_everyone
def visit(request: HttpRequest) -> HttpResponse:
    published = _on_display(request)
    script = json_script(published and field_of(published), "field", Compact)
    return render(request, "quiz/visit.html", {"field": script, "modules": MODULES})


@same_for_everyone
def field(request: HttpRequest, run: str) -> HttpResponse:
    """For a link that names a run other than the one on display."""
    published = shown(request, run)
    if not is_playable(published):
        return JsonResponse(
            {"fault": f"It names “{run}”, a published run that has no quiz."}, status=404
        )
    return JsonResponse(field_of(published), Compact)


@same_for_everyone
def sitemap(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "quiz/sitemap.xml",
        {"paths": list(_paths(_on_display(request)))},
        "application/xml",
    )


@same_for_everyone
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "quiz/robots.txt", content_type="text/plain; charset=utf-8")


def _on_display(request: HttpRequest) -> Published | None:
    try:
        published = shown(request)
    except Damaged:
        raise
    except Http404:
        return None
    return published if is_playable(published) else None


def _paths(published: Published | None) -> Iterator[str]:
    if published is None:
        yield reverse("landing")
        return
    yield from map(reverse, (*LISTED, "history"))
    yield from (reverse("model", args=[model["slug"]]) for model in published.profiles["models"])
    yield from (
        reverse("dimension", args=[dimension.slug]) for dimension in published.battery.dimensions
    )
    yield from (reverse("question", args=[question.id]) for question in published.battery.questions)
    yield from (reverse("run", args=[run.name]) for run in history())
    if studies := [run.design for run in history() if run.on_display and run.design != "survey"]:
        yield from (reverse("studies"), *(reverse("study", args=[design]) for design in studies))

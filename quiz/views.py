"""The visitor's pages. None of them ever receives an answer."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.html import json_script

from measurements.pages.serving import same_for_everyone
from measurements.published.damage import Damaged
from measurements.published.runs import (
    VALUES,
    Published,
    default_quiz,
    history,
    on_display,
    quizzes,
    shown,
)
from quiz import catalogue, languages
from quiz.addresses import is_playable, on_offer, sitemap_paths
from quiz.compact_json import CompactEncoder
from quiz.details import details_of
from quiz.embedding import framable
from quiz.example import example_of
from quiz.field import field_of
from quiz.landing import listed_models, offer

Context = dict[str, object]

# What quiz.js imports, directly or not: fetched side by side instead of one after another.
MODULES = [
    "quiz/by_question.js",
    "quiz/company.js",
    "quiz/dom.js",
    "quiz/guests.js",
    "quiz/highlights.js",
    "quiz/kept.js",
    "quiz/language.js",
    "quiz/late.js",
    "quiz/link.js",
    "quiz/match.js",
    "quiz/memory.js",
    "quiz/question.js",
    "quiz/ranges.js",
    "quiz/result.js",
    "quiz/scores.js",
    "quiz/share.js",
    "quiz/summary.js",
    "quiz/verdict.js",
    "quiz/words.js",
]


@same_for_everyone
def landing(request: HttpRequest) -> HttpResponse:
    in_any_language = on_offer(request)
    offered = languages.in_this_language(in_any_language)
    if in_any_language and not offered:
        with translation.override(settings.LANGUAGE_CODE):
            return redirect("landing")

    context = _language_context(request, in_any_language)
    if not offered:
        _raise_if_damaged(request)
        context["has_runs"] = bool(history())
        return render(request, "quiz/landing.html", context)

    lead, *others = offered
    models = listed_models(lead)
    context.update(
        published=lead,
        lead=offer(lead),
        models=models,
        unscored=len(lead.profiles["models"]) - len(models),
        example=example_of(lead),
        offers=[offer(run) for run in others],
    )
    return render(request, "quiz/landing.html", context)


@same_for_everyone
def visit(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    context = _quiz_context(request, _on_display(request, slug or default_quiz(request)))
    return render(request, "quiz/visit.html", context)


@same_for_everyone
def result(request: HttpRequest) -> HttpResponse:
    """Links to every quiz come here, so this page outlives a damaged run."""
    by_slug = {run.quiz.slug: run for run in on_offer(request)}
    values = by_slug.get(VALUES) or on_display(quiz=VALUES)
    if values and (values.damaged or not is_playable(values)):
        values = None
    published = by_slug.get(default_quiz(request), values)

    context = _quiz_context(request, published)
    context.update(_language_context(request, list(by_slug.values())))
    # A link that names no run has the eleven stops of `values`, even if that quiz is unlisted.
    context["run_of_unnamed_links"] = values.name if values and values != published else ""
    return render(request, "quiz/visit.html", context)


@framable
@same_for_everyone
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    context = _quiz_context(request, _on_display(request, slug))
    context["embedded"] = True
    return render(request, "quiz/visit.html", context)


@same_for_everyone
def ask(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    offered = languages.in_this_language(on_offer(request))
    if slug is None:
        slug = offered[0].quiz.slug if offered else default_quiz(request)
    published = _on_display(request, slug)

    context = _quiz_context(request, published)
    context["catalogue"] = catalogue.element()
    context["offers"] = [offer(run) for run in offered if run != published]
    return render(request, "quiz/ask.html", context)


@same_for_everyone
def field(request: HttpRequest, run: str) -> HttpResponse:
    """For a link that names a run other than the one that came with the page."""
    published = shown(request, run)
    if not is_playable(published):
        return JsonResponse({"fault": "no_quiz"}, status=404)
    return JsonResponse(field_of(published), CompactEncoder, safe=False)


@same_for_everyone
def details(request: HttpRequest, run: str) -> HttpResponse:
    """What the folds of a result show of its run."""
    published = shown(request, run)
    if not is_playable(published):
        raise Http404
    return JsonResponse(details_of(published), CompactEncoder, safe=False)


@same_for_everyone
def sentences(request: HttpRequest) -> HttpResponse:
    """For the scripts that load after the first result."""
    return JsonResponse(catalogue.messages(), CompactEncoder)


@same_for_everyone
def sitemap(request: HttpRequest) -> HttpResponse:
    context = {"paths": sitemap_paths(request)}
    return render(request, "quiz/sitemap.xml", context, "application/xml")


@same_for_everyone
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "quiz/robots.txt", content_type="text/plain; charset=utf-8")


def _language_context(request: HttpRequest, on_the_page: list[Published]) -> Context:
    others = languages.others(request, on_the_page)
    return {"languages": others, "translated": languages.is_translated()}


def _quiz_context(request: HttpRequest, published: Published | None) -> Context:
    run_for_browser = field_of(published) if published else None
    return {
        **_language_context(request, [published] if published else []),
        "field": json_script(run_for_browser, "field", CompactEncoder),
        "catalogue": catalogue.element(("quiz/quiz.js", *MODULES)),
        "modules": MODULES,
        "playing": published,
        "quiz": offer(published) if published else None,
    }


def _raise_if_damaged(request: HttpRequest) -> None:
    """So that the front page does not say that nothing was measured."""
    for run in quizzes(request):
        shown(request, quiz=run.quiz.slug)


def _on_display(request: HttpRequest, slug: str) -> Published | None:
    """None for a quiz that has no models yet. Of an unknown one there is no page."""
    try:
        published = shown(request, quiz=slug)
    except Http404 as error:
        if slug != VALUES or isinstance(error, Damaged):
            raise
        return None
    return published if is_playable(published) else None

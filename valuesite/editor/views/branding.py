"""The site's name and look, and the snippets that put a quiz in an article."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from measurements.models import Branding
from measurements.published import brand, runs
from measurements.published.in_language import languages_of
from quiz import embedding
from quiz.addresses import is_playable
from valuesite.editor.forms.branding import BrandForm
from valuesite.editor.views.frame import PUBLISH, needs, page, posted, tell


@dataclass(frozen=True)
class Snippet:
    quiz: str
    language: str
    html: str


@needs(PUBLISH)
def change(request: HttpRequest) -> HttpResponse:
    saved = brand.read()
    form = BrandForm(posted(request), request.FILES or None, brand=saved)
    if not form.is_valid():
        snippets = _snippets(request)
        return page(request, "branding", "Branding", form=form, brand=saved, snippets=snippets)

    row, _ = Branding.objects.update_or_create(pk=1, defaults=form.cleaned_data)
    runs.changed()
    tell(request, row, "Saved. Caches may show the earlier look for up to a minute.")
    return redirect("admin:branding")


def _snippets(request: HttpRequest) -> list[Snippet]:
    """A quiz of the site's own may be unlisted, and meant for an article alone."""
    names = dict(settings.LANGUAGES)
    snippets = []
    for run in sorted(runs.history(), key=lambda run: run.quiz.place):
        is_wanted = run.on_display and (run.listed or not run.example)
        if not is_wanted or run.damaged or not is_playable(run):
            continue
        for code in languages_of(run):
            html = embedding.snippet(request, run, code)
            snippets.append(Snippet(run.quiz.title, str(names[code]), html))
    return snippets

"""The site's name and look, and the snippets that put a quiz in an article."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from measurements.models import Branding
from measurements.published import brand, runs
from quiz import embedding
from quiz.addresses import on_offer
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
    snippets = []
    for published in on_offer(request):
        for code, language in settings.LANGUAGES:
            html = embedding.snippet(request, published, code)
            snippets.append(Snippet(published.quiz.title, str(language), html))
    return snippets

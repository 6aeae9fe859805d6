"""The site's name and look, and the snippets that put a quiz in an article."""

from collections.abc import Iterator
from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from measurements.models import Branding
from measurements.published import brand, runs
from quiz import embedding
from quiz.addresses import on_offer
from valuesite.editor.brand_forms import BrandForm
from valuesite.editor.views.frame import PUBLISH, needs, page, posted, tell


@needs(PUBLISH)
def change(request: HttpRequest) -> HttpResponse:
    now = brand.read()
    form = BrandForm(posted(request), request.FILES or None, initial=asdict(now))
    if not form.is_valid():
        snippets = list(_snippets(request))
        return page(request, "branding", "Branding", form=form, brand=now, snippets=snippets)
    row, _ = Branding.objects.update_or_create(pk=1, defaults=form.cleaned_data)
    runs.changed()
    tell(request, row, "Saved. Caches may show the earlier look for up to a minute.")
    return redirect("admin:branding")


def _snippets(request: HttpRequest) -> Iterator[tuple[str, str]]:
    for published in on_offer(request):
        for code, name in settings.LANGUAGES:
            yield f"{published.quiz.title} · {name}", embedding.snippet(request, published, code)

"""The files that carry an editor's logo and accent colour."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from measurements.pages.serving import public
from measurements.published.runs import branding
from quiz import colours


@public
def logo(request: HttpRequest) -> HttpResponse:
    if not (image := branding().logo):
        raise Http404("The site has no logo.")
    return HttpResponse(image, "image/webp")


@public
def style(request: HttpRequest) -> HttpResponse:
    if not (accent := branding().accent):
        raise Http404("The site has no accent of its own.")
    papers = {"light": colours.PAPER, "dark": colours.NIGHT}
    schemes = {scheme: colours.shades(accent, paper) for scheme, paper in papers.items()}
    return render(request, "quiz/brand.css", {"schemes": schemes}, "text/css")

"""The files that carry an editor's logo, icon and accent colour."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from measurements.pages.serving import public
from measurements.published.runs import branding
from quiz import colours


@public
def logo(request: HttpRequest) -> HttpResponse:
    image = branding().logo
    if not image:
        raise Http404("The site has no logo.")
    return HttpResponse(image, "image/webp")


@public
def icon(request: HttpRequest) -> HttpResponse:
    image = branding().icon
    if not image:
        raise Http404("The site has no icon of its own.")
    return HttpResponse(image, "image/png")


@public
def style(request: HttpRequest) -> HttpResponse:
    accent = branding().accent
    if not accent:
        raise Http404("The site has no accent of its own.")
    schemes = {
        "light": colours.shades(accent, colours.PAPER),
        "dark": colours.shades(accent, colours.NIGHT),
    }
    return render(request, "quiz/brand.css", {"schemes": schemes}, "text/css")

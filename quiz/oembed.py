"""oEmbed, by which WordPress and others turn a quiz's pasted address into its frame.

Each quiz has an endpoint of its own, so that a static export can hold the answer as a file.
"""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse

from measurements.pages.serving import public
from measurements.published.runs import Published, branding, shown
from quiz.addresses import is_playable
from quiz.embedding import snippet_context

# The pages whose address stands for a quiz.
PAGES = ("landing", "quiz", "quiz-of", "embed")
WIDTH = 760
HEIGHT = 700


def address_for(request: HttpRequest, published: Published | None) -> str:
    """For the discovery link of the page that was asked for. Empty if it has none."""
    page = request.resolver_match
    if not (published and page and page.url_name in PAGES):
        return ""
    path = reverse("oembed", args=[published.quiz.slug])
    query = urlencode({"url": request.build_absolute_uri(request.path), "format": "json"})
    return request.build_absolute_uri(f"{path}?{query}")


@public
def describe(request: HttpRequest, slug: str) -> HttpResponse:
    published = shown(request, quiz=slug)
    if not is_playable(published):
        raise Http404("This quiz has no models yet.")
    if request.GET.get("format", "json") != "json":
        return HttpResponse("Only format=json is offered.", "text/plain", status=501)

    height = _at_most(HEIGHT, request.GET.get("maxheight", ""))
    context = snippet_context(request, published) | {"height": height}
    return JsonResponse(
        {
            "version": "1.0",
            "type": "rich",
            "title": context["title"],
            "provider_name": branding().name,
            "provider_url": request.build_absolute_uri(reverse("landing")),
            "width": _at_most(WIDTH, request.GET.get("maxwidth", "")),
            "height": height,
            "html": " ".join(render_to_string("quiz/oembed.html", context).split()),
        }
    )


def _at_most(usual: int, limit: str) -> int:
    is_limit = limit.isdecimal() and len(limit) < 6 and int(limit) > 0
    return min(usual, int(limit)) if is_limit else usual

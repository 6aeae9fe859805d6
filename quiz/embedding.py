"""A quiz in a frame: who may put it there, and how."""

from functools import wraps
from typing import Any, cast

from csp.decorators import csp_replace, csp_update
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import get_script_prefix, reverse
from django.utils import translation
from django.views.decorators.clickjacking import xframe_options_exempt

from measurements.pages.serving import View
from measurements.published.runs import Published, branding, history
from quiz.addresses import quiz_url
from quiz.wording import Wording


def frame_ancestors() -> list[str]:
    history()  # reads the branding too, if this process has not yet
    return list(branding().origins)


def framable(view: View) -> View:
    """Until an editor lists an origin, the page refuses frames like any other."""

    @wraps(view)
    def framed(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        origins = frame_ancestors()
        if not origins:
            return view(request, **kwargs)

        allow_origins = csp_replace({"frame-ancestors": origins})
        # In a sandboxed frame, WebKit takes 'self' to mean no site at all.
        own = [f"{request.scheme}://{request.get_host()}"]
        allow_own_files = csp_update({"default-src": own, "img-src": own})
        open_view = cast(View, allow_origins(allow_own_files(xframe_options_exempt(view))))
        return open_view(request, **kwargs)

    return framed


def snippet(request: HttpRequest, published: Published, language: str) -> str:
    """The markup for an article."""
    with translation.override(language):
        return render_to_string("quiz/snippet.html", snippet_context(request, published)).strip()


def snippet_context(request: HttpRequest, published: Published) -> dict[str, object]:
    slug = published.quiz.slug
    # An export keeps its static files under its own folder, too.
    script = get_script_prefix() + static("quiz/embed.js").removeprefix("/")
    return {
        "title": Wording(published).title,
        "page": request.build_absolute_uri(quiz_url(slug)),
        "frame": request.build_absolute_uri(reverse("embed", args=[slug])),
        "script": request.build_absolute_uri(script),
    }

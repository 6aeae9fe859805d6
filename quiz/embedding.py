"""Who may put a quiz in a frame."""

from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from measurements.display.runs import branding, history
from measurements.pages.serving import View


def frame_ancestors() -> list[str]:
    history()  # reads the branding too, if this process has not yet
    return list(branding().origins)


def framable(view: View) -> View:
    """Until an editor lists an origin, the page refuses frames like any other."""

    @wraps(view)
    def framed(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        origins = frame_ancestors()
        opened: Any = csp_replace({"frame-ancestors": origins})(xframe_options_exempt(view))
        response: HttpResponse = (opened if origins else view)(request, **kwargs)
        return response

    return framed

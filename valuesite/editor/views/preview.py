"""The whole public site, as it would be with a draft on display."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import get_script_prefix, is_valid_path, resolve, reverse, set_script_prefix
from django.views.defaults import page_not_found

from collection.errors import Problem
from measurements.models import Snapshot
from measurements.published import runs
from measurements.release import quizzes, snapshots
from valuesite.editor.views.frame import (
    VIEW_RUN,
    needs,
)

PUBLIC = "valuesite.public"


@needs(VIEW_RUN)
def preview(request: Any, name: str, rest: str = "") -> HttpResponseBase:
    snapshot = get_object_or_404(Snapshot, run__name=name)
    if snapshots.current(snapshot.run) != snapshot:
        raise Problem(
            "This draft has changed since it was analysed. Analyse it again to preview it."
        )
    request.preview = runs.preview(snapshot, quizzes.quiz_of(snapshot.run))
    request.path_info = f"/{rest}"
    with _links_under(reverse("admin:preview", args=[name])):
        response = _respond(request)
    response["Cache-Control"] = "private, no-store"
    response["X-Robots-Tag"] = "noindex"
    return response


def _respond(request: HttpRequest) -> HttpResponseBase:
    path = request.path_info
    if not is_valid_path(path, PUBLIC) and is_valid_path(f"{path}/", PUBLIC):
        return HttpResponseRedirect(request.get_full_path(force_append_slash=True))
    try:
        match = request.resolver_match = resolve(request.path_info, PUBLIC)
        response = match.func(request, *match.args, **match.kwargs)
    except Http404 as error:
        return page_not_found(request, error)
    return response.render() if hasattr(response, "render") else response


@contextmanager
def _links_under(prefix: str) -> Iterator[None]:
    before = get_script_prefix()
    set_script_prefix(prefix)
    try:
        yield
    finally:
        set_script_prefix(before)

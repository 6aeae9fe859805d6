"""What the editor's pages share: a permission, the admin's frame, and problems told as messages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from collection.errors import Problem
from measurements.models import VALUES
from valuesite.editor.remedies import for_editors

View = Callable[..., Any]

VIEW_RUN = "collection.view_run"
ADD_RUN = "collection.add_run"
CHANGE_RUN = "collection.change_run"
DELETE_RUN = "collection.delete_run"
PUBLISH = "measurements.publish"
VIEW_QUESTIONS = "editor.view_batteryversion"
CHANGE_QUESTIONS = "editor.change_batteryversion"


def needs(permission: str) -> Callable[[View], View]:
    """A problem leads back to the run that the address names, or else to the front page."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> Any:
            if not request.user.has_perm(permission):
                raise PermissionDenied
            try:
                return view(request, **kwargs)
            except Problem as problem:
                messages.error(request, for_editors(problem))
                if "name" in kwargs:
                    return to_run(kwargs["name"])
                return redirect("admin:index")

        return guarded

    return guard


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(
        request,
        f"editor/{template}.html",
        admin.site.each_context(request) | {"title": title} | context,
    )


def to_run(name: str) -> HttpResponse:
    return redirect("admin:run", name)


def to_questions(quiz: str) -> HttpResponse:
    query = None if quiz == VALUES else {"quiz": quiz}
    return redirect(reverse("admin:questions", query=query))


def quiz_asked_for(request: HttpRequest) -> str:
    return request.GET.get("quiz") or VALUES


def is_polling(request: HttpRequest) -> bool:
    """Whether htmx asks, to bring a job's progress up to date."""
    return bool(request.htmx)  # type: ignore[attr-defined]


def posted(request: HttpRequest) -> Any:
    """A form's data. A POST with nothing in it still counts as one."""
    return request.POST if request.method == "POST" else None


def editor(request: HttpRequest) -> str:
    return request.user.get_username()


def tell(request: HttpRequest, subject: Model, news: str) -> None:
    """Shows the news, and keeps it in the admin's log."""
    LogEntry.objects.log_actions(request.user.pk, [subject], CHANGE, news)  # type: ignore[arg-type]
    messages.success(request, news)

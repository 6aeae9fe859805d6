"""Lists a quiz or study, or unlists it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from measurements.models import Series
from measurements.release.listing import set_listed
from valuesite.editor.views.frame import PUBLISH, needs, tell
from valuesite.editor.workflow import consequences


@needs(PUBLISH)
@require_POST
def change(request: HttpRequest, number: int, listed: bool) -> HttpResponse:
    series = get_object_or_404(Series.objects.exclude(publications=None), pk=number)
    set_listed(series, listed)

    name = f"“{series}”" if series.is_quiz else f"The {series.design} study"
    if listed:
        tell(request, series, f"{name} is listed.")
    else:
        tell(request, series, f"{name} is unlisted. Links to it keep working.")
    for sentence in consequences.of_exports():
        messages.warning(request, sentence)
    return redirect("admin:quizzes" if series.is_quiz else "admin:studies")

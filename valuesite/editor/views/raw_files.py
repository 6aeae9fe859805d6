"""An editor's word on the raw files of an older run, which are held back until it is given."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from collection.models import Run
from measurements.release.exposure import allow_raw_files
from valuesite.editor.views.frame import (
    PUBLISH,
    needs,
    tell,
    to_run,
)


@needs(PUBLISH)
@require_POST
def decide(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    allowed = request.POST.get("allowed") == "yes"
    allow_raw_files(run, allowed)
    if allowed:
        tell(request, run, f"Anyone can now download the raw files of {run}.")
    else:
        tell(request, run, f"The raw files of {run} are held back. Caches may still have copies.")
    return to_run(name)

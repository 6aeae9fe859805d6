"""The studies on offer, their shipped files, and the way to a new draft of one."""

from dataclasses import dataclass

from django.http import FileResponse, Http404, HttpRequest, HttpResponse

from collection.designs.dispatch import STUDIES
from measurements.published.listing import Listing, listings
from valuesite.editor.forms.opening import NewStudyForm
from valuesite.editor.views.frame import (
    ADD_RUN,
    VIEW_RUN,
    needs,
    page,
    posted,
)
from valuesite.editor.views.opening import open_draft
from valuesite.editor.views.overview import SetUp
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.study_files import ShippedStudy


@dataclass(frozen=True)
class OfferedStudy:
    shipped: ShippedStudy
    # None until a run of it is published.
    listing: Listing | None


@needs(VIEW_RUN)
def show_all(request: HttpRequest) -> HttpResponse:
    by_design = {series.design: listing for series, listing in listings().items()}
    studies = [OfferedStudy(ShippedStudy(name), by_design.get(name)) for name in STUDIES]
    return page(request, "studies", "Studies", studies=studies)


@needs(ADD_RUN)
def new_study(request: HttpRequest, design: str) -> HttpResponse:
    offered = _shipped(design)
    form = NewStudyForm(
        posted(request), request.FILES or None, shown=run_on_display(design), offered=offered
    )
    if not form.is_valid():
        return page(
            request,
            "new_study",
            f"New {design} study",
            form=form,
            offered=offered,
            set_up=SetUp.now(),
        )
    return open_draft(request, form)


@needs(VIEW_RUN)
def download(request: HttpRequest, design: str, file: str) -> FileResponse:
    path = _shipped(design).files.get(file)
    if not path:
        raise Http404("This study ships no such file.")
    return FileResponse(path.open("rb"), as_attachment=True)


def _shipped(design: str) -> ShippedStudy:
    if design not in STUDIES:
        raise Http404("There is no such study.")
    return ShippedStudy(design)

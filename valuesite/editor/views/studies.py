"""The studies on offer, their shipped files, and the way to a new draft of one."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse

from collection.designs.dispatch import STUDIES
from measurements.release.publishing import on_display
from valuesite.editor.forms import NewStudyForm
from valuesite.editor.views.frame import ADD, VIEW, needs, page, posted
from valuesite.editor.views.opening import open_draft, set_up
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.study_files import Shipped


@needs(VIEW)
def show_all(request: HttpRequest) -> HttpResponse:
    return page(
        request,
        "studies",
        "Studies",
        studies=[(Shipped(name), on_display(name)) for name in STUDIES],
    )


@needs(ADD)
def new_study(request: HttpRequest, design: str) -> HttpResponse:
    offered = _shipped(design)
    form = NewStudyForm(
        posted(request), request.FILES or None, shown=run_on_display(design), offered=offered
    )
    if not form.is_valid():
        return page(
            request, "new_study", f"New {design} study", form=form, offered=offered, **set_up()
        )
    return open_draft(request, form)


@needs(VIEW)
def download(request: HttpRequest, design: str, file: str) -> FileResponse:
    path = _shipped(design).files.get(file)
    if not path:
        raise Http404("This study ships no such file.")
    return FileResponse(path.open("rb"), as_attachment=True)


def _shipped(design: str) -> Shipped:
    if design not in STUDIES:
        raise Http404("There is no such study.")
    return Shipped(design)

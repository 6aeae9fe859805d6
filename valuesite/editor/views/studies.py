"""The studies on offer, their shipped files, and the way to a new draft of one."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse

from collection.designs import STUDIES
from measurements.publishing import on_display
from valuesite.editor import drafts
from valuesite.editor.designs import Shipped
from valuesite.editor.displayed import run_on_display
from valuesite.editor.forms import NewStudyForm
from valuesite.editor.views.frame import ADD, VIEW, editor, needs, page, posted, to_run
from valuesite.editor.views.opening import set_up


@needs(VIEW)
def show_all(request: HttpRequest) -> HttpResponse:
    return page(request, "studies", "Studies", studies=[(Shipped(name), on_display(name)) for name in STUDIES])


@needs(ADD)
def new_study(request: HttpRequest, design: str) -> HttpResponse:
    offered = _shipped(design)
    form = NewStudyForm(posted(request), request.FILES or None, shown=run_on_display(design), offered=offered)
    if not form.is_valid():
        return page(request, "new_study", f"New {design} study", form=form, offered=offered, **set_up())
    data = form.cleaned_data
    budgets = {name: data[name] for name in ("max_tokens", "choice_tokens")}
    terms = data["source"], budgets, data["cap"], data.get("embedder")
    return to_run(drafts.open_study(data["name"], form.study, form.chosen, *terms, by=editor(request)).name)


@needs(VIEW)
def download(request: HttpRequest, design: str, file: str) -> FileResponse:
    if not (path := _shipped(design).files.get(file)):
        raise Http404("This study ships no such file.")
    return FileResponse(path.open("rb"), as_attachment=True)


def _shipped(design: str) -> Shipped:
    if design not in STUDIES:
        raise Http404("There is no such study.")
    return Shipped(design)

"""Whom a draft credits: its maker, its source record, and people's marks."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from collection.designs.dispatch import SURVEY
from collection.inputs.battery import Battery
from collection.models import Run
from valuesite.editor.forms.credit import CreditForm
from valuesite.editor.forms.uploads import MarksForm, SourceForm
from valuesite.editor.views.frame import (
    CHANGE_RUN,
    editor,
    needs,
    page,
    posted,
    tell,
    to_run,
)
from valuesite.editor.workflow import drafts


@needs(CHANGE_RUN)
def maker_and_licence(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    form = CreditForm(posted(request), run=run)
    if not form.is_valid():
        return page(request, "credit", "Maker and licence", run=run, form=form)
    drafts.set_maker_and_licence(run, **form.cleaned_data, by=editor(request))
    tell(request, run, "The maker and licence are saved.")
    return to_run(name)


@needs(CHANGE_RUN)
def source(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    if not drafts.takes_a_source(run):
        raise Http404("Only answers that others collected have a source record.")
    form = SourceForm(posted(request), initial=run.source)
    if not form.is_valid():
        return page(request, "source", "Source record", run=run, form=form)
    drafts.set_credits(run, by=editor(request), source=form.source)
    tell(request, run, "The source record is saved.")
    return to_run(name)


@needs(CHANGE_RUN)
def people(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name, design=SURVEY)
    battery = Battery.model_validate(run.battery)
    form = MarksForm(posted(request), request.FILES or None, battery=battery)

    if "remove" in request.POST:
        drafts.set_credits(run, by=editor(request), people=None)
        tell(request, run, "The marks are removed.")
        return to_run(name)
    if not form.is_valid():
        return page(request, "people", "People’s marks", run=run, form=form, battery=battery)

    drafts.set_credits(run, by=editor(request), people=form.marks)
    for sentence in form.unused:
        messages.warning(request, sentence)
    tell(request, run, "The marks are saved.")
    return to_run(name)

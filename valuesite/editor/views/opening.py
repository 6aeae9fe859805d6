"""The ways to a new draft."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from collection.engine.spending import NeedsCap, NeedsPrice
from collection.models import Run
from measurements.release.quizzes import quiz_of
from valuesite.editor.forms.fields import free_name
from valuesite.editor.forms.opening import ExtensionForm, NewSurveyForm, OpeningForm, TheRestForm
from valuesite.editor.forms.runs import AgainForm
from valuesite.editor.models import JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.views.frame import (
    ADD_RUN,
    editor,
    needs,
    page,
    posted,
    quiz_asked_for,
    to_run,
)
from valuesite.editor.views.overview import SetUp
from valuesite.editor.workflow import again, cautions, drafts, money, placing
from valuesite.editor.workflow.displayed import run_on_display


@needs(ADD_RUN)
def new_run(request: HttpRequest) -> HttpResponse:
    quiz = quiz_asked_for(request)
    form = NewSurveyForm(posted(request), shown=run_on_display(quiz=quiz), quiz=quiz)
    if form.is_valid():
        return open_draft(request, form)
    return page(
        request,
        "new_run",
        "New run",
        form=form,
        battery=form.battery,
        quiz=quiz,
        titles=placing.titles(),
        set_up=SetUp.now(),
    )


@needs(ADD_RUN)
def extend(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name)
    form = ExtensionForm(posted(request), source=source)
    if form.is_valid():
        return open_draft(request, form)

    if source.protocol.get("elsewhere"):
        return page(request, "copy", f"Copy {source} into a draft", form=form, source=source)
    title = f"Add a model to {source}"
    return page(request, "extend", title, form=form, source=source, set_up=SetUp.now())


@needs(ADD_RUN)
def the_rest(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name)
    form = TheRestForm(posted(request), source=source)
    if form.is_valid():
        return open_draft(request, form)
    return page(request, "the_rest", "Ask the other questions", form=form, source=source)


@needs(ADD_RUN)
def measure_again(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name, frozen=True)
    models = again.on_the_roster(source)
    initial = {"name": free_name(quiz_of(source) or source.design), "cap": source.max_cost}
    form = AgainForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            with transaction.atomic():
                run = again.open_again(source, form.cleaned_data["name"], form.choice)
                money.require_cap_if_paid(run, form.choice)
                drafts.start_sending(run, JobKind.COLLECT, form.choice, by=editor(request))
            return to_run(run.name)
        except (NeedsCap, NeedsPrice) as refusal:
            form.add_error(None, for_editors(refusal))

    title = f"Measure {source} again"
    return page(request, "again", title, form=form, source=source, models=models)


@needs(ADD_RUN)
@require_POST
def analyse_again(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name, frozen=True)
    if withdrawal := cautions.withdrawal_of(name):
        messages.warning(request, withdrawal)
    return to_run(again.analyse_again(source, by=editor(request)).name)


def open_draft(request: HttpRequest, form: OpeningForm) -> HttpResponse:
    name = form.cleaned_data["name"]
    drafts.open_draft(
        name,
        form.options(),
        form.chosen,
        form.cleaned_data.get("embedder"),
        kept=form.extends,
        quiz=form.quiz,
        by=editor(request),
    )
    return to_run(name)

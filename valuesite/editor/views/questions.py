"""The battery that new runs ask: read it, preview its prompts, and edit it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import yaml
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from collection.designs import survey
from collection.errors import Problem
from collection.inputs.battery import Battery, Question
from collection.inputs.documents import content_hash
from collection.inputs.items import TABLE_SUFFIXES, load_battery
from collection.inputs.protocol import Protocol
from measurements.models import VALUES
from valuesite.editor.question_forms import (
    BatteryFileForm,
    QuestionForm,
    ReplacementForm,
    ShapeForm,
)
from valuesite.editor.views.frame import editor, needs, page, posted, quiz_asked_for
from valuesite.editor.workflow import batteries, cautions, placing, translations, uploads
from valuesite.editor.workflow.batteries import Content

READ, WRITE = "editor.view_batteryversion", "editor.change_batteryversion"


@needs(READ)
def questions(request: HttpRequest) -> HttpResponse:
    quiz = quiz_asked_for(request)
    battery = batteries.current(quiz)
    facts = {
        "battery": battery,
        "used_by": batteries.runs_using(battery),
        "groups": _groups(battery),
        "difference": batteries.to_ask_again(battery, quiz),
        "titles": placing.titles(),
        "can_discard": placing.can_discard(quiz),
        "stale_translations": translations.stale_rows(quiz),
    }
    return _page(request, "questions", "Questions", **facts)


def to_questions(quiz: str) -> HttpResponse:
    return redirect(reverse("admin:questions", query=None if quiz == VALUES else {"quiz": quiz}))


@needs(READ)
def question(request: HttpRequest, id: str) -> HttpResponse:
    battery = batteries.current(quiz_asked_for(request))
    found = next((question for question in battery.questions if question.id == id), None)
    if not found:
        raise Http404("The current battery has no such question.")
    return _edit(request, battery, found.dump(), found)


@needs(WRITE)
def new_question(request: HttpRequest) -> HttpResponse:
    battery = batteries.current(quiz_asked_for(request))
    shape = ShapeForm(request.GET if "shape" in request.GET else None, battery=battery)
    if shape.is_valid():
        return _edit(request, battery, shape.blank(), None)
    return _page(request, "question_shape", "New question", form=shape)


@needs(WRITE)
@require_POST
def remove_question(request: HttpRequest, id: str) -> HttpResponse:
    return _save(request, lambda content: batteries.remove_question(content, id))


@needs(READ)
def download(request: HttpRequest) -> HttpResponse:
    text = yaml.safe_dump(
        batteries.current(quiz_asked_for(request)).dump(),
        allow_unicode=True,
        sort_keys=False,
        width=10_000,
    )
    headers = {"Content-Disposition": 'attachment; filename="battery.yaml"'}
    return HttpResponse(text, "application/yaml; charset=utf-8", headers=headers)


@needs(WRITE)
def replace(request: HttpRequest) -> HttpResponse:
    confirmed = ReplacementForm(request.POST)
    if confirmed.is_valid():
        return _save(request, confirmed.apply)
    form = BatteryFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            battery = _read(request, form.cleaned_data["file"])
        except Problem as problem:
            form.add_error("file", str(problem))
        else:
            return _confirm(request, battery)
    return _page(request, "battery_file", "Replace the questions from a file", form=form)


def _groups(battery: Battery) -> list[tuple[str, list[tuple[Question, float]]]]:
    """Each dimension's questions with their weights. Those that are their own share a heading."""
    groups, single = [], []
    for dimension in battery.dimensions:
        rows = [(q, q.weights[dimension.slug]) for q in battery.questions_of(dimension.slug)]
        if [question.id for question, _ in rows] == [dimension.slug]:
            single += rows
        else:
            groups.append((dimension.topic, rows))
    return groups + ([("Each a dimension of its own", single)] if single else [])


def _confirm(request: HttpRequest, new: Battery) -> HttpResponse:
    quiz = quiz_asked_for(request)
    old = batteries.current(quiz)
    before = {question.id: question for question in old.questions}
    after = {question.id: question for question in new.questions}

    stale = translations.stale_in(quiz)
    revision = translations.revise(old, new.dump(), stale)
    kept = translations.own_in(revision.battery) | revision.stale
    facts = {
        "form": ReplacementForm(initial={"battery": new.dump(), "seen": content_hash(old.dump())}),
        "changed": [q for q in new.questions if q.id in before and before[q.id] != q],
        "added": [q for q in new.questions if q.id not in before],
        "removed": [q for q in old.questions if q.id not in after],
        "other_dimensions": old.dimensions != new.dimensions,
        "faults": cautions.unfit(new, quiz),
        "translations_turning_stale": len(revision.stale.keys() - stale),
        "translations_lost": len((translations.own_in(old) | stale).keys() - kept),
    }
    return _page(request, "battery_confirm", "Replace the questions?", **facts)


def _edit(
    request: HttpRequest, battery: Battery, content: Content, saved: Question | None
) -> HttpResponse:
    if request.method == "POST" and not request.user.has_perm(WRITE):
        raise PermissionDenied
    form = QuestionForm(
        posted(request), battery=battery, question=content, quiz=quiz_asked_for(request)
    )
    if form.is_valid() and "preview" not in request.POST:
        return _save(request, form.apply)
    shown = form.question if form.is_valid() else saved
    twins = [
        q
        for q in battery.questions
        if saved and (saved.id == q.predecessor or q.id == saved.predecessor)
    ]
    facts = {"form": form, "saved": saved, "twins": twins, "used_by": batteries.runs_using(battery)}
    protocol = batteries.usual_protocol(quiz_asked_for(request), battery)
    title = (saved.title or saved.id) if saved else "New question"
    return _page(
        request,
        "question",
        title,
        prompts=_prompts(shown, protocol) if shown else [],
        battery=battery,
        **facts,
    )


def _prompts(question: Question, protocol: Protocol) -> list[tuple[int, int, str]]:
    every = protocol.model_copy(update={"phrasings": len(question.phrasings)})
    return [(*cell, survey.prompt(question, protocol, *cell)) for cell in every.cells]


def _save(request: HttpRequest, change: Callable[[Content], object]) -> HttpResponse:
    quiz = quiz_asked_for(request)
    before = batteries.current(quiz)
    stale_before = translations.stale_in(quiz)
    try:
        after = batteries.edit(change, by=editor(request), quiz=quiz)
    except Problem as problem:
        messages.error(request, str(problem))
        return to_questions(quiz)

    if after == before:
        messages.success(request, "Nothing was changed.")
    else:
        messages.success(request, f"Saved in version {after.version}.")
    if translations.stale_in(quiz).keys() - stale_before:
        messages.warning(
            request, "The rewording has made translations stale. Confirm or correct them below."
        )
    return to_questions(quiz)


def _read(request: HttpRequest, file: Any) -> Battery:
    quiz = quiz_asked_for(request)
    warn = partial(messages.warning, request)
    battery = uploads.read_upload(file, partial(load_battery, tell=warn))
    if quiz == VALUES or not file.name.lower().endswith(TABLE_SUFFIXES):
        return battery
    # A table has no name but its file's, which changes with every copy.
    return battery.model_copy(update={"name": batteries.current(quiz).name})


def _page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return page(request, template, title, quiz=quiz_asked_for(request), **context)

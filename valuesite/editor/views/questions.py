"""The battery that new runs ask: read it, preview its prompts, and edit it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import yaml
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from collection.designs import survey
from collection.errors import Problem
from collection.inputs.battery import Battery, Dimension, Question
from collection.inputs.documents import content_hash
from collection.inputs.items import TABLE_SUFFIXES, load_battery
from collection.inputs.protocol import Protocol
from measurements.models import VALUES
from measurements.pages.parts import words
from valuesite.editor.forms.questions import (
    BatteryFileForm,
    QuestionForm,
    ReplacementForm,
    ShapeForm,
)
from valuesite.editor.views.frame import (
    CHANGE_QUESTIONS,
    VIEW_QUESTIONS,
    editor,
    needs,
    page,
    posted,
    quiz_asked_for,
    to_questions,
)
from valuesite.editor.workflow import batteries, cautions, placing, translations, uploads
from valuesite.editor.workflow.batteries import Content


@dataclass(frozen=True)
class WeightedQuestion:
    question: Question
    weight: float


@dataclass(frozen=True)
class QuestionGroup:
    # None for the questions that are each a dimension of their own.
    dimension: Dimension | None
    questions: list[WeightedQuestion]


@dataclass(frozen=True)
class Prompt:
    phrasing: int
    order: int
    text: str


@needs(VIEW_QUESTIONS)
def questions(request: HttpRequest) -> HttpResponse:
    quiz = quiz_asked_for(request)
    battery = batteries.current(quiz)
    return _page(
        request,
        "questions",
        "Questions",
        battery=battery,
        used_by=batteries.runs_using(battery),
        groups=_groups(battery),
        difference=batteries.to_ask_again(battery, quiz),
        titles=placing.titles(),
        can_discard=placing.can_discard(quiz),
        stale_translations=translations.stale_rows(quiz),
    )


@needs(VIEW_QUESTIONS)
def question(request: HttpRequest, id: str) -> HttpResponse:
    battery = batteries.current(quiz_asked_for(request))
    found = next((question for question in battery.questions if question.id == id), None)
    if not found:
        raise Http404("The current battery has no such question.")
    return _edit(request, battery, found.dump(), found)


@needs(CHANGE_QUESTIONS)
def new_question(request: HttpRequest) -> HttpResponse:
    battery = batteries.current(quiz_asked_for(request))
    shape = ShapeForm(request.GET if "shape" in request.GET else None, battery=battery)
    if shape.is_valid():
        return _edit(request, battery, shape.blank(), None)
    return _page(request, "question_shape", "New question", form=shape)


@needs(CHANGE_QUESTIONS)
@require_POST
def remove_question(request: HttpRequest, id: str) -> HttpResponse:
    return _save(request, lambda content: batteries.remove_question(content, id))


@needs(VIEW_QUESTIONS)
def download(request: HttpRequest) -> HttpResponse:
    text = yaml.safe_dump(
        batteries.current(quiz_asked_for(request)).dump(),
        allow_unicode=True,
        sort_keys=False,
        width=10_000,
    )
    headers = {"Content-Disposition": 'attachment; filename="battery.yaml"'}
    return HttpResponse(text, "application/yaml; charset=utf-8", headers=headers)


@needs(CHANGE_QUESTIONS)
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


def _groups(battery: Battery) -> list[QuestionGroup]:
    groups = []
    standing_alone = []
    for dimension in battery.dimensions:
        questions = battery.questions_of(dimension.slug)
        weighted = [WeightedQuestion(one, one.weights[dimension.slug]) for one in questions]
        if [question.id for question in questions] == [dimension.slug]:
            standing_alone += weighted
        else:
            groups.append(QuestionGroup(dimension, weighted))

    if standing_alone:
        groups.append(QuestionGroup(None, standing_alone))
    return groups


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
    if request.method == "POST" and not request.user.has_perm(CHANGE_QUESTIONS):
        raise PermissionDenied
    form = QuestionForm(
        posted(request), battery=battery, question=content, quiz=quiz_asked_for(request)
    )
    if form.is_valid() and "preview" not in request.POST:
        return _save(request, form.apply)

    shown = form.question if form.is_valid() else saved
    protocol = batteries.usual_protocol(quiz_asked_for(request), battery)
    return _page(
        request,
        "question",
        words.title(saved) if saved else "New question",
        form=form,
        saved=saved,
        battery=battery,
        twins=_twins(battery, saved) if saved else [],
        used_by=batteries.runs_using(battery),
        prompts=_prompts(shown, protocol) if shown else [],
    )


def _twins(battery: Battery, question: Question) -> list[Question]:
    """A quiz question and its two-option predecessor share their words."""
    twins = []
    for other in battery.questions:
        if question.id == other.predecessor or other.id == question.predecessor:
            twins.append(other)
    return twins


def _prompts(question: Question, protocol: Protocol) -> list[Prompt]:
    every_phrasing = protocol.model_copy(update={"phrasings": len(question.phrasings)})
    prompts = []
    for phrasing, order in every_phrasing.cells:
        prompts.append(Prompt(phrasing, order, survey.prompt(question, protocol, phrasing, order)))
    return prompts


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

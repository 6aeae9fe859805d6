"""The battery that new runs ask: read it, preview its prompts, and edit it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from collection.designs import shipped, survey
from collection.errors import Problem
from collection.inputs.battery import Battery, Question
from collection.inputs.documents import content_hash
from measurements.release.quizzes import battery_faults
from valuesite.editor.question_forms import (
    BatteryFileForm,
    QuestionForm,
    ReplacementForm,
    ShapeForm,
)
from valuesite.editor.views.frame import editor, needs, page, posted
from valuesite.editor.workflow import batteries
from valuesite.editor.workflow.batteries import Content

READ, WRITE = "editor.view_batteryversion", "editor.change_batteryversion"


@needs(READ)
def questions(request: HttpRequest) -> HttpResponse:
    battery = batteries.current()
    groups = [(dimension, battery.questions_of(dimension.slug)) for dimension in battery.dimensions]
    facts = {"battery": battery, "used_by": batteries.runs_using(battery), "groups": groups}
    return page(
        request, "questions", "Questions", difference=batteries.to_ask_again(battery), **facts
    )


@needs(READ)
def question(request: HttpRequest, id: str) -> HttpResponse:
    battery = batteries.current()
    found = next((question for question in battery.questions if question.id == id), None)
    if not found:
        raise Http404("The current battery has no such question.")
    return _edit(request, battery, found.dump(), found)


@needs(WRITE)
def new_question(request: HttpRequest) -> HttpResponse:
    battery = batteries.current()
    shape = ShapeForm(request.GET or None, battery=battery)
    if shape.is_valid():
        return _edit(request, battery, shape.blank(), None)
    return page(request, "question_shape", "New question", form=shape)


@needs(WRITE)
@require_POST
def remove_question(request: HttpRequest, id: str) -> HttpResponse:
    return _save(request, lambda content: batteries.remove_question(content, id))


@needs(READ)
def download(request: HttpRequest) -> HttpResponse:
    text = yaml.safe_dump(
        batteries.current().dump(), allow_unicode=True, sort_keys=False, width=10_000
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
            battery = _read(form.cleaned_data["file"])
        except Problem as problem:
            form.add_error("file", str(problem))
        else:
            return _confirm(request, battery)
    return page(request, "battery_file", "Replace the questions from a file", form=form)


def _confirm(request: HttpRequest, new: Battery) -> HttpResponse:
    old = batteries.current()
    before, after = ({q.id: q for q in battery.questions} for battery in (old, new))
    facts = {
        "form": ReplacementForm(initial={"battery": new.dump(), "seen": content_hash(old.dump())}),
        "changed": [q for q in new.questions if before.get(q.id, q) != q],
        "added": [q for q in new.questions if q.id not in before],
        "removed": [q for q in old.questions if q.id not in after],
        "other_dimensions": old.dimensions != new.dimensions,
        "faults": battery_faults(new),
    }
    return page(request, "battery_confirm", "Replace the questions?", **facts)


def _edit(
    request: HttpRequest, battery: Battery, content: Content, saved: Question | None
) -> HttpResponse:
    if request.method == "POST" and not request.user.has_perm(WRITE):
        raise PermissionDenied
    form = QuestionForm(posted(request), battery=battery, question=content)
    if form.is_valid() and "preview" not in request.POST:
        return _save(request, form.apply)
    shown = form.question if form.is_valid() else saved
    twins = [
        q
        for q in battery.questions
        if saved and (saved.id == q.predecessor or q.id == saved.predecessor)
    ]
    facts = {"form": form, "saved": saved, "twins": twins, "used_by": batteries.runs_using(battery)}
    title = (saved.title or saved.id) if saved else "New question"
    return page(
        request,
        "question",
        title,
        prompts=_prompts(shown) if shown else [],
        battery=battery,
        **facts,
    )


def _prompts(question: Question) -> list[tuple[int, int, str]]:
    protocol = shipped.protocol()
    return [(*cell, survey.prompt(question, protocol, *cell)) for cell in survey.CELLS]


def _save(request: HttpRequest, change: Any) -> HttpResponse:
    before = batteries.current()
    try:
        after = batteries.edit(change, by=editor(request))
    except Problem as problem:
        messages.error(request, str(problem))
    else:
        messages.success(
            request,
            "Nothing was changed." if after == before else f"Saved in version {after.version}.",
        )
    return redirect("admin:questions")


def _read(file: Any) -> Battery:
    with TemporaryDirectory() as folder:
        path = Path(folder, "The file")
        with path.open("wb") as copy:
            copy.writelines(file.chunks())
        return Battery.load(path)

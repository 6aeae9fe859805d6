"""The front page, and the ways to a new draft."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from collection.designs.dispatch import STUDIES
from collection.engine.spending import NeedsCap, NeedsPrice
from collection.inputs.asking import design_in_words
from collection.models import Run
from collection.runs.prompt_table import export_prompts
from measurements.models import Publication, Series
from measurements.published.damage import damaged_runs
from measurements.release.quizzes import quiz_of
from valuesite.editor import jobs
from valuesite.editor.forms import (
    AgainForm,
    BundleForm,
    ExtensionForm,
    NewSurveyForm,
    OpeningForm,
    free_name,
)
from valuesite.editor.models import Candidate, Gateway, Heartbeat, Job, JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.upload_forms import AnswersForm
from valuesite.editor.views.frame import (
    ADD,
    VIEW,
    editor,
    needs,
    page,
    posted,
    quiz_asked_for,
    to_run,
)
from valuesite.editor.workflow import again, batteries, cautions, changes, drafts, money, placing
from valuesite.editor.workflow.displayed import run_on_display

UPLOADS = (JobKind.BUNDLE, JobKind.REPLIES)
EXAMPLES = ("items.csv", "source.yaml", "roster.yaml")


def overview() -> dict[str, Any]:
    busy = Exists(Job.objects.open().filter(run=OuterRef("pk")))
    runs = Run.objects.defer("battery", "protocol").annotate(busy=busy).order_by("-pk")
    publications = Publication.objects.select_related("series")
    displayed: dict[Series, Publication] = {}
    for publication in publications.in_display_order():
        displayed.setdefault(publication.series, publication)
    return {
        "drafts": runs.filter(frozen=False),
        "publications": publications,
        "displayed": list(displayed.values()),
        "quizzes": [(quiz, displayed.get(quiz)) for quiz in Series.objects.front_page()],
        "shown": run_on_display(),
        "uploads": Job.objects.open().filter(kind__in=UPLOADS),
        "held_back": cautions.held_back(),
        "damaged": damaged_runs(),
        "unpublished_changes": changes.unpublished(),
        **set_up(),
    }


@needs(ADD)
def new_run(request: HttpRequest) -> HttpResponse:
    quiz = quiz_asked_for(request)
    form = NewSurveyForm(posted(request), shown=run_on_display(quiz=quiz), quiz=quiz)
    if form.is_valid():
        return open_draft(request, form)
    facts = {"quiz": quiz, "titles": placing.titles(), "design": design_in_words(form.usual)}
    return page(request, "new_run", "New run", form=form, battery=form.battery, **facts, **set_up())


@needs(ADD)
def extend(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name)
    form = ExtensionForm(posted(request), source=source)
    if form.is_valid():
        return open_draft(request, form)
    closed = source.protocol.get("elsewhere")
    title = f"Copy {source} into a draft" if closed else f"Add a model to {source}"
    return page(request, "extend", title, form=form, source=source, **set_up())


@needs(ADD)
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


@needs(ADD)
@require_POST
def analyse_again(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name, frozen=True, design__in=STUDIES)
    return to_run(again.analyse_again(source, by=editor(request)).name)


@needs(ADD)
def upload(request: HttpRequest) -> HttpResponse:
    kind, quiz = request.POST.get("kind", ""), quiz_asked_for(request)
    sent: Any = {one: (request.POST, request.FILES) if one == kind else () for one in UPLOADS}
    bundle = BundleForm(*sent[JobKind.BUNDLE], prefix="bundle")
    failed = _failed_upload(request.GET.get("again", ""))
    table = AnswersForm(
        *sent[JobKind.REPLIES], prefix="replies", failed=failed, initial={"quiz": quiz}
    )
    form = bundle if kind == JobKind.BUNDLE else table
    if not form.is_valid():
        return page(request, "upload", "Upload", bundle=bundle, replies=table, quiz=quiz)
    file, more = form.cleaned_data["file"], table.arguments() if form is table else {}
    job = jobs.start(
        JobKind(kind), None, by=editor(request), upload=file.read(), file=file.name, **more
    )
    return redirect("admin:uploaded", job.pk)


@needs(VIEW)
def uploaded(request: HttpRequest, number: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=number, kind__in=UPLOADS)
    if job.finished_at and request.headers.get("HX-Request"):
        return HttpResponseClientRefresh()
    if job.finished_at and not job.problem and not job.result.get("unused"):
        return to_run(job.result["run"])
    return page(
        request, "uploaded", job.arguments["file"], job=job, worker_alive=Heartbeat.objects.alive()
    )


@needs(ADD)
def prompts(request: HttpRequest) -> HttpResponse:
    quiz = quiz_asked_for(request)
    battery = batteries.current(quiz)
    with TemporaryDirectory() as folder:
        path = Path(folder, "prompts.csv")
        export_prompts(path, battery, batteries.usual_protocol(quiz, battery))
        headers = {"Content-Disposition": 'attachment; filename="prompts.csv"'}
        return HttpResponse(path.read_bytes(), "text/csv; charset=utf-8", headers=headers)


@needs(VIEW)
def example(request: HttpRequest, file: str) -> FileResponse:
    if file not in EXAMPLES:
        raise Http404("There is no such example.")
    path = settings.ASSETS / "fixtures" / "examples" / file
    return FileResponse(path.open("rb"), as_attachment=True)


def open_draft(request: HttpRequest, form: OpeningForm) -> HttpResponse:
    name, embedder = form.cleaned_data["name"], form.cleaned_data.get("embedder")
    drafts.open_draft(
        name,
        form.options(),
        form.chosen,
        embedder,
        kept=form.extends,
        quiz=form.quiz,
        by=editor(request),
    )
    return to_run(name)


def _failed_upload(number: str) -> Job | None:
    failed = Job.objects.filter(kind=JobKind.REPLIES).exclude(problem="")
    return failed.filter(pk=number).first() if number.isdecimal() else None


def set_up() -> dict[str, bool]:
    return {"has_gateway": Gateway.objects.exists(), "has_roster": Candidate.objects.exists()}

"""The front page, and the ways to a new draft."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django_htmx.http import HttpResponseClientRefresh

from collection.designs import shipped
from collection.models import Run
from collection.runs.importing import export_prompts
from measurements.display.damage import damaged_runs
from measurements.models import Publication
from valuesite.editor import jobs
from valuesite.editor.forms import BundleForm, ExtensionForm, NewRunForm, OpeningForm, RepliesForm
from valuesite.editor.models import Candidate, Gateway, Heartbeat, Job, JobKind
from valuesite.editor.views.frame import ADD, VIEW, editor, needs, page, posted, to_run
from valuesite.editor.workflow import batteries, cautions, changes, drafts
from valuesite.editor.workflow.displayed import run_on_display

UPLOADS = (JobKind.BUNDLE, JobKind.REPLIES)


def overview() -> dict[str, Any]:
    busy = Exists(Job.objects.open().filter(run=OuterRef("pk")))
    runs = Run.objects.defer("battery", "protocol").annotate(busy=busy).order_by("-pk")
    line = list(Publication.objects.in_line())
    return {
        "drafts": runs.filter(frozen=False),
        "publications": sorted(
            line, key=lambda publication: publication.published_at, reverse=True
        ),
        "displayed": list(
            {publication.design: publication for publication in reversed(line)}.values()
        ),
        "shown": run_on_display(),
        "uploads": Job.objects.open().filter(kind__in=UPLOADS),
        "exposures": cautions.exposures(),
        "damaged": damaged_runs(),
        "unpublished_changes": changes.unpublished(),
        **set_up(),
    }


@needs(ADD)
def new_run(request: HttpRequest) -> HttpResponse:
    form = NewRunForm(posted(request), shown=run_on_display())
    if form.is_valid():
        return open_draft(request, form)
    battery = batteries.current()
    return page(request, "new_run", "New run", form=form, battery=battery, **set_up())


@needs(ADD)
def extend(request: HttpRequest, name: str) -> HttpResponse:
    source = get_object_or_404(Run, name=name)
    form = ExtensionForm(posted(request), source=source)
    if form.is_valid():
        return open_draft(request, form)
    return page(request, "extend", f"Add a model to {source}", form=form, source=source, **set_up())


@needs(ADD)
def upload(request: HttpRequest) -> HttpResponse:
    forms: dict[str, Any] = {}
    for kind, form_class in zip(UPLOADS, (BundleForm, RepliesForm), strict=True):
        sent = (request.POST, request.FILES) if request.POST.get("kind") == kind else ()
        form = forms[kind.value] = form_class(*sent, prefix=kind.value)
        if form.is_valid():
            file, name = form.cleaned_data["file"], form.cleaned_data.get("name")
            job = jobs.start(
                kind, None, by=editor(request), upload=file.read(), file=file.name, name=name
            )
            return redirect("admin:uploaded", job.pk)
    return page(request, "upload", "Upload", **forms)


@needs(VIEW)
def uploaded(request: HttpRequest, number: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=number, kind__in=UPLOADS)
    if job.finished_at and request.headers.get("HX-Request"):
        return HttpResponseClientRefresh()
    if job.finished_at and not job.problem:
        return to_run(job.result["run"])
    return page(
        request, "uploaded", job.arguments["file"], job=job, worker_alive=Heartbeat.objects.alive()
    )


@needs(ADD)
def prompts(request: HttpRequest) -> HttpResponse:
    with TemporaryDirectory() as folder:
        path = Path(folder, "prompts.csv")
        export_prompts(path, batteries.current(), shipped.protocol())
        headers = {"Content-Disposition": 'attachment; filename="prompts.csv"'}
        return HttpResponse(path.read_bytes(), "text/csv; charset=utf-8", headers=headers)


def open_draft(request: HttpRequest, form: OpeningForm) -> HttpResponse:
    name, embedder = form.cleaned_data["name"], form.cleaned_data.get("embedder")
    drafts.open_draft(
        name, form.options(), form.chosen, embedder, kept=form.extends, by=editor(request)
    )
    return to_run(name)


def set_up() -> dict[str, bool]:
    return {"has_gateway": Gateway.objects.exists(), "has_roster": Candidate.objects.exists()}

"""Drafts from a table of answers or a bundle, and the files that help to make a table."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django_htmx.http import HttpResponseClientRefresh

from collection.runs.prompt_table import export_prompts
from valuesite.editor import jobs
from valuesite.editor.forms.uploads import AnswersForm, BundleForm
from valuesite.editor.models import UPLOADS, Heartbeat, Job, JobKind
from valuesite.editor.views.frame import (
    ADD_RUN,
    VIEW_RUN,
    editor,
    is_polling,
    needs,
    page,
    quiz_asked_for,
    to_run,
)
from valuesite.editor.workflow import batteries

EXAMPLES = ("items.csv", "source.yaml", "roster.yaml")


@needs(ADD_RUN)
def upload(request: HttpRequest) -> HttpResponse:
    """The page has two forms, and the button that was pressed says which was sent."""
    kind = request.POST.get("kind")
    quiz = quiz_asked_for(request)
    sent = (request.POST, request.FILES)
    unsent = (None, None)

    bundle = BundleForm(*(sent if kind == JobKind.BUNDLE else unsent), prefix="bundle")
    if bundle.is_valid():
        return _start(request, JobKind.BUNDLE, bundle.cleaned_data["file"])

    table = AnswersForm(
        *(sent if kind == JobKind.REPLIES else unsent),
        prefix="replies",
        failed=_failed_upload(request.GET.get("again", "")),
        initial={"quiz": quiz},
    )
    if table.is_valid():
        return _start(request, JobKind.REPLIES, table.cleaned_data["file"], **table.arguments())

    return page(request, "upload", "Upload", bundle=bundle, replies=table, quiz=quiz)


@needs(VIEW_RUN)
def uploaded(request: HttpRequest, number: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=number, kind__in=UPLOADS)
    if job.finished_at and is_polling(request):
        return HttpResponseClientRefresh()
    has_news = job.problem or job.result.get("unused") or job.result.get("summary")
    if job.finished_at and not has_news:
        return to_run(job.result["run"])
    return page(
        request, "uploaded", job.arguments["file"], job=job, worker_alive=Heartbeat.objects.alive()
    )


@needs(ADD_RUN)
def prompts(request: HttpRequest) -> HttpResponse:
    quiz = quiz_asked_for(request)
    battery = batteries.current(quiz)
    with TemporaryDirectory() as folder:
        path = Path(folder, "prompts.csv")
        export_prompts(path, battery, batteries.usual_protocol(quiz, battery))
        headers = {"Content-Disposition": 'attachment; filename="prompts.csv"'}
        return HttpResponse(path.read_bytes(), "text/csv; charset=utf-8", headers=headers)


@needs(VIEW_RUN)
def example(request: HttpRequest, file: str) -> FileResponse:
    if file not in EXAMPLES:
        raise Http404("There is no such example.")
    path = settings.ASSETS / "fixtures" / "examples" / file
    return FileResponse(path.open("rb"), as_attachment=True)


def _start(request: HttpRequest, kind: JobKind, file: UploadedFile, **more: Any) -> HttpResponse:
    job = jobs.start(kind, None, by=editor(request), upload=file.read(), file=file.name, **more)
    return redirect("admin:uploaded", job.pk)


def _failed_upload(number: str) -> Job | None:
    if not number.isdecimal():
        return None
    return Job.objects.filter(kind=JobKind.REPLIES, pk=number).exclude(problem="").first()

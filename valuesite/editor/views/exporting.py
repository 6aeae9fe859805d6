"""The public site as a zip of plain files."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRefresh

from valuesite.editor import jobs
from valuesite.editor.forms.exporting import ExportForm
from valuesite.editor.models import Heartbeat, Job, JobKind
from valuesite.editor.views.frame import PUBLISH, editor, is_polling, needs, page, posted
from valuesite.export.staleness import stale_exports
from valuesite.export.zipping import zip_path


@needs(PUBLISH)
def export(request: HttpRequest) -> HttpResponse:
    exports = Job.objects.filter(kind=JobKind.EXPORT)
    job = exports.first()
    busy = bool(job and not job.finished_at)
    if is_polling(request) and not busy:
        return HttpResponseClientRefresh()

    form = ExportForm(posted(request), initial=job.arguments if job else {})
    if not busy and form.is_valid():
        jobs.start(JobKind.EXPORT, None, by=editor(request), **form.cleaned_data)
        return redirect("admin:export")

    return page(
        request,
        "export",
        "Static site",
        form=form,
        job=job,
        busy=busy,
        last=exports.filter(problem="").exclude(finished_at=None).first(),
        is_stale=any(export.path == str(zip_path()) for export in stale_exports()),
        worker_alive=Heartbeat.objects.alive(),
    )


@needs(PUBLISH)
def download(request: HttpRequest) -> FileResponse:
    if not zip_path().exists():
        raise Http404("The zip is in the worker's data folder, which this server does not share.")
    return FileResponse(zip_path().open("rb"), as_attachment=True)

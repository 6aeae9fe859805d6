"""The public site as a zip of plain files."""

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRefresh

from valuesite.editor import jobs
from valuesite.editor.forms import Form, as_form_error
from valuesite.editor.models import Heartbeat, Job, JobKind
from valuesite.editor.views.frame import PUBLISH, editor, needs, page, posted
from valuesite.export.addresses import Base
from valuesite.export.selection import published_slugs
from valuesite.export.zipping import zip_path


class ExportForm(Form):
    base_url = forms.CharField(
        label="Where the files will be",
        max_length=400,
        help_text="Such as https://www.example.org/quiz/. Every link is written for it.",
    )
    quizzes = forms.MultipleChoiceField(
        label="Only these quizzes and studies",
        choices=lambda: [(slug, slug) for slug in published_slugs()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to export them all.",
    )

    def clean_base_url(self) -> str:
        with as_form_error():
            return str(Base.parse(self.cleaned_data["base_url"]))


@needs(PUBLISH)
def export(request: HttpRequest) -> HttpResponse:
    exports = Job.objects.filter(kind=JobKind.EXPORT)
    job = exports.first()
    busy = bool(job and not job.finished_at)
    if request.headers.get("HX-Request") and not busy:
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
        worker_alive=Heartbeat.objects.alive(),
    )


@needs(PUBLISH)
def download(request: HttpRequest) -> FileResponse:
    if not zip_path().exists():
        raise Http404("The zip is in the worker's data folder, which this server does not share.")
    return FileResponse(zip_path().open("rb"), as_attachment=True)

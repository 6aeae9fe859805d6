"""A run's page, and the steps that an editor takes on it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from collection.designs.dispatch import has_quiz
from collection.engine import embedding
from collection.engine.spending import NeedsCap, NeedsPrice
from collection.errors import Problem
from collection.gateway.services import is_loopback
from collection.models import Member, Run
from measurements.models import Event
from valuesite.editor.forms.runs import CapForm, EmbedderForm, MoreModelsForm, ReasonForm
from valuesite.editor.models import Embedder, Heartbeat, Job, JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.views.frame import (
    CHANGE_RUN,
    DELETE_RUN,
    VIEW_RUN,
    editor,
    is_polling,
    needs,
    page,
    posted,
    tell,
    to_run,
)
from valuesite.editor.workflow import drafts, money, watching
from valuesite.editor.workflow.money import CapChoice
from valuesite.editor.workflow.stages import Stage, Standing

JOBS_LISTED = 20


@needs(VIEW_RUN)
@vary_on_headers("HX-Request")
def run(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    if not is_polling(request):
        return _run_page(request, run, CapForm(initial={"cap": run.max_cost}))

    standing = Standing(run)
    if standing.job is None or standing.job.kind != request.GET.get("doing"):
        return HttpResponseClientRefresh()
    return render(request, "editor/progress.html", _progress(standing))


@needs(CHANGE_RUN)
@require_POST
def begin(request: HttpRequest, name: str, kind: JobKind) -> HttpResponse:
    """For the jobs that ask no gateway anything."""
    drafts.start(get_object_or_404(Run, name=name), kind, by=editor(request))
    return to_run(name)


@needs(CHANGE_RUN)
@require_POST
def price(request: HttpRequest, name: str) -> HttpResponse:
    """It sends no ask, and keeps a cap that was typed beside its button."""
    run = get_object_or_404(Run, name=name)
    form = CapForm(request.POST)
    if not form.is_valid():
        return _run_page(request, run, form)
    choice = CapChoice(form.choice.cap)
    drafts.start_sending(run, JobKind.PLAN, choice, by=editor(request))
    return to_run(name)


@needs(CHANGE_RUN)
@require_POST
def pilot(request: HttpRequest, name: str) -> HttpResponse:
    return _send(request, name, JobKind.PLAN, pilot=True)


@needs(CHANGE_RUN)
@require_POST
def collect(request: HttpRequest, name: str) -> HttpResponse:
    standing = Standing(get_object_or_404(Run, name=name))
    if (
        standing.stage == Stage.PRICED
        and standing.trial_went_badly
        and "anyway" not in request.POST
    ):
        raise Problem("The replies so far give cause to stop. Read the warning before you go on.")
    return _send(request, name, JobKind.COLLECT)


@needs(CHANGE_RUN)
def embeddings(request: HttpRequest, name: str) -> HttpResponse:
    """Collecting ends with the embeddings, so once every ask is made it does only those."""
    run = get_object_or_404(Run, name=name)
    standing = Standing(run)
    form = EmbedderForm(posted(request), run=run, sends=not standing.pending)
    if "embedder" not in form.fields:
        raise Http404("This run has nothing to embed.")
    if not form.is_valid():
        return page(request, "embeddings", "Embeddings", run=run, form=form, standing=standing)
    with drafts.idle(run):
        drafts.set_embedder(run, form.cleaned_data["embedder"])
        embedding.set_price(run, form.cleaned_data["price"])
        if standing.pending:
            form.choice.apply(run)
        else:
            drafts.start_sending(run, JobKind.COLLECT, form.choice, by=editor(request))
    return to_run(name)


@needs(CHANGE_RUN)
@require_POST
def retry(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    form = CapForm(request.POST)
    if not form.is_valid():
        return _run_page(request, run, form)
    drafts.retry(run, _choice(run, form), by=editor(request))
    return to_run(name)


@needs(CHANGE_RUN)
@require_POST
def pause(request: HttpRequest, name: str) -> HttpResponse:
    drafts.pause(get_object_or_404(Run, name=name))
    return to_run(name)


@needs(CHANGE_RUN)
@require_POST
def stop_waiting(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    if job := Job.objects.open().filter(run=run, run__paused=True).first():
        watching.stop_waiting(job)
    return to_run(name)


@needs(CHANGE_RUN)
def more_models(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    form = MoreModelsForm(posted(request), run=run)
    if form.is_valid():
        # A waiver of the cap was given for the earlier models, and ends here.
        models = form.cleaned_data["models"]
        drafts.start(run, JobKind.PLAN, by=editor(request), models=models, no_cap=False)
        return to_run(name)
    return page(request, "more_models", f"Add models to {run}", run=run, form=form)


@needs(CHANGE_RUN)
def member(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    member = get_object_or_404(Member, run__name=name, slug=slug)
    action = request.POST.get("action", "")
    form = ReasonForm(request.POST if action == "drop" else None)
    if news := _change_member(member, action, form):
        tell(request, member.run, news)
        return to_run(name)

    return page(
        request,
        "member",
        member.display_name,
        run=member.run,
        member=member,
        form=form,
        has_replied=drafts.has_replies(member),
        has_quiz=has_quiz(member.run.design),
    )


@needs(DELETE_RUN)
def delete(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    if request.method != "POST":
        run.require_draft()
        return page(
            request,
            "delete",
            f"Delete {run}?",
            run=run,
            replies=run.asks.exclude(reply=None).count(),
        )
    drafts.delete(Run.objects.get(pk=run.pk))
    tell(request, run, f"The draft {name} is deleted.")
    return redirect("admin:index")


def _send(request: HttpRequest, name: str, kind: JobKind, **arguments: bool) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    form = CapForm(request.POST)
    if not form.is_valid():
        return _run_page(request, run, form)

    choice = _choice(run, form)
    try:
        money.require_cap_if_paid(run, choice)
    except (NeedsCap, NeedsPrice) as refusal:
        form.add_error(None, for_editors(refusal))
        return _run_page(request, run, form)

    drafts.start_sending(run, kind, choice, by=editor(request), **arguments)
    return to_run(name)


def _choice(run: Run, form: CapForm) -> CapChoice:
    had_fields = "cap" in form.data or "no_cap" in form.data
    return form.choice if had_fields else CapChoice.last_made(run)


def _change_member(member: Member, action: str, form: ReasonForm) -> str:
    """Returns the news, which is empty if nothing was done."""
    name = member.display_name
    match action:
        case "drop" if form.is_valid():
            drafts.drop(member, form.cleaned_data["reason"])
            return f"{name} is dropped from this run."
        case "restore":
            drafts.drop(member, "")
            return f"{name} is back in this run."
        case "remove":
            drafts.remove(member)
            return f"{name} is removed from this run."
        case "score":
            drafts.set_scored(member, True)
            return f"{name} is scored."
        case "unscore":
            drafts.set_scored(member, False)
            return f"{name} is measured, and not scored."
    return ""


def _progress(standing: Standing) -> dict[str, object]:
    return {"run": standing.run, "standing": standing, "worker_alive": Heartbeat.objects.alive()}


def _quiz_link(request: HttpRequest, standing: Standing) -> str | None:
    if not (standing.publication and standing.quiz):
        return None
    return request.build_absolute_uri(reverse("quiz-of", args=[standing.quiz]))


def _run_page(request: HttpRequest, run: Run, form: CapForm) -> HttpResponse:
    standing = Standing(run)
    is_idle_draft = not run.frozen and not standing.job
    return page(
        request,
        "run",
        run.name,
        form=form,
        pilot=money.PILOT,
        can_change=is_idle_draft and request.user.has_perm(CHANGE_RUN),
        can_delete=is_idle_draft and request.user.has_perm(DELETE_RUN),
        embeddings=None if standing.has_quiz else embedding.wanted(run),
        embedder=Embedder.of(run),
        events=Event.objects.filter(run=run.name),
        quiz_link=_quiz_link(request, standing),
        link_is_local=is_loopback(request.build_absolute_uri()),
        jobs=run.jobs.all()[:JOBS_LISTED],
        **_progress(standing),
    )

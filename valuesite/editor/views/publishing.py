"""The review of a draft, and every change to what the public sees."""

from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from collection.designs.dispatch import has_quiz
from collection.errors import Problem
from collection.models import Run
from collection.runs.planning import inputs_of
from measurements.models import Publication, Series, Snapshot
from measurements.pages.survey.sections import signal
from measurements.published import contents, damage, runs
from measurements.published.history.comparisons import RunPair
from measurements.published.history.timelines import timelines
from measurements.published.runs import Published
from measurements.release import publishing, quizzes
from valuesite.editor.forms import ReasonForm
from valuesite.editor.quiz_forms import CardForm
from valuesite.editor.review.rosters import roster_changes
from valuesite.editor.views.frame import PUBLISH, VIEW, editor, needs, page, posted, to_run
from valuesite.editor.workflow import batteries, cautions, changes
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.stages import Standing

UNCHECKED = (
    "This draft has not been analysed as it now stands. Analyse it, look it over, then publish."
)


@needs(VIEW)
def review(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    standing = Standing(run)
    if not (standing.snapshot and (standing.checks or standing.publication)):
        raise Problem(UNCHECKED)
    # Read first, so that a change made while this page is built counts as unseen.
    seen = standing.last_change
    draft = runs.preview(standing.snapshot, standing.quiz)
    shown = run_on_display(run.design, standing.quiz)
    facts: dict[str, Any] = {
        "seen": seen,
        "run": run,
        "standing": standing,
        "shown": shown,
        "lacking": changes.lacking_in(run),
    }

    earlier = _earlier(run, shown)
    # A damaged run on display must not keep its successor from being published.
    compared = earlier is not None and damage.recheck(earlier.snapshot.checksum)
    facts |= {"earlier": earlier, "compared": compared}
    if earlier and compared:
        facts |= _against(draft, earlier)

    if has_quiz(run.design):
        facts["signal"] = signal.of_run(draft) if draft.protocol.orders > 1 else None
        facts |= _about_the_quiz(draft, standing)
        facts |= _findings(draft.checksum)
    return page(request, "review", f"Review {run}", **facts)


@needs(PUBLISH)
@require_POST
def publish(request: HttpRequest, name: str) -> HttpResponse:
    """Only the snapshot that was reviewed, so nothing is left to do but the switch."""
    run = get_object_or_404(Run, name=name)
    snapshot = Snapshot.objects.filter(run=run).first()
    if not (snapshot and request.POST.get("checksum") and (snapshot.checks or run.frozen)):
        raise Problem(UNCHECKED)

    quiz = quizzes.quiz_of(run)
    if request.POST.get("quiz", "") != (quiz or ""):
        raise Problem("This draft has been moved to another quiz since. Review it again.")

    words = CardForm(request.POST)
    names_the_quiz = quiz and "title" in request.POST and not quizzes.is_public(quiz)
    if names_the_quiz and not words.is_valid():
        raise Problem("A new quiz needs a title of up to 80 letters, and lines of up to 400.")

    checksum = request.POST["checksum"]
    try:
        publication = publishing.publish(
            run, by=editor(request), checksum=checksum, quiz=quiz, seen=_seen(request)
        )
    except publishing.OutOfDate as problem:
        messages.error(request, str(problem))
        return redirect("admin:review", name)

    if names_the_quiz:
        _name_new_quiz(publication.series, **words.cleaned_data)
    messages.success(
        request, f"{run} is on display. Caches may show the earlier pages for up to a minute."
    )
    return to_run(name)


@needs(PUBLISH)
@require_POST
def roll_back(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    shown = publishing.roll_back(run, by=editor(request), seen=_seen(request))
    messages.success(request, f"Rolled back: {shown} is on display again.")
    return to_run(name)


@needs(PUBLISH)
def withdraw(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name, frozen=True)
    form = ReasonForm(posted(request))
    if form.is_valid():
        reason = form.cleaned_data["reason"]
        try:
            shown = publishing.withdraw(run, reason, by=editor(request), seen=_seen(request))
        except publishing.OutOfDate as problem:
            messages.error(request, str(problem))  # the page comes back with the reason kept
        else:
            messages.success(request, _news_of_withdrawal(run, shown))
            return to_run(name)

    standing = Standing(run)
    facts = {"run": run, "form": form, "standing": standing, "seen": standing.last_change}
    return page(request, "withdraw", f"Withdraw {run}?", **facts)


def _name_new_quiz(quiz: Series, title: str, about: str) -> None:
    """The shipped translations of a quiz's words do not fit other words."""
    if (title, about) != (quiz.title, quiz.about):
        quizzes.describe(quiz.slug, title, about, translations={})


def _seen(request: HttpRequest) -> int:
    """The last change to the display that the editor's page knew of."""
    try:
        return int(request.POST.get("seen", ""))
    except ValueError:
        return publishing.NO_CHANGE


def _news_of_withdrawal(run: Run, shown: Publication) -> str:
    if shown.withdrawn_at:
        return (
            f"{run} is withdrawn. {shown} is on display, marked as wrong, "
            "until you publish another run."
        )
    return f"{run} is withdrawn. {shown} is on display."


def _earlier(run: Run, shown: Run | None) -> Run | None:
    """A published survey keeps the comparison that it was reviewed with."""
    for timeline in timelines():
        for step in timeline.steps:
            if step.run.name == run.name and step.since:
                return Run.named(step.since.before.name)
    return shown if shown != run else None


def _about_the_quiz(draft: Published, standing: Standing) -> dict[str, Any]:
    slug = standing.quiz
    if standing.publication or slug is None:
        return {}

    if quizzes.is_public(slug):
        card = None
    elif shipped := quizzes.shipped_quizzes().get(slug):
        card = CardForm(initial={"title": shipped.title, "about": shipped.about})
    else:
        card = CardForm(initial={"title": draft.quiz.title})

    has_rivals = Series.objects.front_page().exclude(slug=slug).exists()
    return {
        "card": card,
        "unfit": cautions.unfit(draft.battery, slug),
        "leads": has_rivals and quizzes.takes_the_lead(slug, draft.manifest),
    }


@lru_cache(8)
def _findings(checksum: str) -> dict[str, Any]:
    # Imported here, so that the processes that serve visitors start without SciPy and pandas.
    from valuesite.editor.review import first_places, weak_questions

    files = contents.load(checksum)
    protocol = files.bundle.protocol
    titles = {q.id: q.title or q.id for q in files.bundle.battery.questions}
    tables = files.table("question_means.csv"), files.table("basis_gaps.csv")
    found = weak_questions.findings(*tables, protocol.order_check_gap, protocol.basis_gap)
    if "items.csv" in files.bundle:
        found += weak_questions.keyed_wrongly(files.table("items.csv"))
    return {
        "chances": first_places.chances(files.profiles, protocol.seed),
        "crowds": list(first_places.CROWDS),
        "visitors": first_places.VISITORS,
        "findings": [
            (one, [(id, titles[id], figure) for id, figure in one.questions.items()])
            for one in found
        ],
    }


def _against(draft: Published, earlier: Run) -> dict[str, Any]:
    before = runs.preview(earlier.snapshot)
    facts: dict[str, Any] = {"roster_changes": roster_changes(before.manifest, draft.manifest)}
    if not has_quiz(draft.design):
        return facts | {"parts": _changed_parts(earlier, Run.named(draft.name))}

    run_pair = RunPair.of(before, draft)
    return facts | {
        "summary": run_pair.summary,
        "comparison_url": reverse("admin:preview", args=[draft.name, run_pair.url.lstrip("/")]),
        "difference": batteries.difference(draft.battery, draft.protocol, earlier),
    }


def _changed_parts(shown: Run, draft: Run) -> list[str]:
    """The top-level fields in which two runs' design files differ."""
    before, after = (inputs_of(run)[0].dump() for run in (shown, draft))
    return [name for name in after if after[name] != before[name]]

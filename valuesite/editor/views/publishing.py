"""Every change to what the public sees."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from collection.errors import Problem
from collection.models import Run
from measurements.models import Publication, Series, Snapshot
from measurements.release import publishing, quizzes
from valuesite.editor.forms.quizzes import CardForm
from valuesite.editor.forms.runs import ReasonForm
from valuesite.editor.views.frame import PUBLISH, editor, needs, page, posted, to_run
from valuesite.editor.views.review import UNCHECKED
from valuesite.editor.workflow import consequences
from valuesite.editor.workflow.stages import Standing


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
    _warn(request, consequences.of_publishing(publication))
    return to_run(name)


@needs(PUBLISH)
@require_POST
def roll_back(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    shown = publishing.roll_back(run, by=editor(request), seen=_seen(request))
    messages.success(request, f"Rolled back: {shown} is on display again.")
    _warn(request, consequences.of_change_to(shown.series))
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
            _warn(request, consequences.of_change_to(shown.series))
            return to_run(name)

    standing = Standing(run)
    facts = {"run": run, "form": form, "standing": standing, "seen": standing.last_change}
    return page(request, "withdraw", f"Withdraw {run}?", **facts)


def _name_new_quiz(quiz: Series, title: str, about: str) -> None:
    """The shipped translations of a quiz's words do not fit other words."""
    if (title, about) != (quiz.title, quiz.about):
        quizzes.describe(quiz.slug, title, about, translations={})


def _warn(request: HttpRequest, sentences: list[str]) -> None:
    for sentence in sentences:
        messages.warning(request, sentence)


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

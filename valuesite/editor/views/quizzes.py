"""The quizzes: their words and order on the front page, and which of them a draft is for."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from collection.designs.dispatch import SURVEY
from collection.inputs.battery import Battery
from collection.models import Run
from measurements.models import Series
from measurements.published.listing import Listing, listings
from measurements.release import quizzes
from valuesite.editor.forms.quizzes import NewQuizForm, PlacementForm, TranslatedCardForm
from valuesite.editor.views.frame import (
    CHANGE_QUESTIONS,
    CHANGE_RUN,
    PUBLISH,
    VIEW_RUN,
    editor,
    needs,
    page,
    posted,
    tell,
    to_questions,
    to_run,
)
from valuesite.editor.workflow import batteries, consequences, placing
from valuesite.editor.workflow.stages import Standing


@dataclass(frozen=True)
class PublicQuiz:
    quiz: Series
    listing: Listing
    # The one before it on the front page.
    above: Series | None


@needs(VIEW_RUN)
def show_all(request: HttpRequest) -> HttpResponse:
    listed, unlisted = [], []
    private = placing.titles()
    by_series = listings()
    above = None
    for quiz in Series.objects.front_page():
        del private[quiz.slug]
        if by_series[quiz].unlisted:
            unlisted.append(PublicQuiz(quiz, by_series[quiz], None))
        else:
            listed.append(PublicQuiz(quiz, by_series[quiz], above))
            above = quiz
    return page(request, "quizzes", "Quizzes", listed=listed, unlisted=unlisted, private=private)


@needs(CHANGE_QUESTIONS)
def new_quiz(request: HttpRequest) -> HttpResponse:
    form = NewQuizForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return page(request, "new_quiz", "New quiz", form=form)
    data = form.cleaned_data
    batteries.add(data["quiz"], data["name"], data["file"], by=editor(request))
    for sentence in form.unused:
        messages.warning(request, sentence)
    return to_questions(data["quiz"])


@needs(CHANGE_QUESTIONS)
@require_POST
def discard(request: HttpRequest, slug: str) -> HttpResponse:
    placing.discard(slug)
    messages.success(request, "The quiz and its questions are discarded.")
    return redirect("admin:quizzes")


@needs(PUBLISH)
def describe(request: HttpRequest, slug: str) -> HttpResponse:
    quiz = get_object_or_404(Series.objects.front_page(), slug=slug)
    form = TranslatedCardForm(posted(request), quiz=quiz)
    if not form.is_valid():
        return page(request, "quiz", quiz.title, form=form)
    words = form.cleaned_data
    quizzes.describe(slug, words["title"], words["about"], form.translations())
    tell(request, quiz, "Saved. Caches may show the earlier words for up to a minute.")
    for sentence in consequences.of_exports():
        messages.warning(request, sentence)
    return redirect("admin:quizzes")


@needs(PUBLISH)
@require_POST
def move(request: HttpRequest, slug: str) -> HttpResponse:
    quiz = get_object_or_404(Series.objects.front_page(), slug=slug)
    ahead_of = get_object_or_404(Series.objects.front_page(), slug=request.POST.get("before"))
    quizzes.put_before(slug, ahead_of.slug)
    tell(request, quiz, f"“{quiz}” now comes before “{ahead_of}”.")
    return redirect("admin:quizzes")


@needs(CHANGE_RUN)
def place(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name, design=SURVEY)
    battery = Battery.model_validate(run.battery)
    form = PlacementForm(posted(request), battery=battery, now=quizzes.quiz_of(run))
    if not form.is_valid():
        return page(request, "placement", "Which quiz is it for?", run=run, form=form)
    placing.place(run, form.slug)
    if Standing(run).checks:
        return redirect("admin:review", name)
    return to_run(name)

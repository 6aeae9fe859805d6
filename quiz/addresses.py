"""Which quizzes are on offer, and where."""

from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.published.runs import VALUES, Published, history, quizzes


def is_playable(published: Published) -> bool:
    """A study makes no quiz, and nor does a run without a scored model."""
    return (
        published.design == "survey"
        and bool(Questionnaire(published.profiles).questions)
        and any(model["scored"] for model in published.profiles["models"])
    )


def on_offer(request: HttpRequest) -> list[Published]:
    """In the order of the front page. A damaged run takes down its own quiz alone."""
    return [run for run in quizzes(request) if not run.damaged and is_playable(run)]


def quiz_url(slug: str) -> str:
    return reverse("quiz") if slug == VALUES else reverse("quiz-of", args=[slug])


def visitor_paths(request: HttpRequest) -> list[str]:
    """Every address that a visitor's browser may ask for, in every language."""
    paths: list[str] = []
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            paths += _paths(request)
    return paths


def _paths(request: HttpRequest) -> Iterator[str]:
    yield from map(reverse, ("landing", "quiz", "result", "ask"))
    for run in on_offer(request):
        for name in ("quiz-of", "ask-of", "embed"):
            yield reverse(name, args=[run.quiz.slug])
    for run in history():
        if not run.damaged and is_playable(run):
            yield reverse("field", args=[run.name])

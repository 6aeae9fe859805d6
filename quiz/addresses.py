"""Which quizzes are on offer, and where."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.urls import reverse

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.published.runs import VALUES, Published, default_quiz, listed, quizzes

SECTIONS = ("quiz", "models", "compare", "measurements", "methodology", "data")


def is_playable(published: Published) -> bool:
    """A study makes no quiz, and nor does a run without questions or without a scored model."""
    if not published.has_quiz or not Questionnaire(published.profiles).questions:
        return False
    return any(model["scored"] for model in published.profiles["models"])


def on_offer(request: HttpRequest) -> list[Published]:
    """In the order of the front page. A damaged run takes down its own quiz alone."""
    return [run for run in quizzes(request) if not run.damaged and is_playable(run)]


def quiz_url(slug: str) -> str:
    if slug == VALUES and default_quiz() == VALUES:
        return reverse("quiz")
    return reverse("quiz-of", args=[slug])


def page_url(published: Published, route: str, *args: str) -> str:
    """One of a quiz's pages. An address that names no run belongs to the default quiz."""
    if route == "quiz":
        return quiz_url(published.quiz.slug)
    if published.quiz.slug == default_quiz():
        return reverse(route, args=args)
    return reverse(f"run-{route}", args=[published.name, *args])


def visitor_paths(playable: Sequence[Published]) -> list[str]:
    """Every address that a visitor's browser may ask for, for these runs in this language."""
    paths = [reverse(route) for route in ("landing", "result", "ask", "sentences")]
    if not playable or any(run.quiz.slug == default_quiz() for run in playable):
        paths.append(reverse("quiz"))

    for run in playable:
        paths.append(reverse("field", args=[run.name]))
        paths.append(reverse("details", args=[run.name]))
        if run.on_display:
            for route in ("quiz-of", "ask-of", "embed"):
                paths.append(reverse(route, args=[run.quiz.slug]))
    return paths


def sitemap_paths(request: HttpRequest) -> list[str]:
    paths = [reverse("landing")]
    for run in on_offer(request):
        paths += _quiz_paths(run)

    if listed():
        paths += [reverse("history"), reverse("runs")]
    for run in listed():
        paths.append(reverse("run", args=[run.name]))

    studies = [run for run in listed() if run.on_display and not run.has_quiz]
    if studies:
        paths.append(reverse("studies"))
    for run in studies:
        paths.append(reverse("study", args=[run.design]))
    return paths


def _quiz_paths(run: Published) -> list[str]:
    paths = [page_url(run, route) for route in SECTIONS]
    paths.append(reverse("ask-of", args=[run.quiz.slug]))
    for model in run.profiles["models"]:
        paths.append(page_url(run, "model", model["slug"]))
    for dimension in run.battery.dimensions:
        paths.append(page_url(run, "dimension", dimension.slug))
    for question in run.battery.questions:
        paths.append(page_url(run, "question", question.id))
    return paths
